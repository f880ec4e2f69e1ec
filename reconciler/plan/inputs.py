"""What the planner is given: what is wanted, what was seen on the host, and the operator's overrides."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from reconciler.model.address import SKILL, Address
from reconciler.model.errors import Fault
from reconciler.model.inventory import Installed, Values
from reconciler.model.spec import Desired, OnUnmanaged
from reconciler.model.tree import Listing
from reconciler.plan.candidates import Candidate, GatedValue, Unavailable
from reconciler.plan.changes import Hold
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
    gated: Mapping[Address, GatedValue] = {}  # the values that meet the gate, whatever it decided
    unmanaged: OnUnmanaged = "report"
    vaulted: Mapping[str, Collection[str]] = {}  # the names under which each digest entered the vault
    ad_hoc: tuple[AdHoc, ...] = ()
    platform: str = ""  # as `sys.platform` gives it
    why_unwanted: str = ""  # of what we own and no longer want, where the desired state does not say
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


class Obstacle(NamedTuple):
    """Why a value cannot be written as the target is now."""

    reason: str
    remedy: str


class Known(NamedTuple):
    """The values of one kind that a target is asked about."""

    owned: Values = {}
    wanted: Values = {}

    @property
    def values(self) -> Values:
        """Those that we own come first, and as we own them."""
        return {**self.owned, **{name: value for name, value in self.wanted.items() if name not in self.owned}}


class Reading(NamedTuple):
    """The live values of one kind on one target."""

    values: Values
    warnings: tuple[str, ...] = ()
    strangers: tuple[Stranger, ...] = ()  # one that can be moved has its value in `values`
    overriding: Mapping[str, str] = {}  # in words, what an administrator puts in the place of a value
    users: Mapping[str, Sequence[str]] = {}  # what names each value, and would miss it
    obstacles: Mapping[str, Obstacle] = {}


class Observed(NamedTuple):
    """By target and kind. What could not be read is left out, and `errors` says why."""

    trees: Mapping[tuple[str, str], SeenTrees]
    values: Mapping[tuple[str, str], Reading]
    errors: tuple[Fault, ...] = ()
    strangers: tuple[Stranger, ...] = ()
    revoked: Mapping[Stranger, tuple[Hold, ...]] = {}  # the strangers that are revoked, once that is looked into

    @property
    def unmanaged_skills(self) -> tuple[Stranger, ...]:
        return tuple(stranger for stranger in self.strangers if stranger.kind == SKILL)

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

    def adopting(self, addresses: Iterable[Address]) -> "Overrides":
        return self._replace(adopt=self.adopt | {f"{at.kind}/{at.name}@{at.target}" for at in addresses})


def spellings_of(address: Address) -> set[str]:
    """How --adopt can name a resource: [KIND/]NAME[@TARGET]."""
    names = (address.name, f"{address.name}@{address.target}")
    return {*names, *(f"{address.kind}/{name}" for name in names)}
