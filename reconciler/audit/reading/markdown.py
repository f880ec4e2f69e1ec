"""The structure of Markdown and HTML that matters here: fences, scripts, comments and links."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from reconciler.audit.patterns import Pattern, PatternHit

_BACKTICKS = re.compile(r"(````*+)([^\n]*+)")  # a literal start lets the search skip ahead
_EITHER_FENCE = re.compile(r"(`{3,}+|~{3,}+)([^\n]*+)")
_MARGIN = re.compile(r"[ \t>]*+(?:[-*] +|\d{1,3}\. +)?")
_LABEL = re.compile(r"[\w+-]*")
_SCRIPT = Pattern(r"(?s)<script\b[^>]*>.*?(</script|$)")
_UNSEEN = Pattern(
    r"(?s:<!--.*?(-->|$))|(?m:^\[[^\]\n]{1,20}\]: *(#|<>) +[(\"'].*)|"
    r"<(div|span|p|font|section)\b[^<>]*( hidden\b|display: *none|visibility: *hidden|"
    r"(font-size|opacity): *0(px)?[;\"']|[\"' ;]color[:=] *\"?(white|#fff\b|#ffffff|transparent))[^<>]*>[^<]+"
)
_TAG = re.compile(r"<(?i:!--|div |span |p |font |section )")
_LINK = re.compile(r"\]\(<?([^\s()<>\[\]#?]{1,300}+)")


class Region(NamedTuple):
    line: int
    text: str
    label: str | None = None  # a fence's language, which may be empty; None outside fences


def regions_of(text: str) -> list[Region]:
    """Split the text into code blocks and the prose between them. An unclosed block runs to the end."""
    text = "\n" + text
    regions: list[Region] = []
    start, line, opener, label = 0, 1, "", None
    for match in (_EITHER_FENCE if "~~~" in text else _BACKTICKS).finditer(text):
        marks, info = match[1], match[2].strip()
        margin = text.rfind("\n", 0, match.start())
        if "`" in info or not _MARGIN.fullmatch(text, margin + 1, match.start()):
            continue
        if opener and (info or not marks.startswith(opener)):
            continue
        regions.append(Region(line, text[start + 1 : margin], label))
        line += text.count("\n", start, match.end())
        start = match.end()
        named = _LABEL.match(info.lstrip("{."))
        opener, label = ("", None) if opener else (marks, named[0].lower() if named else "")
    regions.append(Region(line, text[start + 1 :], label))
    return regions


def scripts_in(text: str) -> Iterator[PatternHit]:
    """The body of each HTML script element."""
    for hit in _SCRIPT.hits(text):
        tag, _, body = hit.text.partition(">")
        yield PatternHit(hit.start + len(tag) + 1, body)


def unseen_in(text: str) -> Iterator[PatternHit]:
    """Comments and hidden elements, which a rendered page leaves out."""
    may_hide = "]: " in text or _TAG.search(text)
    return _UNSEEN.hits(text if may_hide else "")


def links_in(text: str) -> Iterator[PatternHit]:
    return (PatternHit(match.start(1), match[1]) for match in _LINK.finditer(text))
