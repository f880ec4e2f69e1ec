"""Reading an interrupted apply: which of its intended changes reached the host."""

import os
from collections.abc import Iterator, Mapping
from pathlib import Path

from reconciler.host.inventory import read_inventory, write_inventory
from reconciler.host.observe import require_readable
from reconciler.host.rescue import Rescue
from reconciler.host.staging import Staging
from reconciler.host.targets import recorded_targets
from reconciler.kinds.registry import tree_kind, tree_kinds, value_kind, value_kinds
from reconciler.model.address import Address
from reconciler.model.errors import Fault, InputError, disk_fault
from reconciler.model.gated import main_file_of
from reconciler.model.inventory import Installed, Inventory, Owned, by_name
from reconciler.model.litter import matches
from reconciler.plan.inputs import Known
from reconciler.plan.target import Target
from reconciler.storage.files import sweep_temporary_files
from reconciler.storage.folders import scan
from reconciler.storage.store import Store


def current_inventory(store: Store) -> Inventory:
    """For a reader, which takes no lock."""
    return recovered(store, read_inventory(store))


def recovered(store: Store, inventory: Inventory) -> Inventory:
    """The inventory as it would be had the apply stopped cleanly where it did. Writes nothing."""
    intent = inventory.intent
    if intent is None:
        return inventory
    targets, trees = recorded_targets(store, inventory), dict(inventory.trees)
    for address, new in intent.trees.items():
        root = tree_kind(address.kind).root(targets[address.target])
        try:
            require_readable(root, targets[address.target])
        except OSError:
            trees.setdefault(address, new)  # it may be there, and if it is not, the next plan finds it missing
            continue
        if version := _version_on_host(root, trees.get(address), new, intent.inodes.get(address)):
            trees[address] = version
    values = {**inventory.values, **dict(_values_on_host(targets, intent.values))}
    return inventory._replace(trees=trees, values=values, intent=None)


def finish_interrupted(store: Store, stored: Inventory, rescue: Rescue) -> tuple[Inventory, list[Fault]]:
    """Take over what a killed apply achieved, and rescue what it had displaced. Also returns the leftovers."""
    inventory = recovered(store, stored)
    targets = recorded_targets(store, stored).values()
    stagings = [Staging(kind, target, rescue) for target in targets for kind in tree_kinds()]
    failures = [error for staging in stagings for error in staging.rescue_displaced(stored)]
    # Before the staged directories go: the intent's inodes mean something only while they hold them.
    if stored.intent:
        write_inventory(store, inventory)
    failures += [error for staging in stagings for error in staging.clear()]
    ours = [store.root / name for name in ("", "vault", "generations", "snapshots", "heads")]
    for directory in {*ours, *(each for target in targets for each in _written_directories(target))}:
        sweep_temporary_files(directory)
    return inventory, [disk_fault(error) for error in failures]


def _written_directories(target: Target) -> Iterator[Path]:
    yield from (target.root, target.skills)
    for kind in value_kinds():
        if kind.about.is_for(target):
            yield from kind.directories(target)


def _version_on_host(root: Path, old: Installed | None, new: Installed, inode: int | None) -> Installed | None:
    path = root / new.folder
    if not os.path.lexists(path):
        return old
    if os.lstat(path).st_ino == inode or matches(scan(path), new.files):
        left_behind = old and old.folder != new.folder and (root / old.folder / main_file_of(old.name)).exists()
        return old if left_behind else new
    if old and not os.path.lexists(root / old.folder):
        return old._replace(folder=new.folder)  # moved, and not yet swapped
    return old


def _values_on_host(
    targets: Mapping[str, Target], intended: Mapping[Address, Owned]
) -> Iterator[tuple[Address, Owned]]:
    for target, kind_name in sorted({(address.target, address.kind) for address in intended}):
        kind, values = value_kind(kind_name), by_name(intended, target, kind_name)
        try:
            live = kind.read(targets[target], Known({name: owned.value for name, owned in values.items()})).values
        except (InputError, OSError):
            continue  # the next plan says that it cannot be read
        for name, owned in values.items():
            if kind.is_intact(owned.value, live.get(name)):
                yield Address(target, kind_name, name), owned
