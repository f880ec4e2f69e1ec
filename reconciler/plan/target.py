"""What the engine asks of a target: one agent's directory on this host."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple, Protocol

from reconciler.model.address import HOME
from reconciler.model.names import Claim
from reconciler.model.spec import Skill, TargetSpec
from reconciler.model.tree import Tree
from reconciler.plan.candidates import Inspection
from reconciler.plan.changes import TreeChange

BY_HAND = ("person", "agent")
"""The owners that are no installer. What they wrote is adopted unasked when it equals the desired content."""


class Stranger(NamedTuple):
    """An unmanaged skill: one that an agent loads and that we do not own."""

    name: str
    folder: str  # from the skills root; absolute in another directory that the agent reads
    owner: str  # a key of its agent's `owners`
    target: str = HOME
    frontmatter_name: str | None = None  # where its agent calls it by its directory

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


class Rescuer(Protocol):
    """Keeps what is about to be overwritten."""

    def keep_file(self, file: Path) -> None: ...

    def keep_bytes(self, name: str, content: bytes, suffix: str) -> None: ...


class Agent(NamedTuple):
    """A member of `targets/`. `targets/flat.py` has the usual answers."""

    name: str  # as `targets.NAME.agent` spells it
    title: str  # in messages
    has_profiles: bool  # whether a target of it needs a `profile`
    variable: str | None  # the environment variable that moves its root
    locate: Callable[[TargetSpec, Path], Path]
    """Its root, given the home. A `RefusedError` leaves the target out, with a warning."""
    folder_of: Callable[[Skill], str]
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
    takes_only_skills: bool  # each at the top level; two such agents can share one directory
    restart_advice: str


class Target(NamedTuple):
    name: str
    agent: Agent
    root: Path
    home: Path  # whose store owns what is installed here

    @property
    def skills(self) -> Path:
        return self.root / "skills"
