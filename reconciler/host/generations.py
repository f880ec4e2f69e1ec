"""A numbered copy of the inventory for each apply that changed what the host is meant to hold."""

import os
import time
from pathlib import Path
from typing import NamedTuple

from reconciler.host.migrations import generation_to_format_2
from reconciler.model.inventory import Inventory, check_inventory
from reconciler.storage.formats import Format
from reconciler.storage.records import DamagedError
from reconciler.storage.store import Store


class Generation(NamedTuple):
    number: int
    time: int  # seconds since the epoch
    inventory: Inventory
    restores: int | None = None  # the generation that a rollback went back to


class _StoredGeneration(NamedTuple):
    """Its number is the name of its file."""

    time: int
    inventory: Inventory
    restores: int | None


_FORMAT = Format(
    _StoredGeneration, migrations=[generation_to_format_2], check=lambda stored: check_inventory(stored.inventory)
)


def generation_numbers(store: Store) -> list[int]:
    folder = store.root / "generations"
    stems = (name.removesuffix(".json") for name in (os.listdir(folder) if folder.is_dir() else ()))
    return sorted(int(stem) for stem in stems if stem.isascii() and stem.isdigit())


def read_generation(store: Store, number: int) -> Generation | None:
    stored = _FORMAT.read(generation_file(store, number))
    return Generation(number, **stored._asdict()) if stored else None


def record_generation(store: Store, inventory: Inventory, restores: int | None = None) -> None:
    """Add one, unless the newest already holds the same. Each rollback gets its own."""
    newest = max(generation_numbers(store), default=0)
    try:
        last = read_generation(store, newest)
    except DamagedError:
        last = None
    if last is None or _held_in(last.inventory) != _held_in(inventory) or restores not in (None, last.restores):
        _FORMAT.write(generation_file(store, newest + 1), _StoredGeneration(int(time.time()), inventory, restores))


def _held_in(inventory: Inventory) -> tuple[object, ...]:
    return inventory.digest, inventory.places


def generation_file(store: Store, number: int) -> Path:
    return store.root / "generations" / f"{number:06}.json"
