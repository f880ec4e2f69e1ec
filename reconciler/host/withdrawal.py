"""Taking revoked trees off the targets at once, ahead of any fetch and of the plan that accounts for them.

The inventory stays as it is. To it they are merely missing, as after any kill, and the next plan drops their records.
"""

import contextlib
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from reconciler.host.recovery import recovered
from reconciler.host.rescue import Rescue
from reconciler.host.staging import Staging
from reconciler.host.targets import recorded_targets
from reconciler.kinds.registry import tree_kind
from reconciler.model.address import Address
from reconciler.model.inventory import Installed, Inventory
from reconciler.model.spec import Policy
from reconciler.model.tree import Listing
from reconciler.plan.inputs import Observed
from reconciler.plan.target import Target
from reconciler.storage.folders import UNREADABLE, scan
from reconciler.storage.store import Store


class Withdrawn(NamedTuple):
    """A tree that is gone from its target, and that the plan has yet to report."""

    root: str  # of its target
    kind: str
    folder: str
    files: Listing  # as they were


def revoked_trees(inventory: Inventory, policy: Policy) -> dict[Address, Installed]:
    return {address: tree for address, tree in inventory.trees.items() if policy.revokes(tree.name, tree.digest)}


def withdraw(store: Store, stored: Inventory, policy: Policy, rescue: Rescue) -> list[Withdrawn]:
    """The caller holds the store's lock. What cannot be taken out is left for the plan to try, and to report."""
    inventory = recovered(store, stored)
    targets, withdrawn = recorded_targets(store, inventory), []
    for address, tree in revoked_trees(inventory, policy).items():
        kind, target = tree_kind(address.kind), targets[address.target]
        if target.root != store.home and Store(target.root).inventory_file.exists():
            continue  # it has become a home of its own
        try:
            files = scan(kind.root(target) / tree.folder)
        except OSError:
            files = UNREADABLE
        staging = Staging(kind, target, rescue)
        with contextlib.suppress(OSError):
            if files:
                staging.open()
                staging.take_out(tree.name, tree.folder)
                withdrawn.append(Withdrawn(str(target.root), address.kind, tree.folder, files))
                staging.flush_live()
                staging.rescue_displaced(stored)
    return withdrawn


def as_before(
    observed: Observed, withdrawn: Sequence[Withdrawn], targets: Mapping[str, Target], inventory: Inventory
) -> Observed:
    """The host as it was before the withdrawal, so that the apply plans and reports what `--plan` did."""
    trees = dict(observed.trees)
    for (target, kind), seen in observed.trees.items() if withdrawn else ():
        owned = {tree.folder for tree in inventory.trees_on(target, kind).values()}
        here = [each for each in withdrawn if (each.root, each.kind) == (str(targets[target].root), kind)]
        folders = {each.folder: each.files for each in here if each.folder in owned}
        trees[target, kind] = seen._replace(folders={**folders, **seen.folders})
    return observed._replace(trees=trees)
