"""Which pins an `update` moves: the shared ones, or those of one group."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from reconciler.app.asking import names_matching, resources_matching
from reconciler.app.base_pins import bases_meant
from reconciler.app.edits import Edit
from reconciler.app.versions import as_group_gets, matching_any_version, with_every_resource
from reconciler.desired.edit import Entries
from reconciler.desired.state import State
from reconciler.model.address import MCP_SERVER
from reconciler.model.errors import InputError
from reconciler.model.gated import GATED, entry_path
from reconciler.model.groups import shared_host
from reconciler.model.overrides import groups_with_own
from reconciler.model.spec import Resource


class Choice(NamedTuple):
    resources: Mapping[str | None, tuple[State, Sequence[Resource]]]  # by group, with the state as it gets it
    by_name: bool  # and not by a pattern, so that one which cannot be had is an error
    warnings: Sequence[str] = ()


def choose(state: State, words: Sequence[str], group: str | None) -> Choice:
    names = [word for word in words if group or not bases_meant(state.desired, [word])]
    if words and not names:
        return Choice({}, by_name=True)
    view = as_group_gets(state, group)
    desired = view.desired if group else with_every_resource(state)
    for named in (desired.resources[name] for name in names if name in desired.resources):
        if problem := _why_it_stays(state, named, group):
            raise InputError("usage", *problem)
    matching = [
        each
        for each in (resources_matching(desired, names) if group else matching_any_version(state, names))
        if not _why_it_stays(state, each, group)
    ]
    by_name = bool(names) and all(name in desired.resources for name in names)
    if group:
        return Choice({group: (view, matching)}, by_name)
    return _shared(state, [resource.name for resource in matching], by_name, names)


def _shared(state: State, names: Sequence[str], by_name: bool, words: Sequence[str]) -> Choice:
    """A group's own pin stays, unless there is no shared one for it to be ahead of or behind."""
    shared = state.desired.resources
    resources = {}
    for group, view in state.scopes().items():
        meant = {name for word in words for name in names_matching(view.desired, word)} if words else set(names)
        moved = (name for name in names if name in meant and _is_moved_with_all(state, view, group, name))
        chosen = [view.desired.resources[name] for name in moved]
        if chosen or group is None:
            resources[group] = view, chosen
    warnings = [
        f"the group {group} keeps its own version of {name}; to move that, add --group {group}"
        for name in names
        if name in shared
        for group in groups_with_own(state.desired, name)
    ]
    return Choice(resources, by_name, warnings)


def _is_moved_with_all(state: State, view: State, group: str | None, name: str) -> bool:
    if group is None:
        return name in state.desired.resources
    return name in view.owners and name not in state.desired.resources and name not in state.inherited.of(group).names


def _why_it_stays(state: State, resource: Resource, group: str | None) -> tuple[str, str] | None:
    name = resource.name
    if not resource.index_name and resource.kind != MCP_SERVER:
        return f"'{name}' is a local {GATED[resource.kind].noun}, and has no pin", "Edit it in the desired state."
    if name in state.inherited.of(group).names:
        return f"a base pins '{name}'", "Move the base with `reconcile update 'base/*'`."
    if group and resource.groups and not shared_host(state.desired.groups, [group], resource.groups):
        return f"no host of the group {group} gets '{name}'", "Add the group to its `groups` first."
    return None


def staging_entries(state: State, group: str, edits: Sequence[Edit]) -> Entries:
    """An override that repeats the index, or a server's tools, gives the group a version of its own."""
    view, entries = state.for_groups([group]), dict[tuple[str, ...], Any]()
    for edit in edits:
        if edit.action in ("pinned", "updated") and edit.name not in view.owners:
            entry = view.desired.entry_of(edit.name)
            key = "index" if "index" in entry else "tools"
            entries["overrides", group, *entry_path(edit.name), key] = entry[key]
    return entries
