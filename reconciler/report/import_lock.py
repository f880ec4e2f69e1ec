"""What `import --from` did, as text and as JSON."""

from collections.abc import Iterator
from typing import Any

from reconciler.app.import_lock import ImportedLock
from reconciler.app.import_lock.their_hash import Likeness
from reconciler.model.text import some
from reconciler.report.edits import edits_data, edits_lines
from reconciler.report.errors import fault_data
from reconciler.report.lines import Line, Tone
from reconciler.report.parts import show_path

_LIKENESS: dict[Likeness, tuple[str, Tone]] = {
    "same": ("The same as when that lock was written", "quiet"),
    "changed": ("Changed since that lock was written", "warning"),
    "unknown": ("Could not be compared with that lock's hash", "warning"),
}


def imported_lock_data(imported: ImportedLock) -> dict[str, Any]:
    data = edits_data(imported.edits)
    return data | {
        "state": str(imported.state),
        "created": imported.created,
        "format": imported.format,
        "compared": imported.compared,
        "warnings": [*(f"{name}: {text}" for name, text in imported.notes), *data["warnings"]],
        "errors": [fault_data(fault) for fault in imported.errors],
    }


def imported_lock_lines(imported: ImportedLock) -> Iterator[Line]:
    if imported.created:
        yield Line(f"Started a desired state in {show_path(imported.state)}.")
    yield from _comparison_lines(imported)
    yield from (Line(f"warning: {name}: {text}", "warning") for name, text in imported.notes)
    if imported.edits.skills:
        yield from edits_lines(imported.edits)
    else:
        yield Line("That lock lists nothing, so there is nothing to import.", "heading")


def _comparison_lines(imported: ImportedLock) -> Iterator[Line]:
    for likeness, (heading, tone) in _LIKENESS.items():
        names = [name for name, found in imported.compared.items() if found == likeness]
        if names:
            shown = some(names) if likeness == "same" else ", ".join(names)
            yield Line(f"{heading}: {shown}", tone)
