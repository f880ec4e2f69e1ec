"""Reading a worker's reply: its marker, and what it says is uncertain."""

import re
from collections.abc import Iterator

from reconciler.workers.task import Verdict

_FENCE = re.compile(r"\s*(?:(?:[-*+]|\d+[.)])\s+)?(`{3,}(?=[^`]*$)|~{3,})(.*)")
_MARKER = re.compile(r" {0,3}GOAL_(COMPLETE|BLOCKED): *(?i:true)")
_HEADING = re.compile(r"[#* ]*(RESULT|CHANGES|VERIFICATION|UNCERTAIN)[* ]*(?::[* ]*(.*))?", re.IGNORECASE)


def marker(reply: str) -> Verdict:
    """A worker that says both is blocked."""
    found = {match[1] for line in _own_lines(reply) if (match := _MARKER.fullmatch(line))}
    return "blocked" if "BLOCKED" in found else "complete" if found else "continue"


def without_markers(reply: str) -> str:
    return "\n".join(line for line in reply.split("\n") if not _MARKER.fullmatch(line.rstrip())).strip()


def uncertainties(reply: str) -> list[str]:
    """The lines of the UNCERTAIN section."""
    lines, inside = [], False
    for line in _own_lines(without_markers(reply)):
        if heading := _HEADING.fullmatch(line):
            inside, line = heading[1].upper() == "UNCERTAIN", heading[2] or ""
        text = line.strip().removeprefix("- ")
        if inside and text.lower().strip("`.") not in ("", "none", "nothing"):
            lines.append(text)
    return lines


def _own_lines(reply: str) -> Iterator[str]:
    """The lines outside code fences."""
    opening = ""
    for line in reply.split("\n"):
        fence = _FENCE.match(line)
        if not opening and fence:
            opening = fence[1]
        elif not opening:
            yield line.rstrip()
        elif fence and fence[1].startswith(opening) and not fence[2].strip():
            opening = ""
