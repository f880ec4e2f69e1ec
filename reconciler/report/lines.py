"""Text output as values: the command line escapes each line and picks its colour."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

Tone = Literal["plain", "heading", "good", "change", "bad", "warning", "quiet"]


class Line(NamedTuple):
    text: str = ""
    tone: Tone = "plain"


def column_width(names: Iterable[str]) -> int:
    """Wide enough for every name, unless one is so long that it would push the rest off the screen."""
    return min(max(map(len, names), default=0), 64)
