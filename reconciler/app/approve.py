"""`approve`: a person's sign-off on the exact content that is pinned."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from reconciler.app.edits import Edit, Edits
from reconciler.app.lock import declared_as
from reconciler.app.versions import approval_entries, as_group_gets, digest_of, versions_of, with_every_resource
from reconciler.desired.edit import editing, save
from reconciler.desired.lockfile import staleness
from reconciler.desired.state import State, Version
from reconciler.host.inspections import inspect_all
from reconciler.host.intake import examine_one
from reconciler.kinds.drafts import draft
from reconciler.model.errors import InputError, did_you_mean
from reconciler.model.lock import Pin
from reconciler.model.spec import Approval, Waiver
from reconciler.model.tree import Tree
from reconciler.plan.candidates import Candidate, Content
from reconciler.sources.registry import Sources


def approve(
    state_folder: str | Path | None,
    names: Sequence[str],
    reason: str,
    waive: Sequence[Waiver] = (),
    *,
    group: str | None = None,
) -> Edits:
    """When any of them is blocked, none is approved."""
    if not reason.strip():
        raise InputError("usage", "--reason is empty", "Say what you looked at.")
    with editing(state_folder) as state, state.sources() as sources:
        versions = _versions_meant(state, names, group, sources)
        if waive and not all(version.state.desired.policy.allow_waivers for version in versions):
            raise InputError("usage", "the policy allows no waivers", "Set policy.allow_waivers to true first.")
        sources.fetch(filter(None, map(_pin_to_fetch, versions)))
        edits, entries = [], dict[tuple[str, ...], Any]()
        for version in versions:
            name, tree = version.resource.name, content_of(version, sources)
            (found,), earlier = (
                inspect_all([tree], kind=version.resource.kind, rules=state.desired.rules),
                version.state.desired.approvals.get(name),
            )
            _check_waivers(name, waive, {Waiver(f.rule, f.file) for f in found.whole_audit.findings})
            standing = earlier.waive if earlier and earlier.digest == tree.digest else ()
            approval = Approval(tree.digest, reason, tuple(dict.fromkeys((*standing, *waive))))
            approved = version.state._replace(desired=version.state.desired._replace(approvals={name: approval}))
            candidate = before_the_gate(version._replace(state=approved), tree)
            action = Edit.of(candidate, "refused" if candidate.decision.outcome == "blocked" else "approved")
            edits.append(action._replace(group=version.group))
            entries |= approval_entries(state, name, version.group, approval)
        refused = [edit for edit in edits if edit.action == "refused"]
        return Edits(refused, ()) if refused else Edits(edits, save(state, entries))


def content_of(version: Version, sources: Sources) -> Tree:
    state, resource = version.state, version.resource
    if not resource.index_name:
        return state.local_tree(resource)
    digest = digest_of(version)
    copy = state.vendored(resource.name) if version.group else None
    return copy if copy and copy.digest == digest else sources.checked_tree_of(resource.name, state.lock[resource.name])


def before_the_gate(version: Version, tree: Tree) -> Candidate:
    state, resource = version.state, version.resource
    examined = examine_one(Content(resource.name, tree, state.lock.get(resource.name)), state.desired)
    return draft(resource, examined, state.desired, state.content_of)


def _versions_meant(state: State, names: Sequence[str], group: str | None, sources: Sources) -> list[Version]:
    if group is not None:
        view = as_group_gets(state, group)
        return [Version(group, view, resource) for resource in declared_as(view.desired, names)]
    declared = [resource.name for resource in declared_as(with_every_resource(state), names)]
    every = versions_of(state, declared)
    return [
        version
        for name in declared
        for version in _awaited([each for each in every if each.resource.name == name], sources)
    ]


def _awaited(versions: Sequence[Version], sources: Sources) -> Sequence[Version]:
    """Of one resource. The shared version, unless only another awaits approval."""
    if len(versions) == 1:
        return versions
    outcomes = [before_the_gate(each, content_of(each, sources)).decision.outcome for each in versions]
    waiting = [each for each, outcome in zip(versions, outcomes, strict=True) if outcome != "admitted"] or versions
    if waiting[0].group is None:
        return waiting[:1]
    if len(set(map(digest_of, waiting))) > 1:
        groups = ", ".join(str(each.group) for each in waiting)
        message = f"the groups {groups} have different versions of '{versions[0].resource.name}'"
        raise InputError("usage", message, "Say which you have read, with --group.")
    return waiting


def _pin_to_fetch(version: Version) -> Pin | None:
    state, resource = version.state, version.resource
    if not resource.index_name or state.has_copy(resource.name):
        return None
    pin = state.lock.get(resource.name)
    return None if staleness(resource, pin, state.desired) else pin


def _check_waivers(name: str, waive: Sequence[Waiver], findings: set[Waiver]) -> None:
    known = sorted(":".join(finding) for finding in findings)
    for waiver in waive:
        if waiver not in findings:
            remedy = did_you_mean(":".join(waiver), known, f"Its findings are: {', '.join(known) or 'none'}.")
            raise InputError("not_found", f"'{name}' has no finding {waiver.rule} in {waiver.file}", remedy)
