"""Text output as values: the command line escapes each line and picks its colour."""

from typing import Literal, NamedTuple

Tone = Literal["plain", "heading", "good", "change", "bad", "warning", "quiet"]


class Line(NamedTuple):
    text: str = ""
    tone: Tone = "plain"
