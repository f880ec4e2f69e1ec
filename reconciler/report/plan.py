"""A plan, or what an apply did, as text and as JSON."""

import json
import shlex
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, assert_never

from reconciler.app.requests import Outcome
from reconciler.model.text import count
from reconciler.model.tree import FileChange, short
from reconciler.plan.changes import Action, Change, Hold, SkillChange, ValueChange, VaultChange
from reconciler.report.errors import fault_data, fault_lines
from reconciler.report.lines import Line, Tone, column_width

_SIGNS: dict[Action, tuple[str, Tone, str]] = {
    "create": ("+", "good", "created"),
    "adopt": ("=", "good", "adopted"),
    "update": ("~", "change", "updated"),
    "repair": ("!", "warning", "repaired"),
    "remove": ("-", "bad", "removed"),
}
_FILE_SIGNS = {"added": "+", "modified": "~", "mode": "~", "removed": "-"}
_DIFF_TONES: dict[str, Tone] = {"+": "good", "-": "bad", "@": "change", "\\": "quiet"}
_HEADINGS = {
    "skill": "Skills",
    "config": "Config",
    "worker": "Workers",
    "hook": "Hooks",
    "vault": "Vault",
    "pin": "Curator pins",
    "manifest": "Manifest",
}
_FOLLOWERS = {
    "vault": ("vault entry", "vault entries"),
    "pin": ("Curator pin", ""),
    "manifest": ("manifest line", ""),
}
_MOST_FILES = 6
_MOST_WARNINGS = 10


def outcome_data(outcome: Outcome) -> dict[str, Any]:
    plan = outcome.plan
    return {
        "plan_id": plan.id,
        "revision": outcome.revision,
        "attempted_revision": outcome.attempted,
        "host": outcome.host,
        "applied": outcome.applied,
        "changes": [_change_data(change) for change in outcome.changes],
        "held": [hold_data(hold) for hold in plan.held],
        "skipped": [skip._asdict() for skip in plan.skipped],
        "upkeep": {"manifest_lines": plan.relist, "bytecode": plan.sweep},
        "rescued": [{"name": name, "path": str(path)} for name, path in outcome.rescued],
        "warnings": plan.warnings,
        "errors": [fault_data(fault) for fault in (*outcome.faults, *outcome.degraded)],
    } | (
        {"diffs": {name: "\n".join(lines) for name, lines in outcome.diffs.items()}} if outcome.diffs else {}
    )


def hold_data(hold: Hold) -> dict[str, Any]:
    return hold._asdict() | {"files": [file.path for file in hold.files]}


def _change_data(change: Change) -> dict[str, Any]:
    data: dict[str, Any] = {
        "kind": change.kind,
        "name": change.name,
        "action": change.action,
        "reason": change.reason,
        "files": [],
    }
    match change:
        case SkillChange():
            skill = change.after or change.before
            details = {"folder": skill.folder, "digest": skill.digest} if skill else {}
            return (
                data
                | details
                | {
                    "files": [file.path for file in change.files],
                    "file_changes": dict(change.files),
                    "rescue": change.rescue or bool(change.displaces),
                }
            )
        case VaultChange():
            return data | {"digest": change.digest}
        case ValueChange():
            return data | {"reason": change.reason or _summary(change)}
        case _:
            assert_never(change)


def outcome_lines(outcome: Outcome, title: str = "") -> Iterator[Line]:
    plan, changes = outcome.plan, outcome.changes
    revision = f", revision {show_revision(outcome.revision)}" if outcome.revision else ""
    verb = title or ("Apply" if outcome.applied else "Plan")
    yield Line(f"{verb} for {outcome.host} ({show_path(outcome.home.root)}){revision}", "heading")
    # A vault entry, pin or line that only follows its skill is counted and not listed.
    skills = {change.name for change in changes if change.kind == "skill"}
    listed = [change for change in changes if change.kind not in _FOLLOWERS or change.name not in skills]
    for kind, heading in _HEADINGS.items():
        yield from _section(heading, [change for change in listed if change.kind == kind], outcome)
    if plan.skipped:
        yield from (Line(), Line("Skipped", "heading"))
        yield from (Line(f"    {name}  {reason}", "quiet") for name, reason in plan.skipped)
    yield from hold_lines(plan.held, outcome.diffs)
    if outcome.rescued:
        yield from (Line(), Line("Rescued", "heading"))
        yield from (Line(f"    {name}  {show_path(path)}") for name, path in outcome.rescued)
    yield from warning_lines(plan.warnings)
    if faults := (*outcome.faults, *outcome.degraded):
        yield from (Line(), *fault_lines(faults))
    yield Line()
    yield from _closing(outcome, listed)


def hold_lines(held: Sequence[Hold], diffs: Mapping[str, Sequence[str]] | None = None) -> Iterator[Line]:
    """Each hold on a line; those with one remedy share it."""
    if not held:
        return
    yield from (Line(), Line("Held", "heading"))
    width = column_width([hold.name for hold in held])
    waiting = [hold.name for hold in held if hold.code == "awaiting_approval"]
    ordered = sorted(held, key=lambda hold: hold.code == "awaiting_approval")
    for hold, following in zip(ordered, [*ordered[1:], None], strict=True):
        yield Line(f"  ? {hold.name:<{width}}  {hold.code}: {hold.reason}", "warning")
        yield from _diff_lines((diffs or {}).get(hold.name, ()) if hold.files else ())
        if (
            hold.remedy
            and hold.code != "awaiting_approval"
            and (following is None or following.remedy != hold.remedy)
        ):
            yield Line(f"      {hold.remedy}")
    if waiting:
        yield Line(f"      After reading: {approve_command(waiting)}")


