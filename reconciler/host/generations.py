"""A numbered copy of the inventory for each apply that changed what the host is meant to hold."""

import os
import time
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from reconciler.hermes.home import Home
from reconciler.host.inventory import decode_inventory, encode_inventory
from reconciler.model.inventory import Inventory
from reconciler.storage.records import DamagedError, read_record, write_record

VERSION = 1


class Generation(NamedTuple):
    number: int
    time: int  # seconds since the epoch
    inventory: Inventory
    restores: int | None = None  # the generation that a rollback went back to


def generation_numbers(home: Home) -> list[int]:
    folder = home.ours / "generations"
    stems = (name.removesuffix(".json") for name in (os.listdir(folder) if folder.is_dir() else ()))
    return sorted(int(stem) for stem in stems if stem.isascii() and stem.isdigit())


def read_generation(home: Home, number: int) -> Generation | None:
    def decode(data: Mapping[str, Any]) -> Generation:
        return Generation(number, int(data["time"]), decode_inventory(data["inventory"]), data["restores"])

    return read_record(generation_file(home, number), VERSION, decode)


def record_generation(home: Home, inventory: Inventory, restores: int | None = None) -> None:
    """Add one, unless the newest already holds the same. Each rollback gets its own."""
    newest = max(generation_numbers(home), default=0)
    try:
        last = read_generation(home, newest)
    except DamagedError:
        last = None
    if last is None or last.inventory.digest != inventory.digest or restores not in (None, last.restores):
        data = {"time": int(time.time()), "inventory": encode_inventory(inventory), "restores": restores}
        write_record(generation_file(home, newest + 1), VERSION, data)


def generation_file(home: Home, number: int) -> Path:
    return home.ours / "generations" / f"{number:06}.json"
