"""What the engine asks of a target: one agent's directory on this host."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple, Protocol

from reconciler.model.address import HOME, SKILL, Address
from reconciler.model.names import Claim
from reconciler.model.spec import Resource, TargetSpec
from reconciler.model.tree import Tree
from reconciler.plan.candidates import Inspection
from reconciler.plan.changes import TreeChange

UNKNOWN = "unknown"
"""The owner of what leaves no record of who put it there."""

BY_HAND = ("person", "agent")
"""The owners that are no installer. What they wrote is adopted unasked when it equals the desired content."""


class Stranger(NamedTuple):
    """Something that an agent has and that we do not own."""

    name: str
    folder: str  # of a tree, from its kind's root or absolute in another directory; of a value, where it is set
    owner: str  # for a skill, a key of its agent's `owners`
    target: str = HOME
    other_name: str | None = None  # in its frontmatter or its title, where it goes by its directory or its id
    kind: str = SKILL
    is_stock: bool = False  # its agent ships it and it is unedited, so it counts as managed
    stays: str = ""  # what a person must do, where it cannot be moved to rescue/
    has_files: bool = True  # as a tree has, in `folder`
    value: Address | None = None  # where it is among the values that were read; of a tree, what switches it on
    part_of: Address | None = None  # a value that would declare it along with others

    @property
    def address(self) -> Address:
        return Address(self.target, self.kind, self.name)

    @property
    def is_external(self) -> bool:
        return self.folder.startswith("/")


class SurveyRequest(NamedTuple):
    ours: Collection[str]  # the directories that we own, from the skills root
    names: Mapping[str, str]  # the skill of each directory that we own or want
    roots: Collection[Path]  # of all of this host's targets
    ours_elsewhere: Mapping[Path, Collection[str]] = {}  # what we own in each skills root, with its links resolved


class Survey(NamedTuple):
    """What an agent has beside what we gave it."""

    strangers: tuple[Stranger, ...] = ()
    claims: tuple[Claim, ...] = ()  # of everything outside our directories
    owners: Mapping[str, str] = {}  # of the wanted directories that we do not own; by default a person
    absences: Mapping[str, str] = {}  # where the agent knows why a skill is gone
    also_reads: tuple[Path, ...] = ()  # other directories of skills, with links resolved
    users: Mapping[str, Sequence[str]] = {}  # what names each of ours, and would miss it
    warnings: tuple[str, ...] = ()


class Clash(NamedTuple):
    name: str
    ours: str  # a path
    theirs: str
    agent: str  # who cannot load it
    legacy: bool = False  # True when only an old version of the agent minds


class Names(Protocol):
    """Which names are taken on a target, for an agent that cannot load a skill whose name has two claims."""

    def assign(self, skill: str, claims: Iterable[Claim]) -> None:
        """Replace what one of our skills claims."""

    def forget(self, folders: Iterable[str]) -> None:
        """Drop the claims of unmanaged directories that are adopted or displaced."""

    def new_clashes(self, skill: str, claims: Collection[Claim], leaving: Collection[str] = ()) -> list[Clash]:
        """What could no longer be loaded once `skill` makes `claims` and the `leaving` directories go."""

    def standing_clashes(self) -> Iterator[Clash]:
        """One for each name that is ambiguous already and that one of our skills has a part in."""


class NoNameRules:
    def assign(self, skill: str, claims: Iterable[Claim]) -> None:
        """No name is ever taken."""

    def forget(self, folders: Iterable[str]) -> None:
        """No name is ever taken."""

    def new_clashes(self, skill: str, claims: Collection[Claim], leaving: Collection[str] = ()) -> list[Clash]:
        return []

    def standing_clashes(self) -> Iterator[Clash]:
        return iter(())


class Rescuer(Protocol):
    """Keeps what is about to be overwritten."""

    def keep_file(self, file: Path) -> None: ...

    def keep_bytes(self, name: str, content: bytes, suffix: str) -> None: ...

    def take_folder(self, name: str, folder: Path) -> None:
        """Move it away."""


class Agent(NamedTuple):
    """A member of `targets/`. `targets/flat.py` has the usual answers."""

    name: str  # as `targets.NAME.agent` spells it
    title: str  # in messages
    has_profiles: bool  # whether a target of it needs a `profile`
    variable: str | None  # the environment variable that moves its root
    locate: Callable[[TargetSpec, Path], Path]
    """Its root, given the home. A `RefusedError` leaves the target out, with a warning."""
    folder_of: Callable[[Resource], str]
    """Where a skill goes, from the skills root."""
    staging_places: Callable[["Target"], Sequence[Path]]
    """Where it loads no skill, best first, for when the store is on another file system."""
    survey: Callable[["Target", SurveyRequest], Survey]
    profiles_of: Callable[["Target"], Iterable[Path]]
    """The roots of its other profiles, targets or not. A revoked skill is looked for there too."""
    variables: Callable[["Target"], set[str]]
    """The names of those that it would have a value for, as far as this process can tell."""
    owners: Mapping[str, str]  # who can put a skill there, and what messages call each
    claims: Callable[[str, Collection[str], Tree | None], Iterable[Claim]]
    """The names that these paths claim once they are in this directory. The tree has their bytes, where known."""
    names: Callable[[Iterable[Claim]], Names]
    cautions: Callable[[str, Inspection, Tree], Iterable[str]]
    """Why it would drop a skill of this name and content, or load more than that skill."""
    release: Callable[["Target", TreeChange, Rescuer], None]
    """Make its own installer forget a skill that we adopt."""
    reads_settings: bool  # whether a skill's `config` goes into its configuration
    can_share_skills: bool  # it keeps each at the top level, and nothing else in that directory
    process: str  # what must be restarted, in messages
    extras: Callable[["Target"], Iterable[Stranger]] = lambda _: ()
    """What it has of kinds that cannot be declared for it. Raises an `InputError` when that cannot be read."""


class Target(NamedTuple):
    name: str
    agent: Agent
    root: Path
    home: Path  # whose store owns what is installed here
    by_variable: bool = False  # its agent's variable named the root

    @property
    def skills(self) -> Path:
        return self.root / "skills"


def listed(kind: str, target: Target, name: str, place: str, stays: str = "") -> Stranger:
    """A stranger that is no tree."""
    return Stranger(name, place, UNKNOWN, target.name, kind=kind, stays=stays, has_files=False)
