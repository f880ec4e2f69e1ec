"""Where this host's targets are, and which of the inventory's records belong to each."""

import os
from collections.abc import Iterable, Iterator, Mapping
from itertools import count
from pathlib import Path
from typing import NamedTuple, TypeVar

from reconciler.host.inventory import inventory_file
from reconciler.model.address import HOME, Address
from reconciler.model.errors import InputError, RefusedError, did_you_mean
from reconciler.model.inventory import Inventory, TargetRecord
from reconciler.model.spec import Desired, TargetSpec, applies_to
from reconciler.plan.changes import Hold, Notices
from reconciler.plan.target import Target
from reconciler.storage.files import real
from reconciler.storage.store import Store
from reconciler.targets.registry import AGENTS, home_target

T = TypeVar("T")


class Placement(NamedTuple):
    targets: Mapping[str, Target]  # the home first; retired ones too
    serving: Mapping[str, str]  # for each declared target of this host, the one that gets its resources
    inventory: Inventory  # under the names of `targets`
    notices: Notices

    @property
    def retired(self) -> set[str]:
        """Targets that are no longer declared at that place, and that still hold something of ours."""
        return self.targets.keys() - set(self.serving.values())

    def only(self, names: Iterable[str]) -> dict[str, Target]:
        """The targets that a user named."""
        chosen = {}
        for name in names:
            target = self.targets.get(self.serving.get(name, name))
            if target is None:
                remedy = did_you_mean(name, self.targets, f"Its targets are {', '.join(self.targets)}.")
                raise InputError("not_found", f"this host has no target '{name}'", remedy)
            chosen[target.name] = target
        return chosen


def recorded_targets(store: Store, inventory: Inventory) -> dict[str, Target]:
    """The targets as of the apply that wrote `inventory`."""
    others = {name: _from_record(store, name, record) for name, record in inventory.targets.items()}
    return {HOME: home_target(store.home), **others}


def place_declared(store: Store, desired: Desired, host_groups: frozenset[str], inventory: Inventory) -> Placement:
    recorded = recorded_targets(store, inventory)
    declared, warnings = {}, list(_mistaken_home(store))
    for name, spec in desired.targets.items():
        try:
            if applies_to(spec.groups, host_groups):
                declared[name] = locate(store, spec, recorded)
        except RefusedError as error:
            warnings.append(f"the target {name} is left out: {error}")
    return place(store, declared, inventory, Notices(warnings=tuple(warnings)))


def locate(store: Store, spec: TargetSpec, recorded: Mapping[str, Target]) -> Target:
    """A timer's environment lacks the variable that moves an agent's root, so the last root that it gave stays."""
    agent, last = AGENTS[spec.agent], recorded.get(spec.name)
    if last and last.agent is agent and agent.variable and not os.environ.get(agent.variable, "").strip():
        return last
    return Target(spec.name, agent, agent.locate(spec, store.home), store.home)


def place(store: Store, declared: Mapping[str, Target], inventory: Inventory, notices: Notices) -> Placement:
    """A target is known by its directory: its records follow a new name, and stay behind when it moves."""
    targets: dict[str, Target] = {}
    by_directory: dict[Path, str] = {}
    serving, held, warnings = {}, [], []
    for name, target in declared.items():
        if _has_own_store(target):
            held.append(_left_to_itself(target))
            continue
        serving[name] = by_directory.setdefault(real(target.skills), name)
        if serving[name] == name:
            targets[name] = target
        else:
            warnings.append(f"the targets {serving[name]} and {name} share {real(target.skills)}, and so their skills")

    new_names = {}
    in_use = inventory.targets_in_use
    for name, old in recorded_targets(store, inventory).items():
        if name not in in_use or _has_own_store(old):
            continue
        if real(old.skills) not in by_directory:
            free_name = next(_names_after(name, taken=declared.keys() | targets.keys()))
            by_directory[real(old.skills)] = free_name
            targets[free_name] = old._replace(name=free_name)
        new_names[name] = by_directory[real(old.skills)]

    inventory = inventory._replace(
        targets={name: _to_record(target) for name, target in targets.items() if name != HOME},
        trees=_renamed(inventory.trees, new_names),
        values=_renamed(inventory.values, new_names),
    )
    return Placement(targets, serving, inventory, notices.then(Notices(tuple(held), tuple(warnings))))


def _names_after(name: str, taken: set[str]) -> Iterator[str]:
    names = (f"{name}~{number}" if number else name for number in count())
    return (name for name in names if name not in taken)


def _renamed(entries: Mapping[Address, T], new_names: Mapping[str, str]) -> dict[Address, T]:
    return {
        Address(new_names[target], kind, name): entry
        for (target, kind, name), entry in entries.items()
        if target in new_names
    }


def _has_own_store(target: Target) -> bool:
    return target.name != HOME and os.path.lexists(inventory_file(Store(target.root)))


def _left_to_itself(target: Target) -> Hold:
    reason = f"{target.root} has an inventory of its own, so it is left as it is"
    remedy = f"Apply to it with --home, or hand it over to this home by moving {Store(target.root).root} away."
    return Hold(target.name, "conflict", reason, remedy, kind="target", target=target.name)


def _mistaken_home(store: Store) -> Iterator[str]:
    for agent in AGENTS.values():
        if agent.name != HOME and agent.locate(TargetSpec(agent.name, agent.name), store.home) == store.home:
            yield (
                f"{store.home} is treated as a Hermes home, and gets Hermes's files; "
                f"to give skills to {agent.title}, leave --home out and declare `targets: {{{agent.name}: {{}}}}`"
            )


def _to_record(target: Target) -> TargetRecord:
    if target.root.is_relative_to(target.home):
        return TargetRecord(target.agent.name, f"./{target.root.relative_to(target.home)}")
    if target.root.is_relative_to(Path.home()):
        return TargetRecord(target.agent.name, f"~/{target.root.relative_to(Path.home())}")
    return TargetRecord(target.agent.name, str(target.root))


def _from_record(store: Store, name: str, record: TargetRecord) -> Target:
    if record.agent not in AGENTS:
        message = f"the target {name} is for '{record.agent}', which this hermes-reconciler does not know"
        raise InputError("newer_format", message, "Upgrade hermes-reconciler.")
    return Target(name, AGENTS[record.agent], store.home / os.path.expanduser(record.root), store.home)
