"""Every rule's id, reason and remedy."""

from typing import NamedTuple

from reconciler.model.findings import Severity


class Rule(NamedTuple):
    severity: Severity
    title: str
    reason: str
    remedy: str


RULES = {
    "secret-exfiltration": Rule("FAIL", "Sends secrets away", "A secret leaves the host.", "Remove it."),
    "download-and-run": Rule("WARN", "Runs a download", "The pin does not cover it.", "Ship the code."),
    "unloadable": Rule("FAIL", "Hermes cannot load it", "It would never load.", "Fix the frontmatter."),
}
