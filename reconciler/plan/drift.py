"""How a host differs from what was last applied to it."""

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from reconciler.model.address import HOME, Address
from reconciler.model.inventory import Installed, Inventory
from reconciler.model.litter import without_litter
from reconciler.model.tree import FileChange, Listing, compare
from reconciler.plan.inputs import Observed
from reconciler.plan.kind import Kind, ValueKind


class Drift(NamedTuple):
    kind: str
    name: str
    state: Literal["edited", "missing"]
    files: tuple[FileChange, ...] = ()
    target: str = HOME

    @property
    def address(self) -> Address:
        return Address(self.target, self.kind, self.name)


def edits_of(installed: Installed, live: Listing) -> tuple[FileChange, ...]:
    return compare(installed.files, without_litter(live, installed.files))


def drift_of(kinds: Iterable[Kind], inventory: Inventory, observed: Observed) -> list[Drift]:
    """What follows a tree that has drifted is not listed beside it."""
    found = list(_of_trees(inventory, observed))
    drifted_trees = {drift.address for drift in found}
    for kind in kinds:
        if isinstance(kind, ValueKind) and kind.shows_drift:
            for drift in _of_values(kind, inventory, observed):
                if Address(drift.target, kind.about.follows or "", drift.name) not in drifted_trees:
                    found.append(drift)
    return found


def _of_trees(inventory: Inventory, observed: Observed) -> Iterator[Drift]:
    for (target, kind, name), installed in sorted(inventory.trees.items()):
        if (target, kind) not in observed.trees:
            continue
        seen = observed.trees[target, kind]
        if installed.folder in seen.unreadable:
            continue
        live = seen.folders.get(installed.folder)
        if not live:
            yield Drift(kind, name, "missing", target=target)
        elif edits := edits_of(installed, live):
            yield Drift(kind, name, "edited", edits, target)


def _of_values(kind: ValueKind, inventory: Inventory, observed: Observed) -> Iterator[Drift]:
    for (target, kind_name), reading in observed.values.items():
        if kind_name != kind.about.name:
            continue
        for name, owned in sorted(inventory.values_on(target, kind_name).items()):
            if not kind.is_intact(owned, reading.values.get(name)):
                edited = name in reading.values and not kind.about.follows
                yield Drift(kind_name, name, "edited" if edited else "missing", target=target)
