"""What the planner is given: what is wanted, what was seen on the host, and the operator's overrides."""

from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from reconciler.model.address import Address
from reconciler.model.errors import Fault
from reconciler.model.inventory import Installed, Values
from reconciler.model.spec import Desired
from reconciler.model.tree import Listing
from reconciler.plan.candidates import Candidate, Unavailable
from reconciler.plan.gate import Decision
from reconciler.plan.target import Stranger, Survey, Target


class AdHoc(NamedTuple):
    name: str
    digest: str
    decision: Decision


class Identity(NamedTuple):
    """What the inventory will say that it follows."""

    state_name: str | None
    host: str | None
    revision: str | None


class Wanted(NamedTuple):
    desired: Desired
    identity: Identity
    targets: Mapping[str, Target]  # those of this host, and any other that still holds something of ours
    retired: Collection[str] = ()  # those others
    held: Collection[str] = ()  # targets where only a revocation goes ahead
    trees: Mapping[Address, Candidate | Unavailable] = {}
    kept: Mapping[Address, Candidate] = {}  # installed versions that may have to stay, under today's rules
    values: Mapping[Address, Any] = {}
    vaulted: Mapping[str, Collection[str]] = {}  # the names under which each digest entered the vault
    ad_hoc: tuple[AdHoc, ...] = ()
    platform: str = ""  # as `sys.platform` gives it
    why_unwanted: str = ""  # of an owned tree that `trees` lacks, where the desired state does not say
    errors: tuple[Fault, ...] = ()

    @property
    def records(self) -> dict[Address, Installed]:
        """Each declared tree that could be had, as it would be installed."""
        return {address: tree.record for address, tree in self.trees.items() if isinstance(tree, Candidate)}


class SeenTrees(NamedTuple):
    """The root of one tree kind on one target."""

    root: Path  # with links resolved
    folders: Mapping[str, Listing] = {}  # each owned or wanted directory that is there
    unusable: Mapping[str, str] = {}  # categories that no directory can be renamed into, and what each is
    survey: Survey = Survey()
    unreadable: Mapping[str, Fault] = {}  # those of `folders` that could not be scanned, and why


class Reading(NamedTuple):
    """The live values of one kind on one target."""

    values: Values
    warnings: tuple[str, ...] = ()


class Observed(NamedTuple):
    """By target and kind. What could not be read is left out, and `errors` says why."""

    trees: Mapping[tuple[str, str], SeenTrees]
    values: Mapping[tuple[str, str], Reading]
    errors: tuple[Fault, ...] = ()

    @property
    def strangers(self) -> tuple[Stranger, ...]:
        return tuple(stranger for seen in self.trees.values() for stranger in seen.survey.strangers)

    @property
    def warnings(self) -> tuple[str, ...]:
        of_values = [warning for reading in self.values.values() for warning in reading.warnings]
        return (*of_values, *(warning for seen in self.trees.values() for warning in seen.survey.warnings))


class Overrides(NamedTuple):
    adopt: frozenset[str] = frozenset()
    allow_removals: bool = False
    expect: str | None = None  # the only plan that may be applied

    def adopts(self, address: Address) -> bool:
        return not self.adopt.isdisjoint(spellings_of(address))


def spellings_of(address: Address) -> set[str]:
    """How --adopt can name a resource: [KIND/]NAME[@TARGET]."""
    names = (address.name, f"{address.name}@{address.target}")
    return {*names, *(f"{address.kind}/{name}" for name in names)}
