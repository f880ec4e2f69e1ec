"""`approve`: a person's sign-off on the exact content that is pinned."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from reconciler.app.edits import Edit, Edits
from reconciler.app.lock import declared_as
from reconciler.desired.edit import editing, save
from reconciler.desired.lockfile import staleness
from reconciler.desired.state import State
from reconciler.desired.vendored import has_copy
from reconciler.host.inspections import inspect_all
from reconciler.host.intake import examine_one
from reconciler.kinds.skill.candidates import declared
from reconciler.model.errors import InputError, did_you_mean
from reconciler.model.lock import Pin
from reconciler.model.spec import Approval, Skill, Waiver
from reconciler.model.tree import Tree
from reconciler.plan.candidates import Content
from reconciler.sources.registry import Sources


def approve(state_folder: str | Path | None, names: Sequence[str], reason: str, waive: Sequence[Waiver] = ()) -> Edits:
    """When any of them is blocked, none is approved."""
    if not reason.strip():
        raise InputError("usage", "--reason is empty", "Say what you looked at.")
    with editing(state_folder) as state, state.sources() as sources:
        if waive and not state.desired.policy.allow_waivers:
            raise InputError("usage", "the policy allows no waivers", "Set policy.allow_waivers to true first.")
        edits, entries, skills = [], {}, declared_as(state.desired, names)
        sources.fetch(_pins_to_fetch(state, skills))
        for skill in skills:
            tree = _content(state, skill, sources)
            (found,), earlier = inspect_all([tree]), state.desired.approvals.get(skill.name)
            _check_waivers(skill.name, waive, {Waiver(f.rule, f.file) for f in found.audit.findings})
            standing = earlier.waive if earlier and earlier.digest == tree.digest else ()
            approval = Approval(tree.digest, reason, tuple(dict.fromkeys((*standing, *waive))))
            desired = state.desired._replace(approvals={skill.name: approval})
            examined = examine_one(Content(skill.name, tree, state.lock.get(skill.name)), desired)
            candidate = declared(skill, examined, desired)
            edits.append(Edit.of(candidate, "refused" if candidate.decision.outcome == "blocked" else "approved"))
            entries["approvals", skill.name] = _entry(approval)
        refused = [edit for edit in edits if edit.action == "refused"]
        return Edits(refused, ()) if refused else Edits(edits, save(state, entries))


def _pins_to_fetch(state: State, skills: Sequence[Skill]) -> list[Pin]:
    upstream = [skill for skill in skills if not skill.local and not has_copy(state.folder, skill.name)]
    return [state.lock[s.name] for s in upstream if not staleness(s, state.lock.get(s.name), state.desired)]


def _content(state: State, skill: Skill, sources: Sources) -> Tree:
    if skill.local:
        return state.local_tree(skill)
    pin = state.lock.get(skill.name)
    if (why := staleness(skill, pin, state.desired)) or pin is None:
        raise InputError("stale_lock", f"the lock is stale for '{skill.name}': {why}", "Run `reconcile lock` first.")
    return sources.checked_tree_of(skill.name, pin)


def _check_waivers(name: str, waive: Sequence[Waiver], findings: set[Waiver]) -> None:
    known = sorted(":".join(finding) for finding in findings)
    for waiver in waive:
        if waiver not in findings:
            remedy = did_you_mean(":".join(waiver), known, f"Its findings are: {', '.join(known) or 'none'}.")
            raise InputError("not_found", f"'{name}' has no finding {waiver.rule} in {waiver.file}", remedy)


def _entry(approval: Approval) -> dict[str, Any]:
    waivers = {"waive": [waiver._asdict() for waiver in approval.waive]} if approval.waive else {}
    return {"digest": approval.digest, "reason": approval.reason, **waivers}
