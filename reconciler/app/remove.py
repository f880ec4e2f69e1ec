"""`remove`: take resources out of the desired state, with their pins and approvals."""

from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from shlex import quote

from reconciler.app.asking import names_matching, not_declared, resources_matching
from reconciler.app.edits import Edit, Edits
from reconciler.app.versions import as_group_gets, matching_any_version, versions_of
from reconciler.desired.edit import approval_path, deletions, desired_after, edited_files, editing, save, with_overrides
from reconciler.desired.state import State
from reconciler.hermes.home import Home
from reconciler.host.ad_hoc import read_ad_hoc, read_awaiting
from reconciler.model.address import SETTING
from reconciler.model.errors import Fault, InputError, ReconcilerError
from reconciler.model.gated import entry_path
from reconciler.model.overrides import skill_lists
from reconciler.model.spec import Desired
from reconciler.storage.yaml_edit import DELETE


def remove(state_folder: str | Path | None, names: Sequence[str], *, group: str | None = None) -> Edits:
    """`names` may be patterns. A local directory or file stays. What an interrupted run left goes too."""
    try:
        return _remove(state_folder, names, group)
    except InputError as error:
        raise type(error).of(_pointing_to_vet(fault, names) for fault in error.faults) from error


def _pointing_to_vet(fault: Fault, names: Sequence[str]) -> Fault:
    """An ad hoc skill is in no desired state."""
    if fault.code != "no_state":
        names = [name for name in names if fault.message == not_declared(name, ()).message]
    try:
        store = Home.locate().store
        ad_hoc = [name for name in names if name in read_ad_hoc(store) | read_awaiting(store)]
    except (ReconcilerError, OSError):
        return fault
    if not ad_hoc:
        return fault
    pointer = f"'{ad_hoc[0]}' is ad hoc on this host: reconcile vet --remove {quote(ad_hoc[0])}"
    return fault._replace(remedy=f"{fault.remedy} {pointer}" if fault.code == "no_state" else pointer)


def _remove(state_folder: str | Path | None, names: Sequence[str], group: str | None) -> Edits:
    with editing(state_folder) as state:
        if group is not None:
            return _remove_overrides(state, names, group)
        desired = state.desired
        settings = [name for name in desired.data.get("settings", ()) if f"{SETTING}/{name}" in names]
        recorded = [name for name in names if name in state.lock or name in desired.approvals]
        others = [name for name in names if name not in (*recorded, *(f"{SETTING}/{each}" for each in settings))]
        matched = [each.name for each in matching_any_version(state, others)] if others else []
        gone = list(dict.fromkeys([*recorded, *matched]))
        paths = [*map(entry_path, gone), *(("settings", name) for name in settings)]
        if faults := [*_inherited(state, paths), *_of_other_indexes(state, names, gone), *_uses(desired, gone)]:
            raise InputError.of(faults)
        of_settings = {path: DELETE for name in settings for path in with_overrides(desired, ("settings", name))}
        entries = {**deletions(desired, gone), **of_settings}
        files = save(state, entries, {name: pin for name, pin in state.lock.items() if name not in gone})
        gone += [f"{SETTING}/{name}" for name in settings]
        return Edits([Edit(name, "removed", previous=state.lock.get(name)) for name in gone], files)


def _remove_overrides(state: State, names: Sequence[str], group: str) -> Edits:
    """The group then gets what other hosts get."""
    view, desired = as_group_gets(state, group), state.desired
    ungated = {
        f"{section[:-1]}/{key}": (section, key)
        for section in ("settings", "workers")
        for key in view.desired.data.get(section, ())
    }
    words = [name for name in names if name not in ungated]
    entries = {name: ungated[name] for name in names if name in ungated}
    entries |= {each.name: entry_path(each.name) for each in (resources_matching(view.desired, words) if words else ())}
    paths = {name: ("overrides", group, *entry) for name, entry in entries.items()}
    paths = {name: path for name, path in paths.items() if "/".join(path) in desired.places}
    if not paths:
        raise InputError("not_found", f"the group {group} does not override that", "Leave --group out.")
    if faults := [*_inherited(state, paths.values()), *_shared_with_others(desired, paths.values())]:
        raise InputError.of(faults)
    deleted = dict.fromkeys([*paths.values(), *(approval_path(desired, name, group) for name in paths)], DELETE)
    # The last of some namesakes is a plain entry again, and keeps its pin.
    pins, plain = (
        state.pins.common,
        desired_after(state, edited_files(state, deleted)).resources.keys() - desired.resources.keys(),
    )
    for own in (own for other, own in state.group_pins.items() if other != group):
        pins = pins.with_those_of(own.only(plain))
    edits = [Edit(name, "removed", previous=view.lock.get(name), group=group) for name in paths]
    return Edits(edits, save(state, deleted, pins.lock, servers=pins.servers))


def _shared_with_others(desired: Desired, paths: Collection[tuple[str, ...]]) -> Iterator[Fault]:
    for _, group, section, name in paths:
        groups = desired.overrides[group][section][name].get("groups", ())
        if [section, name, group] in desired.data.get("namesakes", ()) and len(groups) > 1:
            message = f"that entry of '{name}' is for {', '.join(groups)}"
            place = desired.places.get(f"overrides/{group}/{section}/{name}")
            yield Fault("usage", message, f"Take {group} out of its `groups`, and run `reconcile lock`.", place)


def _of_other_indexes(state: State, words: Sequence[str], gone: Collection[str]) -> Iterator[Fault]:
    """INDEX/PATTERN must not take a namesake from another index along."""
    for group, view, resource in versions_of(state, gone) if words else ():
        is_namesake = group and resource.name not in state.desired.resources
        if is_namesake and not any(resource.name in (word, *names_matching(view.desired, word)) for word in words):
            message = f"the group {group} has a '{resource.name}' from another source"
            yield Fault("usage", message, "Say whose is meant with --group, or name it alone to take all out.")


def _inherited(state: State, paths: Collection[tuple[str, ...]]) -> Iterator[Fault]:
    for path in filter(state.inherits, paths):
        remedy = "Ask its owners to take it out, or revoke it here."
        yield Fault("reference", f"'{path[-1]}' comes from a base", remedy, state.desired.places.get("/".join(path)))


def _uses(desired: Desired, gone: Collection[str]) -> Iterator[Fault]:
    for path, skills in skill_lists(desired).items():
        section, key = path[-2:]
        noun, place = section.removesuffix("s").replace("_", " "), desired.places.get("/".join((*path, "skills")))
        if f"{section.removesuffix('s')}/{key}" not in gone:
            for name in (name for name in skills if name in gone):
                remedy = f"Take it out of the {noun}'s `skills` first."
                yield Fault("reference", f"{noun} '{key}' uses '{name}'", remedy, place)
