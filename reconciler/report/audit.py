"""Audit results as text and as JSON, and the page of rules."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from reconciler.app.audit import Audited
from reconciler.audit import ruleset
from reconciler.audit.rules import RULES
from reconciler.model.findings import VERDICTS, Finding
from reconciler.model.text import count, some
from reconciler.report.lines import Line, Tone

_TONES: dict[str, Tone] = {"PASS": "good", "INFO": "quiet", "WARN": "warning", "FAIL": "bad"}


def audit_lines(results: Sequence[Audited]) -> Iterator[Line]:
    for result in results:
        audit = result.audit
        yield Line(f"{audit.verdict}  {result.name}  ({result.path})", _TONES[audit.verdict])
        for finding in (*audit.findings, *audit.lint):
            yield from _finding_lines(finding)
        for kind, values in audit.capabilities._asdict().items():
            if values:
                yield Line(f"  {kind.replace('_', ' ')}: {some(values, 8)}", "quiet")
    yield Line()
    for rule in sorted({finding.rule for result in results for finding in result.audit.findings}):
        yield Line(f"{rule}: {RULES[rule].reason}")
        yield Line(f"  {RULES[rule].remedy}")
    verdicts = Counter(result.audit.verdict for result in results)
    tally = ", ".join(f"{verdicts[verdict]} {verdict}" for verdict in VERDICTS)
    yield Line(f"{count(len(results), 'skill')}: {tally}. A PASS means only that no rule matched.", "heading")


def _finding_lines(finding: Finding) -> Iterator[Line]:
    place = f"{finding.file}:{finding.line}"
    yield Line(f"  {finding.severity} {finding.rule} {place}: {finding.message}", _TONES[finding.severity])
    if finding.excerpt and finding.severity != "INFO":
        yield Line(f"      {finding.excerpt}", "quiet")


def audit_data(results: Sequence[Audited]) -> dict[str, Any]:
    return {
        "ruleset": ruleset(),
        "results": [
            {"name": name, "path": path, "digest": digest, "verdict": audit.verdict, **audit.to_data()}
            for name, path, digest, audit in results
        ],
    }


def rules_page() -> str:
    """docs/rules.md."""
    page = [
        "# Audit rules\n",
        "Generated from `reconciler/audit/rules.py` by `python -m reconciler.report.audit > docs/rules.md`.",
        "The level is the usual one: [evidence and context](audit.md#verdicts) move a finding between WARN",
        "and FAIL. INFO is lint, which does not count in the verdict.\n",
        "| Rule | Level | The skill... | Why it matters | Remedy |",
        "|---|---|---|---|---|",
    ]
    page += [f"| `{name}` | {' | '.join(rule)} |" for name, rule in RULES.items()]
    return "\n".join(page)


if __name__ == "__main__":
    print(rules_page())
