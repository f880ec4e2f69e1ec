"""`promote`: give the very version that one group has tried to every host, or to the next group."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from reconciler.app.approve import before_the_gate, content_of
from reconciler.app.edits import Edit, EditAction, Edits
from reconciler.app.lock import declared_as
from reconciler.app.versions import approval_entries, as_group_gets
from reconciler.desired.edit import Entries, approval_path, desired_after, edited_files, editing, save
from reconciler.desired.state import State, Version
from reconciler.model.errors import InputError
from reconciler.model.gated import entry_path
from reconciler.model.lock import Pins
from reconciler.model.overrides import content_keys, displaced_by, groups_with_own
from reconciler.model.tree import Tree
from reconciler.storage.yaml_edit import DELETE


def promote(state_folder: str | Path | None, names: Sequence[str], source: str, *, to: str | None = None) -> Edits:
    """With no name, all that `source` has a version of its own of. When any is blocked, none is promoted."""
    with editing(state_folder) as state, state.sources() as sources:
        staged, before = as_group_gets(state, source), as_group_gets(state, to)
        names = [resource.name for resource in declared_as(staged.desired, names or staged.owners)]
        _require_promotable(state, names, source, to)
        trees = {name: content_of(Version(source, staged, staged.desired.resources[name]), sources) for name in names}
        entries: dict[tuple[str, ...], Any] = {}
        for name in names:
            entries |= _moved_to_all(state, name, source) if to is None else _copied(state, name, source, to)
            approval = staged.desired.approvals.get(name)
            if approval and approval.digest == trees[name].digest and approval != before.desired.approvals.get(name):
                entries |= approval_entries(state, name, to, approval)
        after = _with_pins(state, to, Pins(staged.lock, staged.servers).only(names), names)
        after = after._replace(desired=desired_after(state, edited_files(state, entries)))
        view = as_group_gets(after, to)
        edits = [_edit(Version(to, view, view.desired.resources[name]), trees[name], before) for name in names]
        if refused := [edit for edit in edits if edit.action == "refused"]:
            return Edits(refused, ())
        return Edits(edits, save(state, entries, after.lock, servers=after.servers, group_pins=after.group_pins))


def _require_promotable(state: State, names: Sequence[str], source: str, to: str | None) -> None:
    if not names:
        raise InputError("usage", f"the group {source} has no version of its own of anything", _stage("NAME", source))
    if to == source:
        raise InputError("usage", "--from and --to name the same group", "Leave --to out to promote to every host.")
    for name in names:
        path = entry_path(name)
        if source not in groups_with_own(state.desired, name):
            raise InputError("usage", f"the group {source} has no version of its own of '{name}'", _stage(name, source))
        if any(each[:2] == list(path) for each in state.desired.data.get("namesakes", ())):
            message = f"'{name}' is declared more than once, each for its own groups"
            raise InputError("usage", message, "Change the `groups` of those entries.", state.desired.place_of(name))
        if to is None and (state.inherits(path) or state.inherits(("overrides", source, *path))):
            remedy = "Its owners move it for every host. To give it to another group, add --to."
            raise InputError("usage", f"'{name}' comes from a base", remedy, state.desired.place_of(name))


def _stage(name: str, group: str) -> str:
    return f"Stage one with `reconcile update {name} --group {group}`."


def _moved_to_all(state: State, name: str, source: str) -> Entries:
    """The override keeps what does not decide the content, such as its `config`."""
    desired, (section, key) = state.desired, entry_path(name)
    staged, override = ("overrides", source, section, key), desired.overrides[source][section][key]
    entries: dict[tuple[str, ...], Any] = {approval_path(desired, name, source): DELETE}
    if name not in desired.resources:
        return entries | {staged: DELETE, (section, key): override}
    shared, content = desired.entry_of(name), content_keys(section, override)
    merged = state.for_groups([source]).desired.entry_of(name)
    entries |= {(section, key, field): DELETE for field in displaced_by(shared, content) & shared.keys()}
    entries |= {(section, key, field): merged[field] for field in content if merged[field] != shared.get(field)}
    return entries | {(*staged, field): DELETE for field in content}


def _copied(state: State, name: str, source: str, to: str) -> Entries:
    (section, key), overrides = entry_path(name), state.desired.overrides
    override, own = overrides[source][section][key], overrides.get(to, {}).get(section, {}).get(key, {})
    content = content_keys(section, override) if name in state.desired.resources else override
    changes = dict.fromkeys(content_keys(section, own), DELETE) | content
    return {("overrides", to, section, key, field): value for field, value in changes.items()}


def _with_pins(state: State, group: str | None, pins: Pins, names: Sequence[str]) -> State:
    if group is not None:
        own = state.group_pins.get(group, Pins()).without(names).with_those_of(pins)
        return state._replace(group_pins={**state.group_pins, group: own})
    shared = state.pins.common.without(names).with_those_of(pins)
    return state._replace(lock=shared.lock, servers=shared.servers)


def _edit(version: Version, tree: Tree, before: State) -> Edit:
    candidate = before_the_gate(version, tree)
    action: EditAction = "refused" if candidate.decision.outcome == "blocked" else "promoted"
    return Edit.of(candidate, action, before.lock.get(version.resource.name))._replace(group=version.group)
