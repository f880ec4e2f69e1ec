"""The indexes, tiers and policy under which a dispatch happens."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple, Self

from reconciler.hermes.home import Home
from reconciler.host.applied import Applied, snapshot_file
from reconciler.model.errors import InputError, did_you_mean
from reconciler.model.spec import Desired, Index
from reconciler.model.urls import source_key
from reconciler.storage.files import read_if_present


class Rules(NamedTuple):
    home: Home
    desired: Desired
    base: Path  # where an index's relative path starts
    snapshot: Callable[[Index], bytes | None]
    known: bool = True  # False when nothing was applied and no desired state is at hand

    @classmethod
    def last_applied(cls, home: Home, applied: Applied) -> Self:
        return cls(home, applied.desired, applied.base, lambda i: read_if_present(snapshot_file(home, i.name)))

    @classmethod
    def unknown(cls, home: Home) -> Self:
        return cls(home, Desired.from_data({}), Path(), lambda _: None, known=False)

    def required(self) -> Self:
        if not self.known:
            message = f"nothing was applied to {self.home.root}, and there is no desired state here"
            raise InputError("no_state", message, "Run `reconcile --apply`, or name a state with --state.")
        return self

    def allowlisted(self, name: str) -> Index:
        if name not in self.desired.indexes:
            remedy = did_you_mean(name, self.desired.indexes, "Allowlist it under `indexes` first.")
            raise InputError("not_found", f"there is no index '{name}'", remedy)
        return self.desired.indexes[name]

    def index_at(self, url: str, preferred: str | None = None) -> Index | None:
        """An allowlisted index of that repository."""
        indexes = [i for i in self.desired.indexes.values() if i.url and source_key(i.url) == source_key(url)]
        return min(indexes, key=lambda index: index.name != preferred, default=None)

    def is_sandboxed(self, name: str, url: str | None) -> bool:
        declared = self.desired.skills.get(name)
        return self.desired.tier_of(url).sandbox or (declared is not None and declared.sandbox is not None)
