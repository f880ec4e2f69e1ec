"""`history --diff`: the lines that each generation changed."""

import json
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from reconciler.app.rollback import declared_versions, history_label
from reconciler.hermes.home import Home
from reconciler.host.diffs import admitted_tree, tree_diff
from reconciler.host.generations import read_generation
from reconciler.host.vault import Vault
from reconciler.model.address import Address
from reconciler.model.differences import file_diff
from reconciler.model.inventory import Installed, Inventory
from reconciler.model.tree import File, Tree, short
from reconciler.storage.records import DamagedError
from reconciler.storage.store import Store


class StepDiff(NamedTuple):
    diffs: Mapping[str, Sequence[str]]  # by the name that `history` shows
    unavailable: Sequence[str]  # what cannot be shown, and why


class _GoneError(Exception):
    """One side of a comparison is no longer in the store."""


def history_diffs(numbers: Iterable[int], home_folder: Path | str | None = None) -> dict[int, StepDiff]:
    """Each of these generations against the one before it. It reads only the store."""
    store = Home.locate(home_folder).store
    return {number: _step_diff(store, number) for number in numbers}


def _step_diff(store: Store, number: int) -> StepDiff:
    try:
        before, after = _inventory_of(store, number - 1), _inventory_of(store, number)
    except _GoneError as gone:
        return StepDiff({}, [str(gone)])
    diffs, unavailable = {}, []
    for address in _changed(before, after):
        label = history_label(address)
        try:
            lines = _content_diff(Vault(store), label, before.trees.get(address), after.trees.get(address))
        except _GoneError as gone:
            lines = []
            unavailable.append(f"{label}: {gone}")
        lines += tree_diff(label, admitted_tree(address, before), admitted_tree(address, after))
        lines += _settings_diff(address, before, after)
        if lines:
            diffs[label] = lines
    return StepDiff(diffs, unavailable)


def _inventory_of(store: Store, number: int) -> Inventory:
    if number == 0:
        return Inventory()
    try:
        generation = read_generation(store, number)
    except DamagedError:
        raise _GoneError(f"generation {number} is damaged") from None
    if generation is None:
        raise _GoneError(f"generation {number} has been collected by gc")
    return generation.inventory


def _changed(before: Inventory, after: Inventory) -> list[Address]:
    old, new = declared_versions(before), declared_versions(after)
    return [address for address in sorted(old.keys() | new.keys()) if old.get(address) != new.get(address)]


def _content_diff(vault: Vault, label: str, old: Installed | None, new: Installed | None) -> list[str]:
    if old and new and old.digest == new.digest:
        return []
    return tree_diff(label, _vaulted(vault, old), _vaulted(vault, new))


def _vaulted(vault: Vault, record: Installed | None) -> Tree:
    if record is None:
        return Tree([])
    tree = vault.read(record.digest)
    if tree is None:
        why = "is damaged in the vault" if vault.has(record.digest) else "has been collected by gc, or revoked"
        raise _GoneError(f"the content {short(record.digest)} {why}")
    return tree


def _settings_diff(address: Address, before: Inventory, after: Inventory) -> list[str]:
    """A value, or how a tree is installed. A tree that comes or goes is shown by its files alone."""
    if (address in before.trees) != (address in after.trees):
        return []
    old, new = _settings(address, before), _settings(address, after)
    return [] if old == new else file_diff(history_label(address), old, new)


def _settings(address: Address, inventory: Inventory) -> File | None:
    if tree := inventory.trees.get(address):
        sandbox = tree.sandbox._asdict() if tree.sandbox else None
        settings = {"folder": tree.folder, "sandbox": sandbox, "config": tree.config}
    elif (owned := inventory.values.get(address)) and owned.admission is None:
        settings = {"value": owned.value}
    else:
        return None
    if place := inventory.places.get(address.target):
        settings["agent"], settings["root"] = place
    text = json.dumps(settings, indent=2, sort_keys=True, ensure_ascii=False) + "\n"
    return File(address.name, False, text.encode(errors="backslashreplace"))
