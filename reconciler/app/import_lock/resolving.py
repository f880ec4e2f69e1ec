"""From the entries of a foreign lock to declarations: an index, a ref, and the skills that are meant."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from reconciler.app.import_lock.choosing import copy_meant, skills_of
from reconciler.app.import_lock.entries import Locked, LockedPackage, LockedSkill, NotBrought
from reconciler.app.indexes import index_for
from reconciler.desired.edit import desired_after, edited_files
from reconciler.desired.state import State
from reconciler.model.errors import InputError
from reconciler.model.lock import Pin
from reconciler.model.spec import Index, Resource
from reconciler.sources.registry import Sources
from reconciler.sources.source import Offer, Offers

_TRIAL = "new.skill"


class Meant(NamedTuple):
    skill: Resource
    entry: Locked
    offer: Offer | None = None  # None when the name alone showed that it is declared

    @property
    def name(self) -> str:
        return self.skill.name


class LockResolver:
    def __init__(self, state: State, sources: Sources) -> None:
        self._state, self._sources = state, sources
        self._indexes = dict(state.desired.indexes)
        self._new_entries: dict[str, dict[str, Any]] = {}
        self._listed: dict[tuple[str, str | None, str], Offers] = {}
        self.desired = state.desired._replace(indexes=self._indexes)  # its indexes grow with each new source

    def resolve(self, entry: Locked) -> Iterator[Meant | NotBrought]:
        index = self._index_for(entry)
        template = Resource(_TRIAL, index.name, ref=_own_ref(entry, index))
        self.validate(template)  # before Git is given the ref
        match entry:
            case LockedSkill():
                yield self._skill(entry, index, template._replace(name=entry.name))
            case LockedPackage():
                yield from self._package(entry, index, template)

    def pin_for(self, skill: Resource, offer: Offer) -> Pin:
        """Where to read it. Its digest is not known yet."""
        index = self.desired.index_of(skill)
        url, commit, path = offer.origin
        return Pin(
            url=url, ref=skill.ref or index.ref, exclude=(), commit=commit, path=path, digest="", type=index.type
        )

    def fetch_together(self, wanted: Iterable[Meant]) -> None:
        """One request to each source, in place of one for each skill."""
        pins: dict[str, list[Pin]] = {}
        for skill, _, offer in wanted:
            if offer and skill.name not in self._state.desired.skills:
                pins.setdefault(self.desired.index_of(skill).name, []).append(self.pin_for(skill, offer))
        for name, of_index in pins.items():
            self._sources.of_index(self._indexes[name]).fetch(of_index)

    def entries_for(self, skill: Resource) -> Mapping[tuple[str, ...], Any]:
        """Its own entry, and that of its index if the state lacks it."""
        fields = {"index": skill.index_name, "path": skill.path, "ref": skill.ref}
        entries: dict[tuple[str, ...], Any] = {
            ("skills", skill.name): {key: value for key, value in fields.items() if value}
        }
        if skill.index_name in self._new_entries:
            entries["indexes", skill.index_name] = self._new_entries[skill.index_name]
        return entries

    def validate(self, skill: Resource) -> None:
        """Raises when the desired state could not hold it."""
        try:
            desired_after(self._state, edited_files(self._state, self.entries_for(skill)))
        except InputError as error:
            fault = error.faults[0]
            raise InputError(fault.code, fault.message.removeprefix(f"skills.{_TRIAL}."), fault.remedy) from error

    def _index_for(self, entry: Locked) -> Index:
        name, new_entry = index_for(self.desired, entry.url, (), entry.type)
        if new_entry:
            self._new_entries[name] = new_entry
            self._indexes[name] = Index(name, entry.url, type=entry.type)
        return self._indexes[name]

    def _skill(self, entry: LockedSkill, index: Index, skill: Resource) -> Meant:
        declared = self._state.desired.skills.get(skill.name)
        if declared:
            return Meant(skill, entry)
        ref = skill.ref or index.ref
        offers = self._offers(index, ref, self._sources.of_index(index).latest(ref))
        copy = copy_meant(entry, offers)
        if copy is None:
            return Meant(skill, entry, offers[skill.name][0])
        return Meant(skill._replace(path=_own_path(copy, offers, index)), entry, copy)

    def _package(self, package: LockedPackage, index: Index, template: Resource) -> Iterator[Meant | NotBrought]:
        offers = self._offers(index, template.ref or index.ref, package.commit)
        for found in skills_of(package, offers):
            if isinstance(found, NotBrought):
                yield found
            else:
                yield Meant(template._replace(name=found.name, path=_own_path(found, offers, index)), package, found)

    def _offers(self, index: Index, ref: str | None, revision: str) -> Offers:
        key = index.name, ref, revision
        if key not in self._listed:
            self._listed[key] = self._sources.of_index(index).offers(ref, revision, "")
        return self._listed[key]


def _own_ref(entry: Locked, index: Index) -> str | None:
    """An entry with no ref follows the default branch, whatever its index follows."""
    if entry.ref == index.ref:
        return None
    return entry.ref or "HEAD"


def _own_path(offer: Offer, offers: Offers, index: Index) -> str | None:
    """Declared only where the name would not find it, so that the skill may move upstream."""
    is_in_index = index.path in ("", ".") or f"{offer.path}/".startswith(f"{index.path}/")
    if is_in_index and len(offers[offer.name]) == 1:
        return None
    return offer.path
