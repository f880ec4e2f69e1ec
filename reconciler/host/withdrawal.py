"""Taking what is revoked off the targets at once, ahead of any fetch and of the plan that accounts for them.

The inventory stays as it is. To it they are merely missing, as after any kill, and the next plan drops their records.
"""

import contextlib
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from reconciler.host.recovery import recovered
from reconciler.host.rescue import Rescue
from reconciler.host.staging import Staging
from reconciler.host.targets import has_own_store, recorded_targets
from reconciler.kinds.registry import tree_kind, value_kind
from reconciler.model.address import Address
from reconciler.model.errors import ReconcilerError
from reconciler.model.inventory import Installed, Inventory, Owned
from reconciler.model.spec import Policy
from reconciler.plan.gated import revocation
from reconciler.plan.inputs import Known, Observed
from reconciler.plan.target import Target
from reconciler.storage.folders import UNREADABLE, scan
from reconciler.storage.store import Store


class Withdrawn(NamedTuple):
    """Something that is gone from its target, and that the plan has yet to report."""

    root: str  # of its target
    kind: str
    key: str  # a tree's directory, or a value's name
    live: Any  # the files or the value, as they were


def revoked_trees(inventory: Inventory, policy: Policy) -> dict[Address, Installed]:
    return {address: tree for address, tree in inventory.trees.items() if policy.revokes(tree.name, tree.digest)}


def withdraw(store: Store, stored: Inventory, policy: Policy, rescue: Rescue) -> list[Withdrawn]:
    """The caller holds the store's lock. What cannot be taken out is left for the plan to try, and to report."""
    inventory = recovered(store, stored)
    recorded, withdrawn = recorded_targets(store, inventory), list[Withdrawn]()
    targets = {name: target for name, target in recorded.items() if not has_own_store(target)}
    for address, tree in revoked_trees(inventory, policy).items():
        if target := targets.get(address.target):
            withdrawn += _take_out_tree(address, tree, target, stored, rescue)
    for address, owned in inventory.revoked_values(policy).items():
        if target := targets.get(address.target):
            withdrawn += _take_out_value(address, owned, target, rescue)
    return withdrawn


def _take_out_tree(
    address: Address, tree: Installed, target: Target, stored: Inventory, rescue: Rescue
) -> Iterator[Withdrawn]:
    kind = tree_kind(address.kind)
    try:
        files = scan(kind.root(target) / tree.folder)
    except OSError:
        files = UNREADABLE
    staging = Staging(kind, target, rescue)
    with contextlib.suppress(OSError):
        if files:
            staging.open()
            staging.take_out(address.name, tree.folder)
            yield Withdrawn(str(target.root), address.kind, tree.folder, files)
            staging.flush_live()
            staging.rescue_displaced(stored)


def _take_out_value(address: Address, owned: Owned, target: Target, rescue: Rescue) -> Iterator[Withdrawn]:
    kind, ours = value_kind(address.kind), {address.name: owned.value}
    with contextlib.suppress(OSError, ReconcilerError):
        live = kind.read(target, Known(owned=ours)).values.get(address.name)
        if live is not None:
            kind.write(target, [revocation(address, owned, live)], ours, rescue.of_target(target.name))
            yield Withdrawn(str(target.root), address.kind, address.name, live)


def as_before(
    observed: Observed, withdrawn: Sequence[Withdrawn], targets: Mapping[str, Target], inventory: Inventory
) -> Observed:
    """The host as it was before the withdrawal, so that the apply plans and reports what `--plan` did."""

    def gone_from(target: str, kind: str, ours: Collection[str]) -> dict[str, Any]:
        place = str(targets[target].root), kind
        return {each.key: each.live for each in withdrawn if (each.root, each.kind) == place and each.key in ours}

    if not withdrawn:
        return observed
    trees, values = {}, {}
    for key, seen in observed.trees.items():
        folders = gone_from(*key, {tree.folder for tree in inventory.trees_on(*key).values()})
        trees[key] = seen._replace(folders={**folders, **seen.folders})
    for key, reading in observed.values.items():
        values[key] = reading._replace(values={**gone_from(*key, inventory.values_on(*key)), **reading.values})
    return observed._replace(trees=trees, values=values)
