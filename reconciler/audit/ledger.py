"""What one audit has found so far, and how much work it may still do."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager

from reconciler.audit.known.secrets import masked
from reconciler.audit.prose.context import is_illustration
from reconciler.audit.reading.document import Document, TextSite
from reconciler.audit.rules import RULES
from reconciler.model.findings import Audit, Capabilities, Finding, Severity
from reconciler.model.limits import MIB
from reconciler.model.text import printable

# each stage's budget of tokens, nodes and matches; unlike a time limit, it is the same on every machine
STEPS = 1_000_000
UNPACKED_BYTES = 32 * MIB
FINDINGS_PER_RULE_AND_FILE = 10
CAPABILITIES_PER_KIND = 500
EXCERPT_CHARACTERS = 160


class LimitError(Exception):
    """A text cannot be read in full. The message follows the word "it", as in "is nested too deeply"."""


class Ledger:
    def __init__(self, about_security: bool) -> None:
        self.about_security = about_security
        self.steps = STEPS
        self.unpacked_bytes = UNPACKED_BYTES
        self._findings: dict[tuple[str, str, Severity], dict[int, Finding]] = defaultdict(dict)
        self._capabilities: dict[str, set[str]] = defaultdict(set)

    def start_stage(self) -> None:
        """Reset the budget, so that a padded file that exhausts one stage does not disable the next."""
        self.steps = STEPS

    def spend(self, steps: int = 1) -> None:
        self.steps -= steps
        if self.steps < 0:
            raise LimitError("takes more work to read than the audit allows")

    @contextmanager
    def within_limits(self, site: TextSite) -> Iterator[None]:
        """Turn any failure inside the block into an `audit-limit` WARN."""
        try:
            yield
        except LimitError as error:
            self._record("audit-limit", site, f"not read in full: it {error}", "WARN")
        except RecursionError:
            self._record("audit-limit", site, "not read in full: it is nested too deeply", "WARN")
        except Exception as error:  # one odd file must not stop a whole run, and must not pass either
            self._record("audit-limit", site, f"not read in full: {type(error).__name__} in the audit", "WARN")

    def report(self, rule: str, site: TextSite, message: str, severity: Severity | None = None) -> None:
        severity = severity or RULES[rule].severity
        if severity == "FAIL" and rule not in ("unloadable", "written-secret"):
            self.spend(100)
            if is_illustration(site, self.about_security):
                severity, message = "WARN", f"{message}, seemingly as an illustration"
        self._record(rule, site, message, severity)

    def has(self, rule: str, document: Document) -> bool:
        return any(self._findings.get((rule, document.path, severity)) for severity in ("WARN", "FAIL"))

    def note(self, capability: str, value: str) -> None:
        values = self._capabilities[capability]
        if value not in values and len(values) < CAPABILITIES_PER_KIND:
            values.add(value)

    def noted(self, capability: str) -> frozenset[str]:
        return frozenset(self._capabilities[capability])

    def audit(self) -> Audit:
        worst: dict[tuple[str, int, str], Finding] = {}
        for (rule, file, severity), by_line in self._findings.items():
            for line, finding in by_line.items():
                if severity == "FAIL" or (file, line, rule) not in worst:
                    worst[file, line, rule] = finding
        findings = [worst[key] for key in sorted(worst)]
        capabilities = {
            kind: tuple(sorted({_shown(value, 200) for value in values})) for kind, values in self._capabilities.items()
        }
        return Audit(
            tuple(sorted((f for f in findings if f.severity != "INFO"), key=lambda f: f.severity != "FAIL")),
            tuple(finding for finding in findings if finding.severity == "INFO"),
            Capabilities(**capabilities),
        )

    def _record(self, rule: str, site: TextSite, message: str, severity: Severity) -> None:
        outer, origins = site, []
        while outer.document.parent:
            origins.append(outer.document.origin)
            outer = outer.document.parent
        by_line = self._findings[rule, outer.document.path, severity]
        if outer.line in by_line or len(by_line) >= FINDINGS_PER_RULE_AND_FILE:
            return
        if origins:
            message += f" (in {', in '.join(origins)})"
        by_line[outer.line] = Finding(
            rule, severity, outer.document.path, outer.line, _shown(message, 400), _excerpt(site)
        )


def _excerpt(site: TextSite) -> str:
    # Masked before it is cut, since half of a secret would no longer be recognised.
    before, line = masked(site.around(2000, 0)), masked(site.around(2000, 2000))
    start = max(len(before) - 40, 0) if len(line) > EXCERPT_CHARACTERS else 0
    return _shown(line[start:].strip(), EXCERPT_CHARACTERS)


def _shown(text: str, most: int) -> str:
    text = masked(text[:4000])
    return printable(text if len(text) <= most else text[: most - 3] + "...")
