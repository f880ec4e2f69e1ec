"""What `import` and `capture` did, as text and as JSON."""

from collections.abc import Iterator, Sequence
from typing import Any

from reconciler.app.capture import Captured
from reconciler.app.edits import Edit, Edits
from reconciler.app.import_home import Imported, Remark
from reconciler.model.address import SKILL
from reconciler.model.gated import GATED, kind_of
from reconciler.model.text import some
from reconciler.report.edits import edit_rows, edits_data, edits_lines
from reconciler.report.errors import fault_data, fault_lines
from reconciler.report.lines import Line
from reconciler.report.next_steps import NextSteps, steps_data, steps_lines
from reconciler.report.parts import file_lines, finding_text, show_path, tier_words

_SOURCES = {"live": "the live edit", "rescued": "the rescued edit", "unmanaged": "the unmanaged {noun}"}
_NOT_DONE = ("skipped", "refused")


def imported_data(imported: Imported, places: Sequence[str]) -> dict[str, Any]:
    return edits_data(imported.edits) | {
        "state": str(imported.state),
        "created": imported.created,
        "indexes": [{"name": index.name, "url": index.url} for index in imported.indexes],
        "settings": [setting._asdict() for setting in imported.settings],
        "left": [{"name": name, "reason": reason} for name, reason in imported.left],
        "warnings": [f"{note.name}: {note.text}" for note in imported.notes],
        "errors": [fault_data(fault) for fault in imported.errors],
        **steps_data(_after_import(imported), places),
    }


def imported_lines(imported: Imported, places: Sequence[str]) -> Iterator[Line]:
    if imported.created:
        yield Line(f"Started a desired state in {show_path(imported.state)}.")
    yield from (Line(f"+ index {i.name}  {i.url}, added to no tier", "good") for i in imported.indexes)
    for entry in dict.fromkeys(setting.entry for setting in imported.settings):
        keys = [setting.key for setting in imported.settings if setting.entry == entry]
        yield Line(f"+ settings {entry}  {', '.join(keys)}", "good")
    # Why a server or a job was skipped is said once, among what was left. So are its variables, among the steps.
    edits = [edit for edit in imported.edits.skills if not edit.fault or kind_of(edit.name) == SKILL]
    edits = [edit._replace(gaps=[gap for gap in edit.gaps if not gap.startswith("hosts must set")]) for edit in edits]
    if edits:
        yield from edit_rows(imported.edits._replace(skills=edits))
    elif imported.edits.files:
        yield Line(f"Wrote {' and '.join(imported.edits.files)}.", "heading")
    elif not imported.errors and not imported.edits.held:
        yield Line("There is nothing new to import.", "heading")
    yield from (Line(f"warning: {note.name}: {note.text}", "warning") for note in imported.notes)
    yield from fault_lines(imported.errors)
    yield from _left_lines(imported)
    if imported.adopt or imported.edits.files or imported.unapproved or imported.unlisted:
        yield from steps_lines(_after_import(imported), places)


def _left_lines(imported: Imported) -> Iterator[Line]:
    left = [*imported.left, *(_as_left(edit) for edit in imported.edits.skills if edit.action in _NOT_DONE)]
    if left:
        yield from (Line(), Line("Left alone:", "heading"))
    for reason in dict.fromkeys(each.text for each in left):
        names = [each.name for each in left if each.text == reason]
        are_skills = all("/" not in name for name in names)  # Hermes ships dozens
        yield Line(f"  {some(names) if are_skills else ', '.join(names)}: {reason}")


def _as_left(edit: Edit) -> Remark:
    if edit.fault is None:
        return Remark(edit.name, edit.decision.reason if edit.decision else edit.action)
    if kind_of(edit.name) == SKILL:
        return Remark(edit.name, "skipped, for the reason above")
    return Remark(edit.name, f"{edit.fault.message}. {edit.fault.remedy}")


def _after_import(imported: Imported) -> NextSteps:
    return NextSteps(imported.variables, imported.unlisted, imported.unapproved, imported.adopt)


def captured_data(captured: Captured, places: Sequence[str]) -> dict[str, Any]:
    record, decision = captured.candidate.record, captured.candidate.decision
    return {
        "kind": kind_of(record.name),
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
        **steps_data(_after_capture(captured), places),
    }


def captured_lines(captured: Captured, places: Sequence[str]) -> Iterator[Line]:
    record, decision = captured.candidate.record, captured.candidate.decision
    source = _SOURCES[captured.source.kind].format(noun=GATED[kind_of(record.name)].noun)
    yield Line(f"From {source} at {show_path(captured.source.folder)}")
    if decision.outcome == "blocked":
        yield from edits_lines(_refusal(captured))
        return
    yield Line(f"~ {record.name}  {', '.join([*tier_words(record.name, decision), decision.verdict])}", "change")
    yield from file_lines(captured.changes)
    for finding in decision.findings:
        yield Line(f"    {finding_text(finding)}", "warning")
    yield from (Line(f"note: {note}", "warning") for note in captured.notes)
    if captured.written:
        yield Line(f"Wrote {', '.join(captured.written)}. Commit that for a pull request.", "heading")
    else:
        yield Line("The desired state has this already. No file was changed.", "heading")
    yield from steps_lines(_after_capture(captured), places)


def _refusal(captured: Captured) -> Edits:
    return Edits([Edit.of(captured.candidate, "refused")], ())


def _after_capture(captured: Captured) -> NextSteps:
    name = captured.candidate.record.name
    return NextSteps(
        variables=captured.variables,
        unlisted=[name] if captured.unlisted else [],
        unapproved=[name] if captured.candidate.decision.outcome == "awaiting_approval" else [],
        adopt=[name] if captured.adopt else [],
    )
