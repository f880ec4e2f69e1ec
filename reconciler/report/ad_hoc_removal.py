"""Ad hoc entries that were removed, as text and as JSON."""

from collections.abc import Iterator
from typing import Any

from reconciler.app.ad_hoc_removal import AdHocEntry, AdHocRemoval
from reconciler.model.text import count
from reconciler.model.tree import short
from reconciler.report.lines import Line
from reconciler.report.parts import warning_lines


def ad_hoc_removal_data(removal: AdHocRemoval) -> dict[str, Any]:
    return {"removed": [ad_hoc_entry_data(entry) for entry in removal.removed], "warnings": list(removal.warnings)}


def ad_hoc_removal_lines(removal: AdHocRemoval) -> Iterator[Line]:
    yield from map(ad_hoc_entry_line, removal.removed)
    yield Line(f"Removed {count(len(removal.removed), 'ad hoc entry', 'ad hoc entries')}.", "heading")
    if not all(entry.awaiting for entry in removal.removed):
        yield Line("`reconcile gc` drops what nothing else needs from the vault.")
    yield from warning_lines(removal.warnings)


def ad_hoc_entry_data(entry: AdHocEntry) -> dict[str, Any]:
    return {"name": entry.name, "index": entry.index_name, "digest": entry.digest, "awaiting": entry.awaiting}


def ad_hoc_entry_line(entry: AdHocEntry) -> Line:
    state = "awaiting confirmation" if entry.awaiting else "ad hoc"
    return Line(f"  - {entry.index_name}/{entry.name} {short(entry.digest)} ({state})", "bad")
