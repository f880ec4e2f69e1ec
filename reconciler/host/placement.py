"""Which targets a run serves, and which of the inventory's records belong to each.

A target is known by its directory: its records follow a new name, and stay behind when it moves.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import count
from pathlib import Path
from typing import NamedTuple, TypeVar

from reconciler.host.targets import (
    has_own_store,
    locate,
    other_users_root,
    record_of,
    recorded_targets,
    targets_of_outer_home,
)
from reconciler.model.address import HOME, TARGET, Address
from reconciler.model.errors import InputError, RefusedError, did_you_mean
from reconciler.model.groups import applies_to
from reconciler.model.inventory import Inventory
from reconciler.model.spec import Desired, TargetSpec
from reconciler.plan.changes import Hold, Notices
from reconciler.plan.target import Target
from reconciler.storage.files import real
from reconciler.storage.store import Store
from reconciler.targets.registry import AGENTS

T = TypeVar("T")


class Placement(NamedTuple):
    targets: Mapping[str, Target]  # the home first; retired and held ones too
    serving: Mapping[str, str]  # for each declared target of this host, the one that gets its trees
    serving_values: Mapping[str, str]  # which differs where two agents share only their skills
    inventory: Inventory  # under the names of `targets`
    notices: Notices
    held: Collection[str]  # where only a revocation goes ahead

    @property
    def retired(self) -> set[str]:
        """Targets that are no longer declared at that place, and that still hold something of ours."""
        return self.targets.keys() - {*self.serving_values.values(), *self.held}

    def only(self, names: Iterable[str]) -> dict[str, Target]:
        """The targets that a user named."""
        chosen = {}
        for name in names:
            for hold in self.notices.held:
                if hold.target == name:
                    raise RefusedError(hold.code, hold.reason, hold.remedy)
            target = self.targets.get(self.serving.get(name, name))
            if target is None:
                remedy = did_you_mean(name, self.targets, f"Its targets are {', '.join(self.targets)}.")
                raise InputError("not_found", f"this host has no target '{name}'", remedy)
            chosen[target.name] = target
        return chosen


def place_declared(store: Store, desired: Desired, host_groups: frozenset[str], inventory: Inventory) -> Placement:
    recorded = recorded_targets(store, inventory)
    taken = {real(target.skills): target for target in targets_of_outer_home(store) if target.root != store.home}
    declared, warnings = {}, list(_mistaken_home(store))
    for name, spec in desired.targets.items():
        if not applies_to(spec.groups, host_groups):
            continue
        try:
            target = locate(store, spec, recorded)
        except RefusedError as error:
            warnings.append(f"the target {name} is left out: {error}")
            continue
        if name != HOME and name not in recorded and (theirs := taken.get(real(target.skills))):
            warnings.append(f"the target {name} is left out: the home {theirs.home} manages it")
        else:
            declared[name] = target
    return place(store, declared, inventory, Notices(warnings=tuple(warnings)))


def place(store: Store, declared: Mapping[str, Target], inventory: Inventory, notices: Notices) -> Placement:
    placer = _Placer(inventory)
    for target in declared.values():
        placer.add_declared(target)
    in_use = inventory.targets_in_use
    for name, target in recorded_targets(store, inventory).items():
        if name in in_use:
            placer.add_recorded(target, taken=declared.keys())
    return placer.placement(notices)


class _Placer:
    def __init__(self, inventory: Inventory) -> None:
        self._inventory = inventory
        self._targets: dict[str, Target] = {}
        self._by_directory: dict[Path, Target] = {}
        self._serving: dict[str, str] = {}
        self._serving_values: dict[str, str] = {}
        self._new_names_of_values: dict[str, str] = {}
        self._new_names: dict[str, str] = {}  # of the recorded targets; one that is missing here is forgotten
        self._held: dict[str, Hold] = {}
        self._held_with_records: dict[str, Target] = {}
        self._warnings: list[str] = []

    def add_declared(self, target: Target) -> None:
        if hold := self._hold_for(target):
            self._held[target.name] = hold
            return
        first = self._first_at_its_directory(target)
        self._serving[target.name] = first.name
        self._serving_values[target.name] = self._first_at_its_root(target).name
        if first.root != target.root:
            shared = real(target.skills)
            self._warnings.append(f"the targets {first.name} and {target.name} share {shared}, and so their skills")

    def add_recorded(self, old: Target, taken: Iterable[str]) -> None:
        if has_own_store(old):
            self._warnings.append(
                f"{old.root} now has an inventory of its own, so this home gives up what it put there"
            )
            return
        if hold := self._held.get(old.name) or self._hold_for(old):
            self._held[old.name] = hold
            self._new_names[old.name] = self._new_names_of_values[old.name] = old.name
            self._held_with_records[old.name] = old
            return
        names = (f"{old.name}~{number}" if number else old.name for number in count())
        free_name = next(name for name in names if name not in {*taken, *self._targets, *self._held})
        self._new_names[old.name] = self._first_at_its_directory(old._replace(name=free_name)).name
        if any(address.target == old.name for address in self._inventory.values):
            self._new_names_of_values[old.name] = self._first_at_its_root(old._replace(name=free_name)).name

    def placement(self, notices: Notices) -> Placement:
        old = self._inventory
        records = {name: old.targets[name] for name in self._held_with_records}
        records |= {name: record_of(target) for name, target in self._targets.items() if name != HOME}
        trees, values = _renamed(old.trees, self._new_names), _renamed(old.values, self._new_names_of_values)
        ours = Notices(held=tuple(self._held.values()), warnings=tuple(self._warnings))
        targets = self._targets | self._held_with_records
        return Placement(
            targets=targets,
            serving=self._serving,
            serving_values=self._serving_values,
            inventory=old._replace(targets=records, trees=trees, values=values),
            notices=notices.then(ours),
            held=set(self._held_with_records),
        )

    def _first_at_its_directory(self, target: Target) -> Target:
        first = self._by_directory.setdefault(real(target.skills), target)
        self._targets[first.name] = first
        return first

    def _first_at_its_root(self, target: Target) -> Target:
        """The variable alone can move one of an agent's files, so values stay behind when it is first set."""
        same = (o for o in self._targets.values() if _is_same(o, target) and o.by_variable == target.by_variable)
        first = next(same, target)
        self._targets[first.name] = first
        return first

    def _hold_for(self, target: Target) -> Hold | None:
        """Why the target cannot be served."""
        address = Address(target.name, TARGET, target.name)
        if has_own_store(target):
            reason = f"{target.root} has an inventory of its own, so it is left as it is"
            remedy = f"Apply to it with --home, or hand it to this home by moving {Store(target.root).root} away."
            return Hold.at(address, "conflict", reason, remedy)
        record = self._inventory.targets.get(target.name)
        if record and (root := other_users_root(record)):
            reason = f"it was applied to {root}, and HOME is now {Path.home()}"
            return Hold.at(address, "guard", reason, f"Run with HOME={record.user_home}, or move {root} away.")
        first = self._by_directory.get(real(target.skills))
        if first and not _can_share(first, target):
            reason = f"it shares {real(target.skills)} with {first.name}, and the two keep skills in different ways"
            return Hold.at(address, "conflict", reason, f"Replace the link by a directory, or use only {first.name}.")
        return None


def _renamed(entries: Mapping[Address, T], new_names: Mapping[str, str]) -> dict[Address, T]:
    return {at._replace(target=new_names[at.target]): entry for at, entry in entries.items() if at.target in new_names}


def _is_same(one: Target, other: Target) -> bool:
    return one.agent is other.agent and real(one.root) == real(other.root)


def _can_share(one: Target, other: Target) -> bool:
    return _is_same(one, other) or (one.agent.can_share_skills and other.agent.can_share_skills)


def _mistaken_home(store: Store) -> Iterator[str]:
    for agent in AGENTS.values():
        if agent.name != HOME and agent.locate(TargetSpec(agent.name, agent.name), store.home) == store.home:
            yield (
                f"{store.home} is treated as a Hermes home, and gets Hermes's files; "
                f"to give skills to {agent.title}, leave --home out and declare `targets: {{{agent.name}: {{}}}}`"
            )
