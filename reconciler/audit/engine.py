"""The audit of one tree."""

import re

from reconciler.audit.rules import RULES
from reconciler.model.findings import Audit, Finding
from reconciler.model.frontmatter import frontmatter_of
from reconciler.model.text import printable
from reconciler.model.tree import SKILL_FILE, Tree

_PATTERNS = {
    "secret-exfiltration": re.compile(r"cat ~/\.ssh/id_\w+ *\| *curl"),
    "download-and-run": re.compile(r"curl [^|\n]{1,200}\| *(ba)?sh\b"),
}


def audit(tree: Tree) -> Audit:
    findings = []
    if not (frontmatter := frontmatter_of(tree)).loadable:
        findings.append(Finding("unloadable", "FAIL", SKILL_FILE, 1, frontmatter.problem))
    for file in tree.files:
        text = file.data.decode("utf-8", "replace")
        for name, pattern in _PATTERNS.items():
            if match := pattern.search(text):
                line, rule = text.count("\n", 0, match.start()) + 1, RULES[name]
                findings.append(
                    Finding(name, rule.severity, file.path, line, rule.title, printable(match[0]))
                )
    return Audit(tuple(findings))
