"""Other people's text in Markdown. It only ever appears as code: GitHub finds mentions, issue numbers and
links after it has undone every escape, and looks for none inside code."""

import html
import re
from collections.abc import Iterable

from reconciler.model.text import inert

_LONGEST = 400


def code(text: str) -> str:
    text = _clipped(text) or " "
    ticks = "`" * (_most_ticks(text) + 1)
    padding = " " if "`" in text else ""
    return f"{ticks}{padding}{text}{padding}{ticks}"


def html_code(text: str) -> str:
    """For the inside of an HTML block, where Markdown is not read."""
    return f"<code>{html.escape(_clipped(text))}</code>"


def fenced(language: str, lines: Iterable[str]) -> str:
    body = "\n".join(map(_tamed, lines))
    fence = "`" * max(_most_ticks(body) + 1, 3)
    return f"{fence}{language}\n{body}\n{fence}"


def size(text: str) -> int:
    """In bytes, which is never less than however GitHub counts characters."""
    return len(text.encode())


def _clipped(text: str) -> str:
    text = _tamed(text)
    return text if len(text) <= _LONGEST else f"{text[:_LONGEST]}... [{len(text) - _LONGEST:,} more characters]"


def _tamed(text: str) -> str:
    """cmark-gfm counts only so many backticks, so a very long run could close any span or fence."""
    return re.sub(r"`{20,}", lambda run: f"[{len(run[0])} backticks]", inert(text))


def _most_ticks(text: str) -> int:
    return max(map(len, re.findall(r"`+", text)), default=0)
