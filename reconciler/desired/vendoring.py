"""Keeping the state's `vault/` in step with its lock."""

import os
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from reconciler.desired.directories import Replacement, discard, placed
from reconciler.desired.lockfile import staleness
from reconciler.desired.state import State, Version
from reconciler.desired.vendored import ATTRIBUTES, EVERY_PIN, HEADER, VAULT, as_stored, has_vault, path_of
from reconciler.model.errors import InputError, Place
from reconciler.model.lock import DEFAULT_SOURCE, Lock, Pin
from reconciler.model.progress import tracked
from reconciler.model.spec import Desired
from reconciler.model.tree import Tree

if TYPE_CHECKING:
    from reconciler.sources.registry import Sources

_FILES = {
    ATTRIBUTES: HEADER + b" Git must keep these files byte for byte.\n* -text -filter -ident -working-tree-encoding\n",
    f"{VAULT}/.gitignore": HEADER + b" A copy that lacks a file has another digest.\n!*\n.*.reconcile-*\n",
}
_EVERY_PIN_TEXT = HEADER + b" While this file is here, every pin is copied. To stop that, delete the directory.\n"
_MOST_LABELS = 3


class VaultEdit(NamedTuple):
    written: Mapping[str, Version] = {}  # by the path of the copy
    dropped: tuple[Path, ...] = ()
    files: dict[Path, bytes] = {}  # the vault's own, where they are missing

    def labels(self, state: State) -> list[str]:
        """Each copy that changes, or just the directory when they are many."""
        copies = [*map(state.folder.label, self.written), *map(str, self.dropped)]
        return [state.folder.label(VAULT)] if self.files or len(copies) > _MOST_LABELS else copies


def pins_to_vendor(state: State, lock: Lock, *, every_pin: bool = False) -> dict[str, Pin]:
    """Nothing that no host would install is copied: what is revoked, or FAILs with no waiver."""
    every_pin = every_pin or (has_vault(state.folder) and state.folder.read(EVERY_PIN) is not None)
    pins = {name: pin for name, pin in lock.items() if every_pin or pin.type != DEFAULT_SOURCE}
    pins = {name: pin for name, pin in pins.items() if _may_be_installed(name, pin, state.desired)}
    if every_pin or not pins:
        return pins
    with state.sources(offline=True) as sources:
        return {name: pin for name, pin in pins.items() if sources.of_pin(pin).history is None}


def copies_wanted(state: State, *, every_pin: bool = False) -> dict[str, Version]:
    """By path."""
    return {
        path_of(name, group): Version(group, view, view.desired.resources[name])
        for group, view in state.scopes().items()
        for name in pins_to_vendor(view, view.lock, every_pin=every_pin)
        if view.owners.get(name) == group
    }


def _may_be_installed(name: str, pin: Pin, desired: Desired) -> bool:
    resource, approval = desired.resources.get(name), desired.approvals.get(name)
    if resource is None or resource.local or desired.policy.revokes(name, pin.digest):
        return False
    return pin.verdict != "FAIL" or bool(approval and approval.digest == pin.digest and approval.waive)


def plan_vault(state: State, after: State, *, repair: bool, every_pin: bool = False) -> VaultEdit:
    """For the state as it will be. Without `repair`, only the pins that this edit moves are read."""
    wanted = copies_wanted(after, every_pin=every_pin)
    if not (wanted or every_pin or has_vault(state.folder)):
        return VaultEdit()
    _require_ours(after)
    before = copies_wanted(state)

    def is_needed(path: str, version: Version) -> bool:
        if staleness(version.resource, _pin_of(version), version.state.desired):
            return False  # its URL may not be allowed
        if repair or state.pins.bases != state.written.bases:
            return _intact_copy(version, _pin_of(version)) is None
        return path not in before or _pin_of(before[path]).digest != _pin_of(version).digest

    return VaultEdit(
        written={path: version for path, version in wanted.items() if is_needed(path, version)},
        dropped=_unneeded(state, wanted),
        files=_missing_files(state, every_pin=every_pin),
    )


def _pin_of(version: Version) -> Pin:
    return version.state.lock[version.resource.name]


def _unneeded(state: State, wanted: Collection[str]) -> tuple[Path, ...]:
    """Only the copies of pins. Whatever else a person has put there stays."""
    pinned = {path_of(name, group) for group in (None, *state.group_pins) for name in state.pins.of(group).lock}
    return tuple(filter(Path.is_dir, (Path(state.folder.label(path)) for path in sorted(pinned - set(wanted)))))


def _missing_files(state: State, *, every_pin: bool) -> dict[Path, bytes]:
    own = {**_FILES, EVERY_PIN: _EVERY_PIN_TEXT} if every_pin else _FILES
    return {Path(state.folder.label(name)): text for name, text in own.items() if state.folder.read(name) is None}


def _intact_copy(version: Version, pin: Pin) -> Tree | None:
    try:
        copy = version.state.vendored(version.resource.name)
    except InputError:
        return None
    return copy if copy and copy.digest == pin.digest else None


def _require_ours(state: State) -> None:
    path = Path(state.folder.label(VAULT))
    holds_local = any(f"{resource.local}/".lower().startswith(f"{VAULT}/") for _, _, resource in state.versions())
    is_free = not os.path.lexists(path) or (path.is_dir() and set(os.listdir(path)) <= {".gitkeep", ".DS_Store"})
    if holds_local or path.is_symlink() or not (is_free or has_vault(state.folder)):
        message = "vendored skills go here, and it holds something else"
        raise InputError("clash", message, "Move that to a directory of another name.", Place(str(path)))


@contextmanager
def editing_vault(state: State, after: State, edit: VaultEdit) -> Iterator[None]:
    """The body writes `edit.files` with the other files. Should it fail, the copies are put back as they were."""
    if not edit.written:
        yield
    else:
        with after.sources() as sources, placed(_copies(state, edit.written, sources)):
            yield
    for path in edit.dropped:
        discard(path)


def _copies(state: State, versions: Mapping[str, Version], sources: "Sources") -> Iterator[tuple[Path, Replacement]]:
    """A version that is promoted comes from its group's copy, since its source may no longer have it."""
    sources.fetch(map(_pin_of, versions.values()))
    staged = [version for version in state.versions() if version.group]
    for path in tracked(versions, "Vendoring", lambda path: versions[path].resource.name):
        name, pin = versions[path].resource.name, _pin_of(versions[path])
        copies = (_intact_copy(version, pin) for version in staged if version.resource.name == name)
        tree = next(filter(None, copies), None) or sources.checked_tree_of(name, pin)
        yield Path(state.folder.label(path)), Replacement(as_stored(tree))
