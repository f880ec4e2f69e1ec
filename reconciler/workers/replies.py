"""Reading a worker's reply: its marker, and what it says is uncertain."""

import re
from collections.abc import Iterator

from reconciler.workers.task import Verdict

_FENCE = re.compile(r"(\s*(?:(?:[-*+]|\d+[.)])\s+)*)(`{3,}(?=[^`]*$)|~{3,})")
_TAG = re.compile(r"\s*<(pre|code|blockquote|think|thinking)[\s>]", re.IGNORECASE)
_QUOTES = {'"""': '"""', "'''": "'''", '"': '"', "`": "`", "“": "”"}
_MARKER = re.compile(r" {0,3}GOAL_(COMPLETE|BLOCKED): *(?i:true)")
_HEADING = re.compile(r"[#* ]*(RESULT|CHANGES|VERIFICATION|UNCERTAIN)[* ]*(?::[* ]*(.*))?", re.IGNORECASE)


def marker(reply: str) -> Verdict:
    """The verdict that a reply's marker claims. A reply with both markers counts as blocked."""
    found = {match[1] for line, own in _lines(reply) if own and (match := _MARKER.fullmatch(line))}
    if "BLOCKED" in found:
        return "blocked"
    return "complete" if found else "continue"


def without_markers(reply: str) -> str:
    return "\n".join(line for line, own in _lines(reply) if not (own and _MARKER.fullmatch(line))).strip()


def uncertainties(reply: str) -> list[str]:
    """The lines of the UNCERTAIN section."""
    return section_of(reply, "UNCERTAIN")


def own_lines(reply: str) -> list[str]:
    return [line for line, own in _lines(without_markers(reply)) if own]


def section_of(reply: str, title: str) -> list[str]:
    lines, inside = [], False
    for line in own_lines(reply):
        if heading := _HEADING.fullmatch(line):
            inside, line = heading[1].upper() == title, heading[2] or ""
        text = line.strip().removeprefix("- ")
        if inside and text.lower().strip("`.") not in ("", "none", "nothing"):
            lines.append(text)
    return lines


def _lines(reply: str) -> Iterator[tuple[str, bool]]:
    """Each line, and whether the worker says it directly: outside code blocks, quotes and its own reasoning."""
    end = None
    for line in map(str.rstrip, reply.split("\n")):
        if end is None:
            end = _end_of_block(line)
            yield line, end is None
        else:
            yield line, False
            end = None if re.search(end, line, re.IGNORECASE) else end


def _end_of_block(line: str) -> str | None:
    """If `line` leaves a block open, a pattern for the line that closes it."""
    if fence := _FENCE.match(line):
        return rf"^\s{{0,{len(fence[1]) + 3}}}{fence[2]}+$"
    if line.lstrip() in _QUOTES:
        return f"{_QUOTES[line.lstrip()]}$"
    if tag := _TAG.match(line):
        end = f"</{tag[1]}>"
    elif line.lstrip().startswith("<!--"):
        end = "-->"
    else:
        return None
    return None if end in line else end
