"""Editing a desired state. The result is validated first, and then every file is written or none is."""

import os
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from reconciler.desired.bases import with_bases
from reconciler.desired.folders import WorkingFolder
from reconciler.desired.leftovers import clear_leftovers
from reconciler.desired.load import load_desired
from reconciler.desired.lockfile import render_lock
from reconciler.desired.reading import read_own_files
from reconciler.desired.state import State
from reconciler.desired.vendoring import VaultEdit, editing_vault, plan_vault
from reconciler.model.address import MCP_SERVER
from reconciler.model.errors import InputError, Place
from reconciler.model.gated import entry_path, usual_spelling
from reconciler.model.lock import LOCK_FILE, Lock, LockFile, Pins
from reconciler.model.overrides import own_versions
from reconciler.model.server import ServerPins
from reconciler.model.spec import Desired
from reconciler.model.urls import is_path
from reconciler.model.yaml_nodes import Node
from reconciler.storage.files import write_together
from reconciler.storage.locks import locked
from reconciler.storage.yaml_edit import DELETE, edit_yaml
from reconciler.storage.yaml_files import read_yaml

_LOCK_SECONDS = 120

Entries = Mapping[tuple[str, ...], Any]
"""A new value, or DELETE, for the path of each entry or of a key in one."""


@contextmanager
def editing(given: str | Path | None, complete: Callable[[State], State] = with_bases) -> Iterator[State]:
    """The state in a working directory, with other editing commands kept out. `complete` reads its bases."""
    if given and not is_path(os.fspath(given)) and not os.path.exists(given):
        raise InputError(
            "usage", "this command edits files, so it needs a directory", "Clone the state, and name the clone."
        )
    folder = WorkingFolder.locate(given)
    with locked(folder.path, str(folder.path), _LOCK_SECONDS):
        state = complete(read_own_files(folder))
        clear_leftovers(folder.path, state.desired)
        yield state


def deletions(desired: Desired, names: Collection[str]) -> Entries:
    """Of each declaration, its overrides and its approvals."""
    entries = [path for name in names for path in with_overrides(desired, entry_path(name))]
    approvals = [approval_path(desired, name, group) for name in names for group in (None, *desired.overrides)]
    return dict.fromkeys([*entries, *approvals], DELETE)


def with_overrides(desired: Desired, path: tuple[str, ...]) -> list[tuple[str, ...]]:
    return [path, *(("overrides", group, *path) for group in desired.overrides)]


def approval_path(desired: Desired, name: str, group: str | None) -> tuple[str, ...]:
    if group is None:
        return "approvals", desired.approval_key(name)
    keys = desired.overrides.get(group, {}).get("approvals", ())
    return "overrides", group, "approvals", next((key for key in keys if usual_spelling(key) == name), name)


def edited_files(state: State, entries: Entries) -> dict[str, bytes]:
    """The new content of each file that `entries` changes. A base's entry is not ours to delete."""
    by_file: dict[str, dict[tuple[str, ...], Any]] = {}
    for path, value in entries.items():
        entry = path[: 4 if path[0] == "overrides" else 2]
        if value is not DELETE and any(each[:2] == list(path) for each in state.desired.data.get("namesakes", ())):
            message = f"'{path[1]}' is declared more than once, each for its own groups"
            raise InputError("clash", message, "Add this one with a --group that none of those has.")
        if value is not DELETE or _own_place(state, entry):
            by_file.setdefault(_file_for(state, entry), {})[_as_written(state.desired, path)] = value
    return {file: _edited(state.files.get(file, b""), changes, file) for file, changes in by_file.items()}


def _as_written(desired: Desired, path: tuple[str, ...]) -> tuple[str, ...]:
    """A namesake is read as an override, and stands in its file as a plain entry."""
    is_namesake = path[0] == "overrides" and [path[2], path[3], path[1]] in desired.data.get("namesakes", ())
    return path[2:] if is_namesake else path


def _edited(raw: bytes, changes: Entries, file: str) -> bytes:
    """An override goes with its last key."""
    raw = edit_yaml(raw, changes, file)
    deleted = [path for path, value in changes.items() if value is DELETE and path[0] == "overrides"]
    for length in (4, 3, 2) if deleted else ():
        root = read_yaml(raw, file)
        if emptied := {path[:length]: DELETE for path in deleted if root and _is_empty(root.at(path[:length]))}:
            raw = edit_yaml(raw, emptied, file)
    return raw


def _is_empty(node: Node | None) -> bool:
    return node is not None and node.kind == "mapping" and not node.children


def desired_after(state: State, files: Mapping[str, bytes]) -> Desired:
    return load_desired({**state.files, **files}, state.folder.label(), state.desired_of_bases)


def save(
    state: State,
    entries: Entries,
    lock: Lock | None = None,
    also: Mapping[Path, bytes] | None = None,
    *,
    servers: ServerPins | None = None,
    group_pins: Mapping[str, Pins] | None = None,
    repair_vault: bool = False,
    dry_run: bool = False,
) -> list[str]:
    """Write the entries, the lock and any other files, with the vendored copies in step.

    Returns the names of what changed, `also` aside.
    """
    files, others = edited_files(state, entries), also or {}
    edited = {**files, **{str(path): content for path, content in others.items() if _is_yaml_of(state, path)}}
    after = state._replace(
        desired=desired_after(state, edited) if edited else state.desired,
        lock=state.lock if lock is None else lock,
        servers=state.servers if servers is None else servers,
        group_pins=state.group_pins if group_pins is None else group_pins,
    )
    vault = VaultEdit()
    if not state.is_partial:  # which cannot tell what its pins are for
        vault, rendered = plan_vault(state, after, repair=repair_vault), render_lock(_own_pins(after))
        if rendered != render_lock(state.written) or (lock is not None and state.folder.read(LOCK_FILE) is None):
            files[state.folder.label(LOCK_FILE)] = rendered
    changed = {Path(file): content for file, content in files.items() if content != state.files.get(file)}
    if not dry_run:
        with editing_vault(state, after, vault):
            write_together({**vault.files, **changed, **others})
    return [*map(str, changed), *vault.labels(state)]


def _own_pins(state: State) -> LockFile:
    """Without those of the bases, and those of a server or an override that is gone."""
    desired, inherited = state.desired, state.inherited
    servers = {name: pin for name, pin in state.servers.items() if name in desired.of_kind(MCP_SERVER)}
    groups = {
        group: _for_indexed(state.for_groups([group]), pins.only(own_versions(desired, group)))
        for group, pins in state.group_pins.items()
    }
    return LockFile(
        Pins(state.lock, servers).without(inherited.common.names),
        {group: pins.without(inherited.of(group).names) for group, pins in groups.items()},
        state.pins.bases,
    )


def _for_indexed(state: State, pins: Pins) -> Pins:
    return pins.without(
        [name for name, resource in state.desired.resources.items() if name in pins.lock and resource.local]
    )


def _is_yaml_of(state: State, path: Path) -> bool:
    return path.parent == Path(state.folder.label()) and path.suffix in (".yaml", ".yml")


def _own_place(state: State, path: tuple[str, ...]) -> Place | None:
    return None if state.inherits(path) else state.desired.places.get("/".join(path))


def _file_for(state: State, entry: tuple[str, ...]) -> str:
    """Where the entry is; else the file named after its section; else where its section is."""
    if place := _own_place(state, entry):
        return place.file
    named = [state.folder.label(f"{entry[0]}.{ending}") for ending in ("yaml", "yml")]
    if existing := [file for file in named if file in state.files]:
        return existing[0]
    section = _own_place(state, entry[:1])
    return section.file if section else named[0]
