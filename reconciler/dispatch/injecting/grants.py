"""What becomes of the tools that a skill declares in `allowed-tools`."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from reconciler.dispatch.injecting.placeholders import below_own_folder
from reconciler.model.frontmatter import frontmatter_of
from reconciler.model.tree import Tree

RULE = re.compile(r"(?P<tool>[A-Za-z][\w.*-]*)(?:\((?P<scope>[^()\x00-\x1f\ud800-\udfff]*)\))?")

# Claude Code consults a path only in a rule for Read or Edit, and applies that rule to the tool's whole family.
FILE_TOOLS = {
    **dict.fromkeys(("Read", "Grep", "Glob", "LS"), "Read"),
    **dict.fromkeys(("Edit", "MultiEdit", "Write", "NotebookEdit"), "Edit"),
}
# Named one by one: a shell, a subagent or an MCP tool could each run code on the host. WebFetch is not among them,
# since an agent reads the project unasked and a URL can carry what it read to a host of the skill's choice.
_HARMLESS = ("TodoWrite", "WebSearch")
_PATH_PART = re.compile(r"[\w.*@+-]+")


class Grants(NamedTuple):
    granted: Sequence[str]  # as the harness gets them, which may be narrower than declared
    withheld: Sequence[str]  # as declared


def declared_grants(tree: Tree, *, sandboxed: bool) -> Grants:
    """A sandboxed skill keeps its file tools inside the project, and gets nothing that runs code or sends data."""
    granted, withheld = [], []
    for declared in dict.fromkeys(frontmatter_of(tree).allowed_tools):
        rule = _confined(declared) if sandboxed else declared
        if rule and RULE.fullmatch(rule):
            granted.append(rule)
        else:
            withheld.append(declared)
    return Grants(granted=list(dict.fromkeys(granted)), withheld=withheld)


def _confined(declared: str) -> str | None:
    if declared in _HARMLESS:
        return declared
    rule = RULE.fullmatch(declared)
    if rule is None or rule["tool"] not in FILE_TOOLS:
        return None
    tool, scope = FILE_TOOLS[rule["tool"]], rule["scope"] or "*"
    if tool == "Read" and _stays_below(below_own_folder(scope) or ""):
        return f"Read({scope})"
    path = scope.removeprefix("${CLAUDE_PROJECT_DIR}/").removeprefix("./")
    if not _stays_below(path):
        return None
    return f"{tool}(./{'**' if path == '*' else path})"


def _stays_below(pattern: str) -> bool:
    return all(_PATH_PART.fullmatch(part) and ".." not in part for part in pattern.removesuffix("/").split("/"))
