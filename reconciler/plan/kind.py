"""What the engine asks of a kind of resource. There are two shapes: trees and values."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from reconciler.model.address import Address
from reconciler.model.gated import entry_path
from reconciler.model.inventory import Installed, Inventory, Values, by_name, same_value
from reconciler.model.server import ServerPin
from reconciler.model.spec import Desired, Resource
from reconciler.model.tree import Tree
from reconciler.model.trust import TrustChange
from reconciler.plan.candidates import Candidate, Examined
from reconciler.plan.changes import Action, Hold, ValueChange
from reconciler.plan.inputs import Known, Obstacle, Overrides, Reading, Wanted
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
    guards: bool = False  # what it follows, which must not arrive without it

    def is_for(self, target: Target) -> bool:
        return self.agents is None or target.agent.name in self.agents


class TreeKind(NamedTuple):
    """Files that are pinned, audited, vaulted and swapped. The engine does all of that."""

    about: About
    root: Callable[[Target], Path]
    candidate: Callable[[Resource, Examined, Desired, Target], Candidate]
    """As it is declared. Raises an `InputError` for a wrong declaration."""
    candidate_again: Callable[[Installed, Examined, Desired, Target], Candidate]
    """A version that was installed before, under today's rules."""
    project: Callable[[Installed, Tree, Target], Tree]
    """What is installed for a tree."""
    survey: Callable[[Target, SurveyRequest], Survey]
    trust_changes: TrustChanges
    has_agents_rules: bool = False
    """Whether the agent's rules for names and its installers apply. Without them, any namesake is a conflict."""


class Scene(NamedTuple):
    """All that one value kind may weigh on one target."""

    kind: str
    target: Target
    live: Values
    wanted: Wanted
    before: Inventory
    after: Inventory  # as the trees and the earlier kinds of the registry leave it
    overrides: Overrides
    spared: Collection[Address]  # whose removal the guard or the gate holds
    overriding: Mapping[str, str] = {}
    users: Mapping[str, Sequence[str]] = {}
    obstacles: Mapping[str, Obstacle] = {}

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
    name: str
    value: Any  # for a kind that meets the gate, its `Resource`
    groups: Collection[str]
    targets: Collection[str]
    entry: tuple[str, ...] = ()  # the section and the key that declare it


class Material(NamedTuple):
    """What the desired state has of a value."""

    entry: Mapping[str, Any]
    attachment: str  # the text of the file that it names
    pin: ServerPin | None


class Gating(NamedTuple):
    """For a value that meets the gate. Its content is plain data, and the same for every target."""

    content: Callable[[Material], Any]
    tree: Callable[[Any], Tree]
    """What the audit reads and a pull request shows. Its digest binds an approval to all of the content."""
    value: Callable[[str, Any, Target], Any] = lambda _name, content, _target: content
    """What a target's file gets."""
    found: Callable[[Any, Target], Any] = lambda live, _target: live
    """The content of an unmanaged value, or None when it cannot be told."""
    version: Callable[[Any], str | None] = lambda _: None
    shown: Callable[[Tree], Tree] = lambda tree: tree
    """Its tree as it may be printed."""
    cautions: Callable[[Any, Target | None], Iterable[str]] = lambda _content, _target: ()
    """Why the agent would not use it as it is. With no target, what holds for any."""
    gaps: Callable[[Any, Target | None], Iterable[str]] = lambda _content, _target: ()
    """What is said once, when it arrives."""


class ValueKind(NamedTuple):
    """Data at a key of a file that others write too."""

    about: About
    read: Callable[[Target, Known], Reading]
    """The live values. An `InputError` says why there are none."""
    plan: Callable[[Scene], Decided]
    """Pure. `plan/values.py` has the ownership table."""
    write: Callable[[Target, Sequence[ValueChange], Values, Rescuer], None]
    """Make the changes, given the values as we owned them before."""
    declared: Callable[[Desired], Iterable[Declaration]] = lambda _: ()
    rivalry: Callable[[Declaration, Declaration], str] = lambda _one, _other: ""
    """Why one target cannot have both, if it cannot."""
    unwritable: Callable[[Mapping[str, Any], str], str] = lambda _entry, _agent: ""
    """Why that agent's configuration cannot express an entry, if it cannot."""
    directories: Callable[[Target], Iterable[Path]] = lambda _: ()
    """Where it writes beside the target's root, so that what a kill left there is swept."""
    gating: Gating | None = None
    is_intact: Callable[[Any, Any], bool] = same_value
    """Whether an owned value is what a live one says, or None for one that is absent."""
    shows_drift: bool = True
    summary: Callable[[Any], str] = lambda _: ""  # of an owned value, in `status`
    describe: Callable[[ValueChange], str] = lambda _: ""
    is_live: Callable[[ValueChange], bool] = lambda _: False
    """Whether a running agent sees this change, although its kind needs a restart."""
    trust_changes: TrustChanges = lambda _before, _after: ()


Kind = TreeKind | ValueKind


def declared_resources(kind: str) -> Callable[[Desired], Iterable[Declaration]]:
    """`ValueKind.declared` for a kind that meets the gate."""

    def declared(desired: Desired) -> Iterator[Declaration]:
        for name, resource in desired.of_kind(kind).items():
            yield Declaration(name, resource, resource.groups, desired.targets_of(resource), entry_path(resource.name))

    return declared
