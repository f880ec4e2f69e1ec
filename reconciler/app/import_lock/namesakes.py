"""The names that are taken, by the declared skills and by those imported so far."""

from collections.abc import Mapping

from reconciler.app.add import _declared_names
from reconciler.app.pinning import Fetched
from reconciler.desired.state import State
from reconciler.kinds.skill.candidates import claims_by_target
from reconciler.model.errors import InputError
from reconciler.model.names import Claim, folder_name
from reconciler.model.spec import Desired, Skill
from reconciler.model.urls import source_key


class Namesakes:
    def __init__(self, state: State, desired: Desired) -> None:
        self._desired = desired
        self._by_folder = {_folder(skill): skill for skill in state.desired.skills.values()}
        self._on_targets = _declared_names(state)
        self._claims: dict[str, Mapping[str, tuple[Claim, ...]]] = {}  # by skill, then by target

    def same_as(self, skill: Skill) -> Skill | None:
        """The skill of that name from the same source. Raises when another has the name."""
        other = self._by_folder.get(_folder(skill))
        if other is None:
            return None
        if other.name == skill.name and self._source_of(other) == self._source_of(skill):
            return other
        theirs = other.local or f"{other.index_name}/{other.name}"
        message = f"the one from {self._desired.index_of(skill).url} clashes with {theirs}"
        raise InputError("clash", message, "A host has one skill of each name. Remove the other first.")

    def reserve(self, fetched: Fetched) -> None:
        self._by_folder[_folder(fetched.skill)] = fetched.skill
        self._claims[fetched.skill.name] = claims_by_target(fetched.skill, fetched.tree, self._desired)

    def take(self, name: str) -> None:
        """Raises when a file of this reserved skill would keep an agent from loading a skill."""
        claims = self._claims[name]
        for target, of_target in claims.items():
            for clash in self._on_targets[target].new_clashes(name, of_target):
                message = f"{clash.agent} could not load '{clash.name}': {clash.ours} would clash with {clash.theirs}"
                raise InputError("clash", message, "Declare it with `reconcile add`, and --exclude that file.")
        for target, of_target in claims.items():
            self._on_targets[target].assign(name, of_target)

    def _source_of(self, skill: Skill) -> tuple[str, ...] | None:
        return None if skill.local else source_key(self._desired.index_of(skill).location)


def _folder(skill: Skill) -> str:
    return folder_name(skill.name).lower()
