"""What an audit says about a tree."""

from collections import Counter
from collections.abc import Iterable
from typing import Any, Literal, NamedTuple

Verdict = Literal["PASS", "WARN", "FAIL"]
Severity = Literal["INFO", "WARN", "FAIL"]
VERDICTS: tuple[Verdict, ...] = ("PASS", "WARN", "FAIL")


def worst(levels: Iterable[str | None]) -> Verdict:
    """The verdict for some severities or verdicts. INFO and None count as PASS, and what is unknown as FAIL."""
    seen = set(levels) - {None, "INFO", "PASS"}
    if not seen:
        return "PASS"
    return "WARN" if seen == {"WARN"} else "FAIL"


ABOUT_UNREAD = ("opaque-file", "audit-limit")  # the rules


class Finding(NamedTuple):
    rule: str
    severity: Severity
    file: str
    line: int  # from 1; a finding about a whole file points at its first line
    message: str
    excerpt: str = ""  # control characters escaped, secrets masked
    signature: str = ""  # which of the rule's signatures found it
    hosts: tuple[str, ...] = ()  # where the doubt is only whether these hosts can be trusted
    softened: bool = False  # a FAIL that its context made a WARN, which no policy accepts
    fingerprint: str = ""  # of its whole line, or of its file where it stands for more than a line


def new_since(earlier: Iterable[Finding], findings: Iterable[Finding]) -> list[Finding]:
    """One that has only moved to another line is not new."""
    known, new = Counter(each._replace(line=0) for each in earlier), []
    for finding in findings:
        key = finding._replace(line=0)
        known[key] -= 1
        if known[key] < 0:
            new.append(finding)
    return new


class Unread(NamedTuple):
    file: str
    reason: str

    def __str__(self) -> str:
        return f"the audit did not read all of {self.file}: {self.reason}"


class Capabilities(NamedTuple):
    """What a skill can reach, whatever its verdict. Each field is sorted."""

    hosts: tuple[str, ...] = ()
    variables: tuple[str, ...] = ()
    credential_files: tuple[str, ...] = ()
    programs: tuple[str, ...] = ()
    packages: tuple[str, ...] = ()
    tools: tuple[str, ...] = ()


class Audit(NamedTuple):
    findings: tuple[Finding, ...] = ()  # WARN and FAIL: these make the verdict
    lint: tuple[Finding, ...] = ()  # INFO: apart from the verdict
    capabilities: Capabilities = Capabilities()
    unread: tuple[Unread, ...] = ()  # what the audit could not read, or not understand

    @property
    def verdict(self) -> Verdict:
        return worst(finding.severity for finding in self.findings)

    @property
    def unread_in_silence(self) -> list[Unread]:
        """What no finding speaks of."""
        reported = {finding.file for finding in self.findings if finding.rule in ABOUT_UNREAD}
        return [each for each in self.unread if each.file not in reported]

    def to_data(self) -> dict[str, Any]:
        return {
            "findings": [finding._asdict() for finding in self.findings],
            "lint": [finding._asdict() for finding in self.lint],
            "capabilities": {name: list(values) for name, values in self.capabilities._asdict().items()},
            "unread": [each._asdict() for each in self.unread],
        }
