"""What goes wrong only when two resources meet on a target, for every host that the groups allow."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from itertools import combinations

from reconciler.kinds.registry import value_kinds
from reconciler.kinds.skill.candidates import claims_by_target
from reconciler.model.address import SKILL
from reconciler.model.errors import Fault, InputError
from reconciler.model.groups import shared_host
from reconciler.model.inventory import Installed, Values, canonical
from reconciler.model.names import Claim
from reconciler.model.settings import setters_of
from reconciler.model.spec import Desired, Resource
from reconciler.model.tree import Tree
from reconciler.plan.rivals import rivalry_fault
from reconciler.review.results import Objection, Objections
from reconciler.targets.registry import AGENTS, agent_of


class ClashFinder:
    """Keeps of each skill only its claims and its config, whatever its size."""

    def __init__(self, desired: Desired) -> None:
        self._desired = desired
        self._claims: dict[str, dict[str, tuple[Claim, ...]]] = defaultdict(dict)  # by target, then by skill
        self._setters: dict[tuple[str, str], dict[object, tuple[str, Values]]] = defaultdict(dict)  # by target and key

    def add(self, record: Installed, tree: Tree) -> None:
        skill = self._desired.skills.get(record.name)
        if skill is None:
            return
        self.add_names(skill, tree)
        for target in self._desired.targets_of(skill):
            for key in record.agent_keys if agent_of(self._desired, target).reads_settings else ():
                # One skill stands for all that give the same hosts the same value.
                alike = skill.groups, canonical(record.config[key])
                self._setters[target, key].setdefault(alike, (skill.name, {key: record.config[key]}))

    def add_names(self, skill: Resource, tree: Tree) -> None:
        for target, claims in claims_by_target(skill, tree, self._desired).items() if skill.kind == SKILL else ():
            self._claims[target][skill.name] = claims

    def take_names(self, other: "ClashFinder", names: Collection[str]) -> None:
        """The claims that `other` has of those skills."""
        for target, claims in other._claims.items():
            self._claims[target] |= {name: each for name, each in claims.items() if name in names}

    def check(self, found: Objections) -> None:
        for target, claims in self._claims.items():
            self._check_names(target, claims, found)
        found.errors += self._config_faults()

    def _check_names(self, target: str, by_skill: Mapping[str, tuple[Claim, ...]], found: Objections) -> None:
        names = agent_of(self._desired, target).names(())
        owners = {claim.path: name for name, claims in by_skill.items() for claim in claims}
        for name, claims in sorted(by_skill.items()):
            clashes = (c for c in names.new_clashes(name, claims) if self._meet(name, owners[c.theirs]))
            if clash := next(clashes, None):
                reason = f"{clash.agent} could not load '{clash.name}': {clash.ours} clashes with {clash.theirs}"
                advice = "Drop one of the two files with `exclude`, or keep the skills to separate `groups`."
                place = self._desired.places.get(f"skills/{name}")
                found.held.append(Objection(name, "conflict", reason, None, advice, place))
            names.assign(name, claims)
        for clash in names.standing_clashes():
            if clash.legacy and self._meet(owners[clash.ours], owners[clash.theirs]):
                message = f"{clash.agent} cannot load '{clash.name}': {clash.ours} clashes with {clash.theirs}"
                found.warnings.append(Fault("name_clash", message))

    def _config_faults(self) -> Iterator[Fault]:
        for setters in self._setters.values():
            for (one, its_values), (other, other_values) in combinations(setters.values(), 2):
                if self._meet(one, other):
                    try:
                        setters_of({one: its_values, other: other_values}, self._desired.places)
                    except InputError as error:
                        yield from error.faults

    def _meet(self, one: str, other: str) -> bool:
        return _share_a_host(self._desired, self._desired.skills[one].groups, self._desired.skills[other].groups)


def rivalries(desired: Desired) -> Iterator[Fault]:
    """Between declared values."""
    for kind in value_kinds():
        for one, other in combinations(kind.declared(desired), 2):
            shared = set(one.targets) & set(other.targets)
            is_taken = any(desired.targets[target].agent in (kind.about.agents or AGENTS) for target in shared)
            fault = rivalry_fault(kind, one, other, desired) if is_taken else None
            if fault and _share_a_host(desired, one.groups, other.groups):
                yield fault


def _share_a_host(desired: Desired, ours: Collection[str], theirs: Collection[str]) -> bool:
    return shared_host(desired.groups, ours, theirs, *([group] for group in desired.within)) is not None
