"""A text in parts that OpenCode takes whole. It reads an attachment with its Read tool, which cuts what is over."""

import textwrap
from collections.abc import Iterator

# It stops at 50 KB and at 2,000 lines, and cuts a line at 2,000 UTF-16 units. Ours leave room for a last line.
_MOST_BYTES = 45_000
_MOST_LINES = 1_900
_LINE_UNITS = 2_000
_NUMBER_BYTES = len("00001| ")


def attachable_parts(text: str) -> list[str]:
    parts: list[list[str]] = [[]]
    size = 0
    for line in _short_lines(text):
        cost = len(line.encode()) + _NUMBER_BYTES
        if size + cost > _MOST_BYTES or len(parts[-1]) == _MOST_LINES:
            parts.append([])
            size = 0
        parts[-1].append(line)
        size += cost
    return ["".join(f"{line}\n" for line in part) for part in parts]


def _short_lines(text: str) -> Iterator[str]:
    for line in text.removesuffix("\n").split("\n"):
        if len(line.encode("utf-16-le")) // 2 <= _LINE_UNITS:
            yield line
        else:
            yield from textwrap.wrap(line, _LINE_UNITS // 2, break_on_hyphens=False)
