"""Editing a desired state. The result is validated first, and then every file is written or none is."""

import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from reconciler.desired.folders import WorkingFolder
from reconciler.desired.leftovers import clear_leftovers
from reconciler.desired.load import load_desired
from reconciler.desired.lockfile import render_lock
from reconciler.desired.state import State, read_state
from reconciler.desired.vendoring import editing_vault, plan_vault
from reconciler.model.address import MCP_SERVER
from reconciler.model.errors import InputError
from reconciler.model.gated import entry_path
from reconciler.model.inventory import same_value
from reconciler.model.lock import LOCK_FILE, Lock
from reconciler.model.server import ServerPins
from reconciler.model.spec import Desired
from reconciler.model.urls import is_path
from reconciler.storage.files import write_together
from reconciler.storage.locks import locked
from reconciler.storage.yaml_edit import DELETE, edit_yaml

_LOCK_SECONDS = 120

Entries = Mapping[tuple[str, str], Any]
"""A new entry, or DELETE, for each section and name."""


@contextmanager
def editing(given: str | Path | None) -> Iterator[State]:
    """The state in a working directory, with other editing commands kept out."""
    if given and not is_path(os.fspath(given)) and not os.path.exists(given):
        raise InputError(
            "usage", "this command edits files, so it needs a directory", "Clone the state, and name the clone."
        )
    folder = WorkingFolder.locate(given)
    with locked(folder.path, str(folder.path), _LOCK_SECONDS):
        state = read_state(folder)
        clear_leftovers(folder.path, state.desired)
        yield state


def deletions(desired: Desired, names: Iterable[str]) -> Entries:
    """Of each declaration and its approval."""
    return {path: DELETE for name in names for path in (entry_path(name), ("approvals", desired.approval_key(name)))}


def edited_files(state: State, entries: Entries) -> dict[str, bytes]:
    """The new content of each file that `entries` changes."""
    by_file: dict[str, dict[tuple[str, ...], Any]] = {}
    for (section, name), value in entries.items():
        if value is not DELETE or f"{section}/{name}" in state.desired.places:
            by_file.setdefault(_file_for(state, section, name), {})[section, name] = value
    return {file: edit_yaml(state.files.get(file, b""), changes, file) for file, changes in by_file.items()}


def desired_after(state: State, files: Mapping[str, bytes]) -> Desired:
    return load_desired({**state.files, **files}, state.folder.label())


def save(
    state: State,
    entries: Entries,
    lock: Lock | None = None,
    also: Mapping[Path, bytes] | None = None,
    *,
    servers: ServerPins | None = None,
    repair_vault: bool = False,
    dry_run: bool = False,
) -> list[str]:
    """Write the entries, the lock and any other files, with the vendored copies in step.

    Returns the names of what changed, `also` aside.
    """
    files, others = edited_files(state, entries), also or {}
    edited = {**files, **{str(path): content for path, content in others.items() if _is_yaml_of(state, path)}}
    after = state._replace(desired=desired_after(state, edited)) if edited else state
    vault = plan_vault(state, after.desired, state.lock if lock is None else lock, repair=repair_vault)
    declared = after.desired.of_kind(MCP_SERVER)
    servers = {name: pin for name, pin in (state.servers if servers is None else servers).items() if name in declared}
    moves_pins = lock is not None and (lock != state.lock or state.folder.read(LOCK_FILE) is None)
    if moves_pins or not same_value(servers, state.servers):
        files[state.folder.label(LOCK_FILE)] = render_lock(state.lock if lock is None else lock, servers)
    changed = {Path(file): content for file, content in files.items() if content != state.files.get(file)}
    if not dry_run:
        with editing_vault(after, vault):
            write_together({**vault.files, **changed, **others})
    return [*map(str, changed), *vault.labels(state)]


def _is_yaml_of(state: State, path: Path) -> bool:
    return path.parent == Path(state.folder.label()) and path.suffix in (".yaml", ".yml")


def _file_for(state: State, section: str, name: str) -> str:
    """Where the entry is; else the file named after its section; else where its section is."""
    places = state.desired.places
    if place := places.get(f"{section}/{name}"):
        return place.file
    named = [state.folder.label(f"{section}.{ending}") for ending in ("yaml", "yml")]
    existing = [file for file in named if file in state.files]
    return existing[0] if existing else places[section].file if section in places else named[0]
