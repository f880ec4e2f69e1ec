"""What another tool's lock asks for, in terms that name no tool."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from reconciler.model.errors import Fault, InputError, Place
from reconciler.model.lock import DEFAULT_SOURCE

LockFormat = Literal["apm", "skills"]


class LockedSkill(NamedTuple):
    """One skill, with no revision."""

    name: str
    url: str
    place: Place
    ref: str | None = None
    path: str | None = None
    their_hash: str = ""
    type: str = DEFAULT_SOURCE


class LockedPackage(NamedTuple):
    """A directory at one commit. Which skills it holds is known only once it is fetched."""

    name: str
    url: str
    place: Place
    commit: str
    ref: str | None = None
    path: str = "."
    is_collection: bool = False  # its skills are below it, even if it has a SKILL.md itself
    skills: Sequence[str] = ()  # the directories that were taken from it; none when the lock does not say
    type: str = DEFAULT_SOURCE


Locked = LockedSkill | LockedPackage


class NotBrought(NamedTuple):
    name: str
    fault: Fault

    @classmethod
    def of(cls, name: str, error: InputError, place: Place) -> "NotBrought":
        return cls(name, error.faults[0]._replace(place=place))


class ForeignLock(NamedTuple):
    format: LockFormat
    entries: Sequence[Locked | NotBrought]
