"""Pieces that the answers of `list`, `show`, `why` and `outdated` share."""

import time
from collections.abc import Iterable, Iterator, Sequence

from reconciler.model.errors import Fault
from reconciler.model.text import inert
from reconciler.report.lines import Line, Tone, column_width

NOTHING = "-"
_END_OF_9999 = 253402300799

Row = tuple[Sequence[str], Tone]


def inert_lines(lines: Iterable[Line]) -> Iterator[Line]:
    return (line._replace(text=inert(line.text)) for line in lines)


def columns(headings: Sequence[str], rows: Sequence[Row]) -> Iterator[Line]:
    """Nothing at all when there are no rows."""
    if not rows:
        return
    headed: list[Row] = [(headings, "heading"), *rows]
    widths = [column_width(cells[number] for cells, _ in headed) for number in range(len(headings))]
    for cells, tone in headed:
        padded = (cell.ljust(width) for cell, width in zip(cells, widths, strict=True))
        yield Line("  ".join(padded).rstrip(), tone)


def warning_text(fault: Fault) -> str:
    return f"{fault}. {fault.remedy}".rstrip()


def utc_time(seconds: float) -> str:
    """A commit can claim any time, even one that no calendar holds."""
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(min(seconds, _END_OF_9999)))
