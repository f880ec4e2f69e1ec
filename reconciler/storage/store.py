"""The store: where a host keeps our records, the vault and the lock, apart from every agent's own files."""

from pathlib import Path
from typing import NamedTuple


class Store(NamedTuple):
    home: Path

    @property
    def root(self) -> Path:
        return self.home / "reconciler"

    @property
    def inventory_file(self) -> Path:
        return self.root / "inventory.json"

    @property
    def injected(self) -> Path:
        """Copies that `inject` made for a harness, by skill. It makes them again when they are gone."""
        return self.root / "injected"