def approve_command(names: Sequence[str]) -> str:
    return f"reconcile approve {shlex.join(names)} --reason 'what you checked'"


def warning_lines(warnings: Sequence[str]) -> Iterator[Line]:
    if warnings:
        yield Line()
    yield from (Line(f"warning: {warning}", "warning") for warning in warnings[:_MOST_WARNINGS])
    if len(warnings) > _MOST_WARNINGS:
        yield Line(f"warning: {len(warnings) - _MOST_WARNINGS:,} more; --json lists them all", "warning")


def file_lines(files: Sequence[FileChange]) -> Iterator[Line]:
    for path, change in files[:_MOST_FILES]:
        yield Line(f"      {_FILE_SIGNS[change]} {path}{' (executable bit)' * (change == 'mode')}", "quiet")
    if len(files) > _MOST_FILES:
        yield Line(f"      and {count(len(files) - _MOST_FILES, 'more file')}", "quiet")


def show_path(path: Path) -> str:
    here, home = Path.cwd(), Path.home()
    if path.is_relative_to(home) and not (
        here.is_relative_to(home) and here != home and path.is_relative_to(here)
    ):
        return f"~/{path.relative_to(home)}"
    return str(path.relative_to(here) if path.is_relative_to(here) and here != here.parent else path)


def show_revision(revision: str) -> str:
    return short(revision) + "-dirty" * revision.endswith("-dirty")


def _section(heading: str, changes: Sequence[Change], outcome: Outcome) -> Iterator[Line]:
    if changes:
        yield from (Line(), Line(heading, "heading"))
    width = column_width([change.name for change in changes])
    for change in changes:
        sign, tone, _ = _SIGNS[change.action]
        yield Line(f"  {sign} {change.name:<{width}}  {_describe(change)}".rstrip(), tone)
        if isinstance(change, SkillChange) and change.name in outcome.diffs:
            yield from _diff_lines(outcome.diffs[change.name])
        elif isinstance(change, SkillChange) and change.source and change.after:
            yield from file_lines(change.files)


def _describe(change: Change) -> str:
    match change:
        case SkillChange(action="create", after=after) if after:
            place = f", in {after.folder.rpartition('/')[0]}/" if "/" in after.folder else ""
            return f"{change.reason}, {count(len(change.files), 'file')}{place}"
        case SkillChange():
            return change.reason + "; kept in rescue/" * (change.rescue or bool(change.displaces))
        case VaultChange():
            return f"{short(change.digest)}, {change.reason}"
        case ValueChange():
            return "; ".join(
                filter(None, (change.reason, _summary(change), "kept in rescue/" * change.rescue))
            )
        case _:
            assert_never(change)


def _summary(change: ValueChange) -> str:
    if change.after is None or change.kind not in ("config", "worker"):
        return ""
    if change.kind == "config":
        # What a person had there may be a secret; it is in rescue/.
        return (
            _value(change.after)
            if change.action != "update"
            else f"{_value(change.before)} -> {_value(change.after)}"
        )
    if change.before in (None, change.after):
        return str(change.after["role"] or change.after["preset"] or ", ".join(change.after["toolsets"]))
    from reconciler.model.differences import field_changes

    fields = field_changes(change.before, change.after)
    return ", ".join(f"{field} {_value(before)} -> {_value(after)}" for field, before, after in fields)


def _value(value: object) -> str:
    text = json.dumps(value, ensure_ascii=False, default=str)
    return text if len(text) <= 80 else f"{text[:77]}..."


def _diff_lines(diff: Sequence[str]) -> Iterator[Line]:
    return (Line(f"      {line}", _DIFF_TONES.get(line[:1], "plain")) for line in diff)


def _closing(outcome: Outcome, listed: Sequence[Change]) -> Iterator[Line]:
    plan = outcome.plan
    tally = Counter(change.action for change in listed)
    parts = [f"{tally[a]:,} {_SIGNS[a][2] if outcome.applied else f'to {a}'}" for a in _SIGNS if tally[a]]
    troubles = [f"{len(plan.held):,} held"] * bool(plan.held) + [
        count(len(outcome.degraded), "error")
    ] * bool(outcome.degraded)
    if parts:
        followers = Counter(change.kind for change in outcome.changes) - Counter(
            change.kind for change in listed
        )
        also = ", ".join(count(number, *_FOLLOWERS[kind]) for kind, number in followers.items())
        summary = f"{'Applied' if outcome.applied else 'Plan'}: {', '.join(parts + troubles)}."
        yield Line(summary + f" With them: {also}." * bool(also), "heading")
    elif troubles or outcome.faults:
        yield Line(f"No changes; {', '.join(troubles) or 'the desired state is at fault'}.", "heading")
    else:
        skills = count(len(plan.result.skills), "skill")
        yield Line(f"No changes. The host matches the desired state: {skills}, every byte verified.", "good")
    if plan.sweep:
        verb = "Swept" if outcome.applied else "Apply also sweeps"
        yield Line(f"{verb} away {count(len(plan.sweep), 'stray bytecode file')}.")
    if outcome.faults and parts:
        yield Line("Only revocations go ahead until the errors above are corrected.")
    if outcome.applied and any(change.kind in ("skill", "hook") for change in listed):
        yield Line("These changes are on disk. A running gateway lists them only after a restart.")
    elif parts and not outcome.applied and not any(hold.kind == "plan" for hold in plan.held):
        yield Line(f"Nothing was changed. To make exactly these changes, add: --apply --expect {plan.id}")
