"""What `vendor` did, as text."""

from collections.abc import Iterator

from reconciler.app.vendor import Vendoring
from reconciler.report.lines import Line


def vendoring_lines(vendoring: Vendoring) -> Iterator[Line]:
    yield from (Line(f"+ {name}  copied", "good") for name in vendoring.copied)
    yield from (Line(f"- {name}  dropped, since no pin needs it", "bad") for name in vendoring.dropped)
    yield from (Line(f"x {name}  not copied: it is revoked, or a FAIL", "warning") for name in vendoring.barred)
    tally = f"{len(vendoring.copied):,} copied, {len(vendoring.unchanged):,} unchanged"
    yield Line(f"{tally}. Commit {vendoring.directory}; hosts then need no upstream.", "heading")
