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
from reconciler.kinds.drafts import draft
from reconciler.model.errors import InputError, did_you_mean
from reconciler.model.lock import Pin
from reconciler.model.spec import Approval, Resource, Waiver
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
        edits, entries, resources = [], {}, declared_as(state.desired, names)
        sources.fetch(_pins_to_fetch(state, resources))
        for resource in resources:
            tree = _content(state, resource, sources)
            (found,), earlier = inspect_all([tree], kind=resource.kind), state.desired.approvals.get(resource.name)
            _check_waivers(resource.name, waive, {Waiver(f.rule, f.file) for f in found.audit.findings})
            standing = earlier.waive if earlier and earlier.digest == tree.digest else ()
            approval = Approval(tree.digest, reason, tuple(dict.fromkeys((*standing, *waive))))
            desired = state.desired._replace(approvals={resource.name: approval})
            examined = examine_one(Content(resource.name, tree, state.lock.get(resource.name)), desired)
            candidate = draft(resource, examined, desired, state.content_of)
            edits.append(Edit.of(candidate, "refused" if candidate.decision.outcome == "blocked" else "approved"))
            entries["approvals", desired.approval_key(resource.name)] = _entry(approval)
        refused = [edit for edit in edits if edit.action == "refused"]
        return Edits(refused, ()) if refused else Edits(edits, save(state, entries))


def _pins_to_fetch(state: State, resources: Sequence[Resource]) -> list[Pin]:
    upstream = [resource for resource in resources if resource.index_name and not has_copy(state.folder, resource.name)]
    return [state.lock[each.name] for each in upstream if not staleness(each, state.lock.get(each.name), state.desired)]


def _content(state: State, resource: Resource, sources: Sources) -> Tree:
    if not resource.index_name:
        return state.local_tree(resource)
    pin = state.lock.get(resource.name)
    if (why := staleness(resource, pin, state.desired)) or pin is None:
        raise InputError("stale_lock", f"the lock is stale for '{resource.name}': {why}", "Run `reconcile lock` first.")
    return sources.checked_tree_of(resource.name, pin)


def _check_waivers(name: str, waive: Sequence[Waiver], findings: set[Waiver]) -> None:
    known = sorted(":".join(finding) for finding in findings)
    for waiver in waive:
        if waiver not in findings:
            remedy = did_you_mean(":".join(waiver), known, f"Its findings are: {', '.join(known) or 'none'}.")
            raise InputError("not_found", f"'{name}' has no finding {waiver.rule} in {waiver.file}", remedy)


def _entry(approval: Approval) -> dict[str, Any]:
    waivers = {"waive": [waiver._asdict() for waiver in approval.waive]} if approval.waive else {}
    return {"digest": approval.digest, "reason": approval.reason, **waivers}
