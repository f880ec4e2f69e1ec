"""The ledger, as text and as JSON."""

from collections.abc import Iterator
from typing import Any

from reconciler.app.ledger import LedgerExtract, LedgerRow
from reconciler.model.text import count
from reconciler.model.tree import short
from reconciler.report.lines import Line, column_width
from reconciler.report.parts import warning_lines


def ledger_data(extract: LedgerExtract) -> dict[str, Any]:
    return {
        "entries": [_row_data(row) for row in extract.rows],
        "omitted": extract.omitted,
        "warnings": _warnings(extract),
    }


def _row_data(row: LedgerRow) -> dict[str, Any]:
    return {
        "time": row.time.isoformat(),
        **row.entry._asdict(),
        "task": row.entry.task or row.earlier_task,
        "task_inherited": row.earlier_task is not None,
    }


def ledger_lines(extract: LedgerExtract) -> Iterator[Line]:
    if extract.omitted:
        yield Line(f"{count(extract.omitted, 'older entry', 'older entries')} left out; --limit 0 shows all.", "quiet")
    width = column_width(row.entry.name for row in extract.rows)
    for time, entry, earlier_task in extract.rows:
        outcome = ": ".join(filter(None, (entry.outcome, entry.detail)))
        digest = short(entry.digest) if entry.digest else "-"
        yield Line(f"{time:%Y-%m-%d %H:%M:%S}Z  {entry.action:<6}  {entry.name:<{width}}  {digest}  {outcome}".rstrip())
        if entry.task:
            yield Line(f"    task: {entry.task}", "quiet")
        elif earlier_task:
            yield Line(f"    last vetted or injected for: {earlier_task}", "quiet")
    if not extract.rows:
        yield Line("The ledger has no such entry.")
    yield from warning_lines(_warnings(extract))


def _warnings(extract: LedgerExtract) -> list[str]:
    return [f"{extract.file}:{number}: the line is left out, as {reason}" for number, reason in extract.unreadable]
