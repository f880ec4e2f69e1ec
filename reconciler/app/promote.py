"""`promote`: give the very version that one group has tried to every host, or to the next group."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from reconciler.app.approve import before_the_gate, content_of
from reconciler.app.edits import Edit, EditAction, Edits
from reconciler.app.lock import declared_as
from reconciler.app.versions import approval_entries, as_group_gets
from reconciler.desired.edit import Entries, approval_path, desired_after, edited_files, editing, save
from reconciler.desired.state import State, Version
from reconciler.model.address import SETTING
from reconciler.model.errors import InputError
from reconciler.model.gated import entry_path
from reconciler.model.groups import shared_host
from reconciler.model.lock import Pins
from reconciler.model.overrides import content_keys, groups_with_own
from reconciler.model.text import count
from reconciler.model.tree import Tree
from reconciler.sources.registry import Sources
from reconciler.storage.yaml_edit import DELETE


def promote(state_folder: str | Path | None, names: Sequence[str], source: str, *, to: str | None = None) -> Edits:
    """With no name, all that `source` has a version of its own of. When any is blocked, none is promoted."""
    with editing(state_folder) as state, state.sources() as sources:
        staged, before = as_group_gets(state, source), as_group_gets(state, to)
        _refuse_ungated(names)
        names = [resource.name for resource in declared_as(staged.desired, names or staged.owners)]
        _require_promotable(state, names, source, to)
        trees = {name: content_of(Version(source, staged, staged.desired.resources[name]), sources) for name in names}
        entries: dict[tuple[str, ...], Any] = {}
        for name in names:
            approval = staged.desired.approvals.get(name)
            if approval and approval.digest == trees[name].digest and approval != before.desired.approvals.get(name):
                entries |= approval_entries(state, name, to, approval)
            entries |= _moved_to_all(state, name, source) if to is None else _copied(state, name, source, to)
        after = _with_pins(state, to, Pins(staged.lock, staged.servers).only(names), names)
        after = _keeping_other_pins(after._replace(desired=desired_after(state, edited_files(state, entries))), state)
        view = as_group_gets(after, to)
        edits = [_edit(Version(to, view, view.desired.resources[name]), trees[name], before) for name in names]
        if refused := [edit for edit in edits if edit.action == "refused"]:
            return Edits(refused, ())
        files = save(state, entries, after.lock, servers=after.servers, group_pins=after.group_pins)
        return Edits(edits, files, warnings=list(_going_back(edits, sources)))


def _refuse_ungated(names: Sequence[str]) -> None:
    for name in names:
        if name.startswith((f"{SETTING}/", "worker/")):
            raise InputError("usage", f"'{name}' has no pin or approval to promote", "Move its keys by hand.")


def _going_back(edits: Sequence[Edit], sources: Sources) -> Iterator[str]:
    for name, new, old in ((edit.name, edit.pin, edit.previous) for edit in edits):
        history = sources.of_pin(new).history if new and old and new.commit != old.commit else None
        if history and new and old and (between := history.between(old, new)) and between.direction == "back":
            yield f"{name} goes back in time, undoing {count(between.total, 'upstream commit')}"


def _keeping_other_pins(after: State, before: State) -> State:
    """A group that followed no `ref` was given the one that it followed, which its pin must then name."""
    group_pins = dict(after.group_pins)
    for group, view, resource in after.versions():
        if group and (pin := view.lock.get(resource.name)) and pin.ref is None and resource.ref == "HEAD":
            group_pins[group] = group_pins[group].with_those_of(Pins({resource.name: pin._replace(ref="HEAD")}))
    after = after._replace(group_pins=group_pins)
    known = {fault.message for fault in before.stale_faults()}
    if faults := [fault for fault in after.stale_faults() if fault.message not in known]:
        remedy = "That group would no longer run what it has pinned. Promote to it first, or take its override out."
        raise InputError.of(fault._replace(remedy=remedy) for fault in faults)
    return after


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
        shared = state.desired.resources.get(name)
        if to and shared and shared.groups and not shared_host(state.desired.groups, [to], shared.groups):
            raise InputError(
                "usage", f"no host of the group {to} gets '{name}'", "Add the group to its `groups` first."
            )
        if to is None and (state.inherits(path) or state.inherits(("overrides", source, *path))):
            remedy = "Its owners move it for every host. To give it to another group, add --to."
            raise InputError("usage", f"'{name}' comes from a base", remedy, state.desired.place_of(name))


def _stage(name: str, group: str) -> str:
    return f"Stage one with `reconcile update {name} --group {group}`."


def _moved_to_all(state: State, name: str, source: str) -> Entries:
    """An override keeps what does not decide the content, such as its `config`."""
    desired, (section, key) = state.desired, entry_path(name)
    override = desired.overrides[source][section][key]
    if name not in desired.resources:
        entry = {field: value for field, value in override.items() if field != "groups"}
        return {
            approval_path(desired, name, source): DELETE,
            ("overrides", source, section, key): DELETE,
            (section, key): entry,
        }
    shared, staged = desired.entry_of(name), _version_in(state, name, source)
    changes = dict.fromkeys(content_keys(section, shared).keys() - staged.keys.keys(), DELETE)
    changes |= {field: value for field, value in staged.keys.items() if value != shared.get(field)}
    entries: dict[tuple[str, ...], Any] = {(section, key, field): value for field, value in changes.items()}
    for group in groups_with_own(desired, name):
        path, own = ("overrides", group, section, key), content_keys(section, desired.overrides[group][section][key])
        version = _version_in(state, name, group)
        if version == staged:  # as an earlier ring has, which would otherwise be left behind by the next update
            entries |= dict.fromkeys([approval_path(desired, name, group), *((*path, field) for field in own)], DELETE)
        else:
            kept = {"ref": _ref_of(state, name, group), **version.keys} if "index" in version.keys else version.keys
            entries |= {(*path, field): kept[field] for field in (changes.keys() & kept.keys()) - own.keys()}
    return entries


class _Content(NamedTuple):
    keys: Mapping[str, Any]
    pins: Pins


def _version_in(state: State, name: str, group: str) -> _Content:
    keys = content_keys(entry_path(name)[0], state.for_groups([group]).desired.entry_of(name))
    return _Content(keys, state.pins.of(group).only([name]))


def _ref_of(state: State, name: str, group: str) -> str:
    desired = state.for_groups([group]).desired
    return desired.source_of(desired.resources[name])[1] or "HEAD"


def _copied(state: State, name: str, source: str, to: str) -> Entries:
    (section, key), overrides = entry_path(name), state.desired.overrides
    override, own = overrides[source][section][key], overrides.get(to, {}).get(section, {}).get(key, {})
    if name in state.desired.resources:
        content = content_keys(section, override)
    else:
        content = {field: value for field, value in override.items() if field != "groups"}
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
