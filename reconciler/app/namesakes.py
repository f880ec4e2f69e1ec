"""The names that are taken, by the declared skills and by those that a command has taken so far."""

import contextlib
from collections.abc import Mapping

from reconciler.desired.state import State
from reconciler.kinds.skill.candidates import claims_by_target
from reconciler.model.errors import InputError, ReconcilerError
from reconciler.model.names import Claim, folder_name
from reconciler.model.spec import Desired, Resource
from reconciler.model.tree import Tree
from reconciler.model.urls import source_key
from reconciler.plan.target import Names
from reconciler.targets.registry import agent_of


class Namesakes:
    def __init__(self, state: State, desired: Desired) -> None:
        self._desired = desired
        self._by_folder = {_folder(skill): skill for skill in state.desired.skills.values()}
        self._on_targets = _declared_names(state)
        self._claims: dict[str, Mapping[str, tuple[Claim, ...]]] = {}  # by skill, then by target

    def same_as(self, skill: Resource) -> Resource | None:
        """The skill of that name from the same source. Raises when another has the name."""
        other = self._by_folder.get(_folder(skill))
        if other is None:
            return None
        if other.name == skill.name and self._source_of(other) == self._source_of(skill):
            return other
        ours, theirs = (each.local or f"{each.index_name}/{each.name}" for each in (skill, other))
        message = f"{ours} clashes with {theirs}, which is declared"
        what = "name" if other.name == skill.name else f"directory, and both would have {folder_name(skill.name)}"
        raise InputError(
            "clash",
            message,
            f"A host has one skill of each {what}. Remove the other first, or keep them to separate groups.",
        )

    def reserve(self, skill: Resource, tree: Tree) -> None:
        self._by_folder[_folder(skill)] = skill
        self._claims[skill.name] = claims_by_target(skill, tree, self._desired)

    def take(self, name: str) -> None:
        """Raises when a file of this reserved skill would keep an agent from loading a skill."""
        claims = self._claims[name]
        for target, of_target in claims.items():
            for clash in self._on_targets[target].new_clashes(name, of_target):
                message = f"{clash.agent} could not load '{clash.name}': {clash.ours} would clash with {clash.theirs}"
                raise InputError("clash", message, "Drop one of the two files with `exclude`.")
        for target, of_target in claims.items():
            self._on_targets[target].assign(name, of_target)

    def _source_of(self, skill: Resource) -> tuple[str, ...] | None:
        return None if skill.local else source_key(self._desired.index_of(skill).location)


def _folder(skill: Resource) -> str:
    return folder_name(skill.name).lower()


def _declared_names(state: State) -> dict[str, Names]:
    """The names taken on each target, as far as the cache knows the declared skills."""
    names = {target: agent_of(state.desired, target).names(()) for target in state.desired.targets}
    with state.sources(offline=True) as cache:
        for skill in state.desired.skills.values():
            pin = state.lock.get(skill.name)
            if pin is None and not skill.local:
                continue
            with contextlib.suppress(ReconcilerError):
                tree = cache.tree_of(skill.name, pin) if pin else state.local_tree(skill)
                for target, claims in claims_by_target(skill, tree, state.desired).items():
                    names[target].assign(skill.name, claims)
    return names
