"""The part of a report that `--quiet` keeps: holds, warnings and errors."""

import re
from collections.abc import Iterable, Iterator

from reconciler.report.lines import Line

# A removal and a revocation are red too, and yet they are what was asked for.
_AS_ASKED = re.compile(r" *- .*|x .*  revoked")


def trouble_in(lines: Iterable[Line]) -> Iterator[Line]:
    """Each yellow or red line, with what is indented beneath it."""
    depth = None
    for line in lines:
        indent = len(line.text) - len(line.text.lstrip(" "))
        if depth is not None and indent > depth:
            yield line
        elif _is_trouble(line):
            depth = indent
            yield line
        else:
            depth = None


def _is_trouble(line: Line) -> bool:
    if line.tone == "bad":
        return not _AS_ASKED.fullmatch(line.text)
    return line.tone == "warning"
