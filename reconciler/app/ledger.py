"""`ledger`: what was vetted, injected, run and removed on this host."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from reconciler.hermes.home import Home
from reconciler.host.ledger import DatedEntry, LedgerEntry, UnreadableLine, ledger_file, read_ledger

DEFAULT_LIMIT = 50


class LedgerRow(NamedTuple):
    time: datetime
    entry: LedgerEntry
    earlier_task: str | None = None  # of a run with none of its own: what the skill was last vetted or injected for


class LedgerExtract(NamedTuple):
    file: Path
    rows: Sequence[LedgerRow]  # oldest first
    omitted: int  # older rows that match, and are over the limit
    unreadable: Sequence[UnreadableLine]


def ledger(
    home_folder: Path | str | None = None,
    *,
    names: Collection[str] = (),
    actions: Collection[str] = (),
    since: float | None = None,
    limit: int = DEFAULT_LIMIT,
) -> LedgerExtract:
    """The newest `limit` entries that match, or all if it is 0. `since` is a number of seconds ago."""
    store = Home.locate(home_folder).store
    lines = read_ledger(store)
    rows = list(_with_earlier_tasks(line for line in lines if isinstance(line, DatedEntry)))
    if names:
        rows = [row for row in rows if row.entry.name in names]
    if actions:
        rows = [row for row in rows if row.entry.action in actions]
    if since is not None:
        now = datetime.now(UTC)
        rows = [row for row in rows if (now - row.time).total_seconds() <= since]
    shown = rows[-limit:]
    return LedgerExtract(
        file=ledger_file(store),
        rows=shown,
        omitted=len(rows) - len(shown),
        unreadable=[line for line in lines if isinstance(line, UnreadableLine)],
    )


def _with_earlier_tasks(entries: Iterable[DatedEntry]) -> Iterator[LedgerRow]:
    tasks: dict[str, str] = {}
    for time, entry in entries:
        if entry.action == "remove":
            tasks.pop(entry.name, None)
        elif entry.action != "run" and entry.task and entry.outcome != "blocked":
            tasks[entry.name] = entry.task
        borrows = entry.action == "run" and not entry.task
        yield LedgerRow(time, entry, earlier_task=tasks.get(entry.name) if borrows else None)
