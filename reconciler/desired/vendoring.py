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
from reconciler.storage.files import read_if_present

if TYPE_CHECKING:
    from reconciler.sources.registry import Sources

_FILES = {
    ATTRIBUTES: HEADER + b" Git must keep these files byte for byte.\n* -text -filter -ident -working-tree-encoding\n",
    f"{VAULT}/.gitignore": HEADER + b" A copy that lacks a file has another digest.\n!*\n.*.reconcile-*\n",
}
_EVERY_PIN_TEXT = HEADER + b" While this file is here, every pin is copied. To stop that, delete the directory.\n"


class VaultEdit(NamedTuple):
    written: Lock = {}
    dropped: tuple[Path, ...] = ()
    files: dict[Path, bytes] = {}  # the vault's own, where they are missing

    def __bool__(self) -> bool:
        return bool(self.written or self.dropped or self.files)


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
    skill, approval = desired.skills.get(name), desired.approvals.get(name)
    if skill is None or skill.local or desired.policy.revokes(name, pin.digest):
        return False
    return pin.verdict != "FAIL" or bool(approval and approval.digest == pin.digest and approval.waive)


def plan_vault(state: State, desired: Desired, lock: Lock, *, repair: bool, every_pin: bool = False) -> VaultEdit:
    """For the state as it will be. Without `repair`, only the pins that this edit moves are read."""
    wanted = pins_to_vendor(state, desired, lock, every_pin=every_pin)
    if not (wanted or every_pin or has_vault(state.folder)):
        return VaultEdit()
    _require_ours(state, desired)
    if repair:
        current = {name for name, pin in wanted.items() if _is_intact(state, name, pin)}
    else:
        before = pins_to_vendor(state, state.desired, state.lock)
        current = {name for name, pin in before.items() if name in wanted and wanted[name].digest == pin.digest}
    fresh = {name: pin for name, pin in wanted.items() if not staleness(desired.skills[name], pin, desired)}
    kept = {Path(state.folder.label(path_of(name))) for name in wanted}
    present = sorted(Path(state.folder.label(VAULT)).glob("[!.]*"))
    own = {**_FILES, EVERY_PIN: _EVERY_PIN_TEXT} if every_pin else _FILES
    files = {Path(state.folder.label(name)): content for name, content in own.items()}
    return VaultEdit(
        written={name: pin for name, pin in fresh.items() if name not in current},
        dropped=tuple(path for path in present if path.is_dir() and path not in kept),
        files={path: content for path, content in files.items() if read_if_present(path) is None},
    )


def _is_intact(state: State, name: str, pin: Pin) -> bool:
    try:
        copy = state.vendored(name)
    except InputError:
        return False
    return copy is not None and copy.digest == pin.digest


def _require_ours(state: State, desired: Desired) -> None:
    """Every directory in it that no pin needs is deleted."""
    path = Path(state.folder.label(VAULT))
    holds_local = any(f"{skill.local}/".lower().startswith(f"{VAULT}/") for skill in desired.skills.values())
    is_free = not os.path.lexists(path) or (path.is_dir() and not any(path.glob("[!.]*")))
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
