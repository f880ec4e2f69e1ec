"""What `import` and `capture` did, as text and as JSON."""

import shlex
from collections.abc import Iterator, Sequence
from typing import Any

from reconciler.app.capture import Captured
from reconciler.app.edits import Edit, Edits
from reconciler.app.import_home import Imported
from reconciler.model.text import some
from reconciler.report.edits import edits_data, edits_lines
from reconciler.report.errors import fault_data, fault_lines
from reconciler.report.lines import Line
from reconciler.report.parts import file_lines, finding_text, show_path, tier_text

_SOURCES = {"live": "the live edit", "rescued": "the rescued edit", "unmanaged": "the unmanaged skill"}


def apply_command(places: Sequence[str], adopt: Sequence[str]) -> str:
    """`places` are the --state and --home that the user gave."""
    return shlex.join(["reconcile", "--apply", *places, *(word for n in adopt for word in ("--adopt", n))])


def imported_data(imported: Imported, places: Sequence[str]) -> dict[str, Any]:
    return edits_data(imported.edits) | {
        "state": str(imported.state),
        "created": imported.created,
        "indexes": [{"name": index.name, "url": index.url} for index in imported.indexes],
        "left": [{"name": name, "reason": reason} for name, reason in imported.left],
        "warnings": [f"{name}: {text}" for name, text in imported.notes],
        "adopt": imported.adopt,
        "apply_command": apply_command(places, imported.adopt),
        "errors": [fault_data(fault) for fault in imported.errors],
    }


def imported_lines(imported: Imported, places: Sequence[str]) -> Iterator[Line]:
    if imported.created:
        yield Line(f"Started a desired state in {show_path(imported.state)}.")
    for reason in dict.fromkeys(reason for _, reason in imported.left):
        names = [name for name, why in imported.left if why == reason]
        yield Line(f"Left alone ({reason}): {some(names)}", "quiet")
    yield from (Line(f"+ index {i.name}  {i.url}, added to no tier", "good") for i in imported.indexes)
    if imported.edits.skills:
        yield from edits_lines(imported.edits)
    elif not imported.errors:
        yield Line("There is nothing new to import.", "heading")
    yield from (Line(f"warning: {name}: {text}", "warning") for name, text in imported.notes)
    yield from fault_lines(imported.errors)
    if imported.adopt or imported.edits.files:
        yield from _next_step(places, imported.adopt)


def captured_data(captured: Captured, places: Sequence[str]) -> dict[str, Any]:
    record, decision = captured.candidate.record, captured.candidate.decision
    adopt = [record.name] if captured.adopt else []
    return {
        "name": record.name,
        "source": captured.source.kind,
        "source_path": str(captured.source.folder),
        "path": captured.folder,
        "digest": record.digest,
        "verdict": decision.verdict,
        "findings": [finding._asdict() for finding in decision.findings],
        "sandboxed": decision.sandboxed,
        "changes": [change._asdict() for change in captured.changes],
        "files": captured.written,
        "held": edits_data(_refusal(captured))["held"],
        "warnings": captured.notes,
        "adopt": adopt,
        "apply_command": apply_command(places, adopt),
    }


def captured_lines(captured: Captured, places: Sequence[str]) -> Iterator[Line]:
    record, decision = captured.candidate.record, captured.candidate.decision
    yield Line(f"From {_SOURCES[captured.source.kind]} at {show_path(captured.source.folder)}")
    if decision.outcome == "blocked":
        yield from edits_lines(_refusal(captured))
        return
    yield Line(f"~ {record.name}  {tier_text('local', sandboxed=decision.sandboxed)}, {decision.verdict}", "change")
    yield from file_lines(captured.changes)
    for finding in decision.findings:
        yield Line(f"    {finding_text(finding)}", "warning")
    yield from (Line(f"note: {note}", "warning") for note in captured.notes)
    if captured.written:
        yield Line(f"Wrote {', '.join(captured.written)}. Commit that for a pull request.", "heading")
    else:
        yield Line("The desired state has this already. No file was changed.", "heading")
    yield from _next_step(places, [record.name] if captured.adopt else [])


def _refusal(captured: Captured) -> Edits:
    return Edits([Edit.of(captured.candidate, "refused")], ())


def _next_step(places: Sequence[str], adopt: Sequence[str]) -> Iterator[Line]:
    why = " (--adopt keeps what it replaces in rescue/)" if adopt else ""
    yield from (Line(), Line(f"To make this home follow the desired state{why}:"))
    yield Line(f"  {apply_command(places, adopt)}", "heading")
