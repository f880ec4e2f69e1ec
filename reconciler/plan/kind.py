"""What the engine asks of a kind of resource. There are two shapes: trees and values."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from reconciler.model.address import Address
from reconciler.model.inventory import Installed, Inventory, Values, by_name, same_value
from reconciler.model.spec import Desired, Skill
from reconciler.model.tree import Tree
from reconciler.model.trust import TrustChange
from reconciler.plan.candidates import Candidate, Examined
from reconciler.plan.changes import Action, Hold, ValueChange
from reconciler.plan.inputs import Overrides, Reading, Wanted
from reconciler.plan.target import Rescuer, Survey, SurveyRequest, Target

TrustChanges = Callable[[Desired, Desired], Iterable[TrustChange]]


class About(NamedTuple):
    name: str  # in addresses, JSON and metrics
    heading: str  # in a plan
    section: str | None = None  # of the desired state; None when it is derived from other sections
    agents: Collection[str] | None = None  # that take it; None for all
    follows: str | None = None  # what it serves; it is written before that and removed after it
    one_for_each: bool = False  # tree that it follows, and by that tree's name
    noun: tuple[str, str] | None = None  # one and many; a report then only counts it beside what it follows
    needs_restart: bool = False

    def is_for(self, target: Target) -> bool:
        return self.agents is None or target.agent.name in self.agents


class TreeKind(NamedTuple):
    """Files that are pinned, audited, vaulted and swapped. The engine does all of that."""

    about: About
    declared: Callable[[Desired], Mapping[str, Skill]]
    root: Callable[[Target], Path]
    candidate: Callable[[Skill, Examined, Desired, Target], Candidate]
    """As it is declared. Raises an `InputError` for a wrong declaration."""
    candidate_again: Callable[[Installed, Examined, Desired, Target], Candidate]
    """A version that was installed before, under today's rules."""
    project: Callable[[Installed, Tree, Target], Tree]
    """What is installed for a tree."""
    survey: Callable[[Target, SurveyRequest], Survey]
    trust_changes: TrustChanges


class Scene(NamedTuple):
    """All that one value kind may weigh on one target."""

    kind: str
    target: Target
    live: Values
    wanted: Wanted
    before: Inventory
    after: Inventory  # as the trees and the earlier kinds of the registry leave it
    overrides: Overrides
    spared: Collection[Address]  # whose removal the guard holds

    @property
    def declared(self) -> Values:
        return by_name(self.wanted.values, self.target.name, self.kind)

    @property
    def owned(self) -> Values:
        return self.before.values_on(self.target.name, self.kind)

    def address(self, name: str) -> Address:
        return Address(self.target.name, self.kind, name)

    def change(self, name: str, action: Action, reason: str = "", before: Any = None, after: Any = None) -> ValueChange:
        return ValueChange(self.kind, name, action, reason, before, after, target=self.target.name)


class Decided(NamedTuple):
    changes: Sequence[ValueChange]
    owned: Values  # afterwards
    held: Sequence[Hold] = ()
    upkeep: Sequence[ValueChange] = ()
    warnings: Sequence[str] = ()


class Declaration(NamedTuple):
    value: Any
    groups: Collection[str]
    targets: Collection[str]


class ValueKind(NamedTuple):
    """Data at a key of a file that others write too."""

    about: About
    read: Callable[[Target, Values], Reading]
    """The live values, given those that we own. Raises an `InputError` when they cannot be read."""
    plan: Callable[[Scene], Decided]
    """Pure. `plan/values.py` has the ownership table."""
    write: Callable[[Target, Sequence[ValueChange], Values, Rescuer], None]
    """Make the changes, given the values as we owned them before."""
    declared: Callable[[Desired], Mapping[str, Declaration]] = lambda _: {}
    is_intact: Callable[[Any, Any], bool] = same_value
    """Whether an owned value is what a live one says, or None for one that is absent."""
    shows_drift: bool = True
    summary: Callable[[Any], str] = lambda _: ""  # of an owned value, in `status`
    describe: Callable[[ValueChange], str] = lambda _: ""
    trust_changes: TrustChanges = lambda _before, _after: ()


Kind = TreeKind | ValueKind
