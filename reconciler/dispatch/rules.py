"""The indexes, tiers and policy under which a dispatch happens."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, Self

from reconciler.hermes.home import Home
from reconciler.host.applied import Applied
from reconciler.host.last_good import last_good_state
from reconciler.model.errors import InputError, did_you_mean
from reconciler.model.lock import Pin
from reconciler.model.spec import Desired, Index
from reconciler.model.urls import source_key

if TYPE_CHECKING:
    from reconciler.sources.registry import Sources


class Rules(NamedTuple):
    home: Home
    desired: Desired
    base: Path  # where an index's relative path starts
    read_state_file: Callable[[str], bytes | None]
    known: bool = True  # False when nothing was applied and no desired state is at hand
    applied: bool = False  # True for those of the host's last apply

    @classmethod
    def last_applied(cls, home: Home, applied: Applied) -> Self:
        return cls(home, applied.desired, applied.base, last_good_state(home.store, applied).folder.read, applied=True)

    @classmethod
    def unknown(cls, home: Home) -> Self:
        return cls(home, Desired.from_data({}), Path(), lambda _: None, known=False)

    def required(self) -> Self:
        if not self.known:
            message = f"nothing was applied to {self.home.root}, and there is no desired state here"
            raise InputError("no_state", message, "Run `reconcile --apply`, or name a state with --state.")
        return self

    def sources(self, *, offline: bool, pins: Iterable[Pin] = ()) -> "Sources":
        from reconciler.sources.registry import Sources

        return Sources(
            self.base,
            offline=offline,
            pins=pins,
            indexes=self.desired.indexes.values(),
            read_state_file=self.read_state_file,
        )

    def allowlisted(self, name: str) -> Index:
        if name not in self.desired.indexes:
            remedy = did_you_mean(name, self.desired.indexes, "Allowlist it under `indexes` first.")
            raise InputError("not_found", f"there is no index '{name}'", remedy)
        return self.desired.indexes[name]

    def searches(self, index: Index) -> bool:
        """A host that may vet nothing has no use for a catalogue. An author, who names a state, still has."""
        if index.url is None or not self.applied:
            return True
        return self.desired.policy.ad_hoc_skills

    def index_at(self, url: str, preferred: str | None = None) -> Index | None:
        """An allowlisted index of that repository."""
        indexes = [i for i in self.desired.indexes.values() if i.url and source_key(i.url) == source_key(url)]
        return min(indexes, key=lambda index: index.name != preferred, default=None)

    def is_sandboxed(self, name: str, url: str | None) -> bool:
        declared = self.desired.skills.get(name)
        return self.desired.tier_of(url).sandbox or (declared is not None and declared.sandbox is not None)
