"""Keeping the state's `vault/` in step with its lock."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from reconciler.desired.directories import Replacement, discard, placed
from reconciler.desired.lockfile import staleness
from reconciler.desired.state import State
from reconciler.desired.vendored import ATTRIBUTES, EVERY_PIN, HEADER, VAULT, as_stored, has_vault, path_of
from reconciler.model.errors import InputError, Place
from reconciler.model.lock import DEFAULT_SOURCE, Lock, Pin
from reconciler.model.progress import tracked
from reconciler.model.spec import Desired

if TYPE_CHECKING:
    from reconciler.sources.registry import Sources

_FILES = {
    ATTRIBUTES: HEADER + b" Git must keep these files byte for byte.\n* -text -filter -ident -working-tree-encoding\n",
    f"{VAULT}/.gitignore": HEADER + b" A copy that lacks a file has another digest.\n!*\n.*.reconcile-*\n",
}
_EVERY_PIN_TEXT = HEADER + b" While this file is here, every pin is copied. To stop that, delete the directory.\n"
_MOST_LABELS = 3


class VaultEdit(NamedTuple):
    written: Lock = {}
    dropped: tuple[Path, ...] = ()
    files: dict[Path, bytes] = {}  # the vault's own, where they are missing

    def labels(self, state: State) -> list[str]:
        """Each copy that changes, or just the directory when they are many."""
        copies = [*(state.folder.label(path_of(name)) for name in self.written), *map(str, self.dropped)]
        return [state.folder.label(VAULT)] if self.files or len(copies) > _MOST_LABELS else copies


def pins_to_vendor(state: State, desired: Desired, lock: Lock, *, every_pin: bool = False) -> dict[str, Pin]:
    """Nothing that no host would install is copied: what is revoked, or FAILs with no waiver."""
    every_pin = every_pin or (has_vault(state.folder) and state.folder.read(EVERY_PIN) is not None)
    pins = {name: pin for name, pin in lock.items() if every_pin or pin.type != DEFAULT_SOURCE}
    pins = {name: pin for name, pin in pins.items() if _may_be_installed(name, pin, desired)}
    if every_pin or not pins:
        return pins
    with state._replace(desired=desired).sources(offline=True) as sources:
        return {name: pin for name, pin in pins.items() if sources.of_pin(pin).history is None}


def _may_be_installed(name: str, pin: Pin, desired: Desired) -> bool:
    resource, approval = desired.resources.get(name), desired.approvals.get(name)
    if resource is None or resource.local or desired.policy.revokes(name, pin.digest):
        return False
    return pin.verdict != "FAIL" or bool(approval and approval.digest == pin.digest and approval.waive)


def plan_vault(state: State, desired: Desired, lock: Lock, *, repair: bool, every_pin: bool = False) -> VaultEdit:
    """For the state as it will be. Without `repair`, only the pins that this edit moves are read."""
    wanted = pins_to_vendor(state, desired, lock, every_pin=every_pin)
    if not (wanted or every_pin or has_vault(state.folder)):
        return VaultEdit()
    _require_ours(state, desired)
    before = pins_to_vendor(state, state.desired, state.lock)

    def is_needed(name: str, pin: Pin) -> bool:
        if staleness(desired.resources[name], pin, desired):
            return False  # its URL may not be allowed
        if repair:
            return not _is_intact(state, name, pin)
        return name not in before or before[name].digest != pin.digest

    return VaultEdit(
        written={name: pin for name, pin in wanted.items() if is_needed(name, pin)},
        dropped=_unneeded(state, wanted),
        files=_missing_files(state, every_pin=every_pin),
    )


def _unneeded(state: State, wanted: Lock) -> tuple[Path, ...]:
    """Only the copies of pins. Whatever else a person has put there stays."""
    paths = sorted(set(map(path_of, state.lock)) - set(map(path_of, wanted)))
    return tuple(filter(Path.is_dir, (Path(state.folder.label(path)) for path in paths)))


def _missing_files(state: State, *, every_pin: bool) -> dict[Path, bytes]:
    own = {**_FILES, EVERY_PIN: _EVERY_PIN_TEXT} if every_pin else _FILES
    return {Path(state.folder.label(name)): text for name, text in own.items() if state.folder.read(name) is None}


def _is_intact(state: State, name: str, pin: Pin) -> bool:
    try:
        copy = state.vendored(name)
    except InputError:
        return False
    return copy is not None and copy.digest == pin.digest


def _require_ours(state: State, desired: Desired) -> None:
    path = Path(state.folder.label(VAULT))
    holds_local = any(f"{resource.local}/".lower().startswith(f"{VAULT}/") for resource in desired.resources.values())
    is_free = not os.path.lexists(path) or (path.is_dir() and set(os.listdir(path)) <= {".gitkeep", ".DS_Store"})
    if holds_local or path.is_symlink() or not (is_free or has_vault(state.folder)):
        message = "vendored skills go here, and it holds something else"
        raise InputError("clash", message, "Move that to a directory of another name.", Place(str(path)))


@contextmanager
def editing_vault(state: State, edit: VaultEdit) -> Iterator[None]:
    """The body writes `edit.files` with the other files. Should it fail, the copies are put back as they were."""
    if not edit.written:
        yield
    else:
        with state.sources() as sources, placed(_copies(state, edit.written, sources)):
            yield
    for path in edit.dropped:
        discard(path)


def _copies(state: State, pins: Lock, sources: "Sources") -> Iterator[tuple[Path, Replacement]]:
    sources.fetch(pins.values())
    for name in tracked(pins, "Vendoring", str):
        tree = sources.checked_tree_of(name, pins[name])
        yield Path(state.folder.label(path_of(name))), Replacement(as_stored(tree))
