"""A plan, or what an apply did, as text."""

import json
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple, assert_never

from reconciler.app.requests import Outcome
from reconciler.model.differences import field_changes
from reconciler.model.text import count
from reconciler.model.tree import short
from reconciler.plan.changes import Action, Change, SkillChange, ValueChange, VaultChange
from reconciler.report.errors import fault_lines
from reconciler.report.lines import Line, Tone, column_width
from reconciler.report.parts import (
    diff_lines,
    file_lines,
    hold_lines,
    section,
    show_path,
    show_revision,
    table,
    warning_lines,
)


class _Look(NamedTuple):
    sign: str
    tone: Tone
    done: str


_LOOKS: dict[Action, _Look] = {
    "create": _Look("+", "good", "created"),
    "adopt": _Look("=", "good", "adopted"),
    "update": _Look("~", "change", "updated"),
    "repair": _Look("!", "warning", "repaired"),
    "remove": _Look("-", "bad", "removed"),
}
_HEADINGS = {
    "skill": "Skills",
    "config": "Config",
    "worker": "Workers",
    "hook": "Hooks",
    "policy": "Rules for dispatch and workers",
    "vault": "Vault",
    "pin": "Curator pins",
    "manifest": "Manifest",
}
_FOLLOWERS = {"vault": ("vault entry", "vault entries"), "pin": ("Curator pin", ""), "manifest": ("manifest line", "")}
_RESCUED = "kept in rescue/"


def outcome_lines(outcome: Outcome, title: str) -> Iterator[Line]:
    plan, changes = outcome.plan, outcome.changes
    revision = f", revision {show_revision(outcome.revision)}" if outcome.revision else ""
    yield Line(f"{title} for {outcome.host} ({show_path(outcome.home.root)}){revision}", "heading")
    # A vault entry, pin or line that only follows its skill is counted and not listed.
    skills = {change.name for change in changes if change.kind == "skill"}
    listed = [change for change in changes if change.kind not in _FOLLOWERS or change.name not in skills]
    for kind, heading in _HEADINGS.items():
        yield from section(heading, _change_lines([c for c in listed if c.kind == kind], outcome.diffs))
    yield from section("Skipped", table(plan.skipped))
    yield from section("Held", hold_lines(plan.held, outcome.diffs))
    yield from section("Rescued", table([(name, show_path(path)) for name, path in outcome.rescued]))
    yield from warning_lines(plan.warnings)
    if faults := (*outcome.faults, *outcome.degraded):
        yield from (Line(), *fault_lines(faults))
    yield from (Line(), _tally(outcome, listed), *_advice(outcome, listed))


def value_summary(change: ValueChange) -> str:
    if change.after is None or change.kind not in ("config", "worker", "policy"):
        return ""
    if change.kind == "config":
        # An old value is shown only when it was ours: a person's may be a secret.
        values = (change.before, change.after) if change.action == "update" else (change.after,)
        return " -> ".join(map(_value, values))
    if change.kind == "worker" and change.before in (None, change.after):
        return str(change.after["role"] or change.after["preset"] or ", ".join(change.after["toolsets"]))
    fields = field_changes(change.before, change.after)
    return ", ".join(f"{field} {_value(before)} -> {_value(after)}" for field, before, after in fields)


def _change_lines(changes: Sequence[Change], diffs: Mapping[str, Sequence[str]]) -> Iterator[Line]:
    width = column_width(change.name for change in changes)
    for change in changes:
        look = _LOOKS[change.action]
        yield Line(f"  {look.sign} {change.name:<{width}}  {_describe(change)}".rstrip(), look.tone)
        if isinstance(change, SkillChange) and change.name in diffs:
            yield from diff_lines(diffs[change.name])
        elif isinstance(change, SkillChange) and change.source and change.after:
            yield from file_lines(change.files)


def _describe(change: Change) -> str:
    match change:
        case SkillChange(action="create", after=after) if after:
            place = f", in {after.folder.rpartition('/')[0]}/" if "/" in after.folder else ""
            return f"{change.reason}, {count(len(change.files), 'file')}{place}"
        case SkillChange():
            return f"{change.reason}; {_RESCUED}" if change.rescue or change.displaces else change.reason
        case VaultChange():
            return f"{short(change.digest)}, {change.reason}"
        case ValueChange():
            return "; ".join(filter(None, (change.reason, value_summary(change), _RESCUED if change.rescue else "")))
        case _:
            assert_never(change)


def _value(value: object) -> str:
    text = json.dumps(value, ensure_ascii=False, default=str)
    return text if len(text) <= 80 else f"{text[:77]}..."


def _tally(outcome: Outcome, listed: Sequence[Change]) -> Line:
    troubles = [f"{len(outcome.plan.held):,} held"] if outcome.plan.held else []
    if errors := len(outcome.faults) + len(outcome.degraded):
        troubles.append(count(errors, "error"))
    if troubles and not listed:
        return Line(f"No changes; {', '.join(troubles)}.", "heading")
    if not listed:
        skills = count(len(outcome.plan.result.skills), "skill")
        return Line(f"No changes. The host matches the desired state: {skills}, every byte verified.", "good")

    actions = Counter(change.action for change in listed)
    words = {action: look.done if outcome.applied else f"to {action}" for action, look in _LOOKS.items()}
    parts = [f"{actions[action]:,} {word}" for action, word in words.items() if actions[action]]
    text = f"{'Applied' if outcome.applied else 'Plan'}: {', '.join(parts + troubles)}."
    if followers := Counter(c.kind for c in outcome.changes) - Counter(c.kind for c in listed):
        text += f" With them: {', '.join(count(n, *_FOLLOWERS[kind]) for kind, n in followers.items())}."
    return Line(text, "heading")


def _advice(outcome: Outcome, listed: Sequence[Change]) -> Iterator[Line]:
    plan = outcome.plan
    if plan.sweep:
        verb = "Swept" if outcome.applied else "Apply also sweeps"
        yield Line(f"{verb} away {count(len(plan.sweep), 'stray bytecode file')}.")
    if outcome.faults:
        yield Line("Only revocations go ahead until the errors above are corrected.")
    if outcome.applied and any(change.kind in ("skill", "hook") for change in listed):
        yield Line("These changes are on disk. A running gateway lists them only after a restart.")
    elif listed and not outcome.applied and not any(hold.kind == "plan" for hold in plan.held):
        yield Line(f"Nothing was changed. To make exactly these changes: --apply --expect {plan.id}")
