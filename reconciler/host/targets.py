"""Where a host's targets are: as they are declared, and as the inventory records them."""

import os
from collections.abc import Mapping
from pathlib import Path

from reconciler.host.inventory import read_inventory
from reconciler.model.address import HOME
from reconciler.model.errors import InputError, ReconcilerError
from reconciler.model.inventory import Inventory, TargetRecord
from reconciler.model.spec import TargetSpec
from reconciler.plan.target import Target
from reconciler.storage.store import Store
from reconciler.targets.registry import AGENTS, home_target


def locate(store: Store, spec: TargetSpec, recorded: Mapping[str, Target]) -> Target:
    """A timer's environment lacks the variable that moves an agent's root, so the last root that it gave stays."""
    agent, last = AGENTS[spec.agent], recorded.get(spec.name)
    by_variable = bool(agent.variable and os.environ.get(agent.variable, "").strip())
    if last and last.agent is agent and agent.variable and not by_variable:
        return last
    return Target(spec.name, agent, agent.locate(spec, store.home), store.home, by_variable)


def recorded_targets(store: Store, inventory: Inventory) -> dict[str, Target]:
    """The targets as of the apply that wrote `inventory`."""
    others = {name: _from_record(store, name, record) for name, record in inventory.targets.items()}
    return {HOME: home_target(store.home), **others}


def targets_to_restore(store: Store, generation: Inventory, current: Inventory) -> dict[str, Target]:
    """Those of a generation. An agent whose root has moved since reads only the new one."""
    then, now = recorded_targets(store, generation), recorded_targets(store, current)
    moved = {
        name for name in then.keys() & now.keys() if now[name].agent is then[name].agent and now[name].agent.variable
    }
    return {name: now[name] if name in moved else target for name, target in then.items()}


def targets_of_outer_home(store: Store) -> list[Target]:
    """Where this home is a profile: the targets of the home around it."""
    outer = Store(store.home.parent.parent)
    if outer == store or not os.path.lexists(outer.inventory_file):
        return []
    try:
        return list(recorded_targets(outer, read_inventory(outer)).values())
    except (ReconcilerError, OSError):
        return []  # that home's own applies report it


def has_own_store(target: Target) -> bool:
    """Whether it has become a home of its own."""
    return target.root != target.home and os.path.lexists(Store(target.root).inventory_file)


def record_of(target: Target) -> TargetRecord:
    record, user = TargetRecord(target.agent.name, str(target.root), by_variable=target.by_variable), Path.home()
    if target.root.is_relative_to(target.home):
        return record._replace(root=f"./{target.root.relative_to(target.home)}")
    if target.root.is_relative_to(user):
        return record._replace(root=f"~/{target.root.relative_to(user)}", user_home=str(user))
    return record


def other_users_root(record: TargetRecord) -> Path | None:
    """Where `~` meant another directory that is still there, as it does for a run under sudo."""
    root = Path(record.user_home, record.root.removeprefix("~/"))
    is_elsewhere = record.user_home and os.path.realpath(record.user_home) != os.path.realpath(Path.home())
    return root if is_elsewhere and os.path.lexists(root) else None


def _from_record(store: Store, name: str, record: TargetRecord) -> Target:
    if record.agent not in AGENTS:
        message = f"the target {name} is for '{record.agent}', which this hermes-reconciler does not know"
        raise InputError("newer_format", message, "Upgrade hermes-reconciler.")
    root = other_users_root(record) or store.home / os.path.expanduser(record.root)
    return Target(name, AGENTS[record.agent], root, store.home, record.by_variable)
