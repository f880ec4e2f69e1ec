"""Audit results as text and as JSON, and the page of rules."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from reconciler.app.audit import Audited
from reconciler.audit import ruleset
from reconciler.audit.catalogue import rules
from reconciler.model.findings import VERDICTS, Audit, Finding
from reconciler.model.text import count, some
from reconciler.report.lines import Line, Tone

_TONES: dict[str, Tone] = {"PASS": "good", "INFO": "quiet", "WARN": "warning", "FAIL": "bad"}
_MEANING_OF_PASS = "A PASS means only that no rule matched."


def audit_lines(results: Sequence[Audited]) -> Iterator[Line]:
    for result in results:
        yield Line(f"{result.audit.verdict}  {result.name}  ({result.path})", _TONES[result.audit.verdict])
        yield from _detail_lines(result.audit)
    yield Line()
    yield from _rule_lines(finding for result in results for finding in result.audit.findings)
    verdicts = Counter(result.audit.verdict for result in results)
    tally = ", ".join(f"{verdicts[verdict]} {verdict}" for verdict in VERDICTS)
    yield Line(f"{count(len(results), 'skill')}: {tally}. {_MEANING_OF_PASS}", "heading")


def one_audit_lines(audit: Audit) -> Iterator[Line]:
    """For a page that has already said what was audited."""
    verdict = f"PASS. {_MEANING_OF_PASS}" if audit.verdict == "PASS" else audit.verdict
    yield Line(f"  {verdict}", _TONES[audit.verdict])
    yield from _detail_lines(audit)
    if audit.findings:
        yield Line()
        yield from _rule_lines(audit.findings)


def _detail_lines(audit: Audit) -> Iterator[Line]:
    for finding in (*audit.findings, *audit.lint):
        yield from _finding_lines(finding)
    yield from (Line(f"  unread {file}: {reason}", "quiet") for file, reason in audit.unread_in_silence)
    for kind, values in audit.capabilities._asdict().items():
        if values:
            yield Line(f"  {kind.replace('_', ' ')}: {some(values, 8)}", "quiet")


def _rule_lines(findings: Iterable[Finding]) -> Iterator[Line]:
    for name in sorted({finding.rule for finding in findings}):
        if rule := rules().get(name):  # a desired state's own rule says it in its message
            yield Line(f"{name}: {rule.why}")
            yield Line(f"  To check: {rule.check}")
            yield Line(f"  To mend: {rule.remedy}")


def _finding_lines(finding: Finding) -> Iterator[Line]:
    place = f"{finding.file}:{finding.line}"
    yield Line(f"  {finding.severity} {finding.rule} {place}: {finding.message}", _TONES[finding.severity])
    if finding.excerpt and finding.severity != "INFO":
        yield Line(f"      {finding.excerpt}", "quiet")


def located_findings(results: Sequence[Audited]) -> Iterator[tuple[str, Finding]]:
    """For SARIF, which has no other place for what was not read."""
    for _, path, _, audit in results:
        notes = (Finding("unread", "INFO", each.file, 1, str(each)) for each in audit.unread_in_silence)
        yield from ((path, finding) for finding in (*audit.findings, *audit.lint, *notes))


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
        "Each rule has [a file](../reconciler/audit/rules/) with its signatures and their examples.",
        "This page is made from those by `python -m reconciler.report.audit > docs/rules.md`.",
        "The level is the usual one: [evidence and context](audit.md#verdicts) move a finding between WARN",
        "and FAIL. INFO is lint, which does not count in the verdict.\n",
        "| Rule | Level | The skill... | Why it matters | What to check | Remedy |",
        "|---|---|---|---|---|---|",
    ]
    by_level = sorted(rules().values(), key=lambda rule: ("FAIL", "WARN", "INFO").index(rule.severity))
    page += [f"| `{r.id}` | {r.severity} | {r.title} | {r.why} | {r.check} | {r.remedy} |" for r in by_level]
    return "\n".join(page)


if __name__ == "__main__":
    print(rules_page())
