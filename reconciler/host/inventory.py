"""The inventory on disk, kept twice so that one damaged file costs nothing."""

from contextlib import AbstractContextManager
from pathlib import Path

from reconciler.host.generations import generation_numbers, read_generation
from reconciler.host.migrations import inventory_to_format_2
from reconciler.model.inventory import Inventory, check_inventory
from reconciler.storage.formats import Format
from reconciler.storage.locks import locked
from reconciler.storage.records import DamagedError
from reconciler.storage.store import Store

_LOCK_SECONDS = 15


_FORMAT = Format(
    Inventory, migrations=[inventory_to_format_2], required=["trees", "values", "intent"], check=check_inventory
)


def store_lock(store: Store) -> AbstractContextManager[None]:
    """Held by whatever writes a target, the vault or our records."""
    return locked(store.root / "lock", str(store.home), _LOCK_SECONDS)


def spare_file(store: Store) -> Path:
    return store.root / "inventory.spare.json"


def read_inventory(store: Store) -> Inventory:
    return read_inventory_checked(store)[0]


def read_inventory_checked(store: Store) -> tuple[Inventory, bool]:
    """The inventory, and whether it had to be taken from a copy: the spare, or the newest generation."""
    damage = None
    for position, read in enumerate((_read_main, _read_spare, _read_newest_generation)):
        try:
            inventory = read(store)
        except DamagedError as error:
            damage = damage or error
            continue
        if inventory is not None:
            return inventory, position > 0
    if damage:
        raise damage
    return Inventory(), False


def write_inventory(store: Store, inventory: Inventory) -> None:
    _FORMAT.write(store.inventory_file, inventory, spare_file(store))


def _read_main(store: Store) -> Inventory | None:
    return _FORMAT.read(store.inventory_file)


def _read_spare(store: Store) -> Inventory | None:
    return _FORMAT.read(spare_file(store))


def _read_newest_generation(store: Store) -> Inventory | None:
    newest = read_generation(store, max(generation_numbers(store), default=0))
    return newest.inventory if newest else None
