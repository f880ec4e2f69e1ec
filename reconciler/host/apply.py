"""Carrying out a plan. The caller holds the store's lock.

Vault and stage, flush, record the intent, swap, and only then record ownership. Whatever a kill leaves
between two steps, `recovery` can read and the next run can finish.
"""

import contextlib
import os
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple, TypeVar

from reconciler.host.ad_hoc import read_ad_hoc, write_ad_hoc
from reconciler.host.fetcher import Fetcher
from reconciler.host.inventory import write_inventory
from reconciler.host.recovery import recovered
from reconciler.host.rescue import Rescue
from reconciler.host.staging import Staging
from reconciler.host.vault import Deposit, Vault
from reconciler.host.withdrawal import Withdrawn
from reconciler.kinds.registry import tree_kind, value_kind
from reconciler.model.address import TARGET, Address
from reconciler.model.errors import Fault, ReconcilerError, disk_fault
from reconciler.model.inventory import Intent, Inventory
from reconciler.model.names import folder_name
from reconciler.model.progress import tracked
from reconciler.model.text import some
from reconciler.plan.changes import POLICY, Change, Plan, TreeChange, ValueChange, VaultChange, address_of
from reconciler.plan.kind import About
from reconciler.storage.folders import delete
from reconciler.storage.store import Store

T = TypeVar("T")
C = TypeVar("C", bound=Change)


class ApplyResult(NamedTuple):
    inventory: Inventory  # for the caller to record
    failed: Sequence[Change] = ()  # with those that only waited for one that failed
    faults: Sequence[Fault] = ()
    unswept: Sequence[Address] = ()


class Applier:
    """For one call of `apply`. One change that fails delays no other."""

    def __init__(
        self, plan: Plan, store: Store, fetcher: Fetcher, rescue: Rescue, withdrawn: Sequence[Withdrawn]
    ) -> None:
        """Raises an `UnknownKindError`, before anything is written, for a change that no kind handles."""
        self._plan, self._store, self._fetcher, self._rescue = plan, store, fetcher, rescue
        self._trees = [_less_withdrawal(change, plan, withdrawn) for change in plan.trees]
        self._stagings = {
            (target, kind): Staging(tree_kind(kind), plan.targets[target], rescue)
            for target, kind in _by_target_and_kind(plan.trees)
        }
        # The rules are part of the inventory, and so are written with it.
        values = [change for change in (*plan.values, *plan.upkeep) if change.kind != POLICY]
        follows = {change.kind: value_kind(change.kind).about.follows for change in values}
        self._values = [change for change in values if follows[change.kind] is None]
        self._of_targets = [change for change in values if follows[change.kind] == TARGET]
        self._followers = [change for change in values if follows[change.kind] not in (None, TARGET)]
        self._failed: dict[Address, Change] = {}
        self._faults: list[Fault] = []
        self._unswept = set(plan.bytecode)

    def apply(self) -> ApplyResult:
        plan = self._plan
        self._fill_vault()
        if plan.before.targets:
            write_inventory(self._store, plan.before)  # recovery must know each place where we may stage
        self._write_values(self._of_targets)
        inodes = self._stage()
        self._release_adopted()
        intended = plan.before._replace(intent=_intent(plan, inodes), host=plan.result.host)
        write_inventory(self._store, intended)
        # A skill is pinned before it appears and unpinned after it has gone, so the Curator never sees it bare.
        self._write_values(change for change in self._followers if change.action != "remove")
        self._swap_trees(intended)
        self._sweep()
        self._write_values(self._values)
        self._write_values(change for change in self._followers if change.action == "remove")
        self._drop_ad_hoc()
        self._empty_vault()
        faults = list(dict.fromkeys(self._faults))
        return ApplyResult(self._achieved(intended), list(self._failed.values()), faults, sorted(self._unswept))

    @contextlib.contextmanager
    def _isolated(self, *changes: Change) -> Iterator[None]:
        try:
            yield
        except (OSError, ReconcilerError) as error:
            fault = disk_fault(error) if isinstance(error, OSError) else error.faults[0]
            if names := list(dict.fromkeys(change.name for change in changes)):
                fault = fault._replace(message=f"{some(names, 3)}: {fault.message}")
            self._faults.append(fault)
            self._fail(changes)

    def _fail(self, changes: Iterable[Change]) -> None:
        self._failed.update((address_of(change), change) for change in changes)

    def _unfailed(self, changes: Iterable[C]) -> list[C]:
        return [change for change in changes if address_of(change) not in self._failed]

    def _fill_vault(self) -> None:
        """All at once, which needs one flush. If that fails, one by one, so that a skill's failure is its own."""
        changes = [change for change in self._plan.vault if change.record]
        try:
            self._deposit(changes)
        except (OSError, ReconcilerError):
            for change in changes:
                needing = [tree for tree in self._plan.trees if tree.after and tree.after.digest == change.digest]
                with self._isolated(change, *needing):
                    self._deposit([change])

    def _deposit(self, changes: Sequence[VaultChange]) -> None:
        if records := [change.record for change in changes if change.record]:
            Vault(self._store).store(
                Deposit(record.name, self._fetcher.tree(record), record.pin.origin if record.pin else None)
                for record in records
            )

    def _empty_vault(self) -> None:
        if changes := [change for change in self._plan.vault if change.action == "remove"]:
            with self._isolated(*changes):
                for change in changes:
                    delete(self._store.injected / folder_name(change.name))
                Vault(self._store).discard(change.digest for change in changes)

    def _drop_ad_hoc(self) -> None:
        """An ad hoc entry ends when it is revoked, and when Git takes its name over."""
        revoked = {change.digest for change in self._plan.vault if change.action == "remove"}
        installed = {address.full_name for address in self._plan.result.trees}
        with self._isolated():
            skills = read_ad_hoc(self._store)
            left = {name: s for name, s in skills.items() if s.pin.digest not in revoked and name not in installed}
            if left != skills:
                write_ad_hoc(self._store, left)

    def _stage(self) -> dict[Address, int]:
        inodes = {}
        on_disk = [
            change for change in self._unfailed(self._trees) if change.source or change.after or change.displaces
        ]
        for (target, kind), changes in _by_target_and_kind(on_disk).items():
            staging, project = self._stagings[target, kind], tree_kind(kind).project
            with self._isolated(*changes):
                staging.open()
                for change in tracked(changes, "Staging", _label_of):
                    if change.after and (change.files or change.source is None or _is_nested_move(change)):
                        with self._isolated(change):
                            tree = project(change.after, self._fetcher.tree(change.after), self._plan.targets[target])
                            inodes[address_of(change)] = staging.stage(change.name, tree)
                staging.flush_staged()
        return inodes

    def _release_adopted(self) -> None:
        for change in self._unfailed(self._trees):
            if tree_kind(change.kind).has_agents_rules and (change.action in ("adopt", "repair") or change.displaces):
                target = self._plan.targets[change.target]
                with self._isolated(change):
                    target.agent.release(target, change, self._rescue.of_target(target.name))

    def _swap_trees(self, intended: Inventory) -> None:
        # Removals first: a newcomer may need their place.
        ordered = sorted(self._unfailed(self._trees), key=lambda change: change.after is not None)
        for change in tracked(ordered, "Swapping", _label_of):
            with self._isolated(change):
                _swap(change, self._stagings[change.target, change.kind])
        for staging in self._stagings.values():
            with self._isolated():
                staging.flush_live()
            self._faults += map(disk_fault, staging.rescue_displaced(intended))

    def _sweep(self) -> None:
        for target, kind, file in self._plan.bytecode:
            path = tree_kind(kind).root(self._plan.targets[target]) / file
            with self._isolated():
                path.unlink(missing_ok=True)
                self._unswept.remove(Address(target, kind, file))
            with contextlib.suppress(OSError):
                os.rmdir(path.parent)

    def _write_values(self, changes: Iterable[ValueChange]) -> None:
        for (target, kind_name), group in _by_target_and_kind(changes).items():
            kind = value_kind(kind_name)
            self._fail([change for change in group if self._waits(change, kind.about)])
            if ready := self._unfailed(group):
                owned = self._plan.before.values_on(target, kind_name)
                with self._isolated(*ready):
                    kind.write(self._plan.targets[target], ready, owned, self._rescue.of_target(target))

    def _waits(self, change: ValueChange, about: About) -> bool:
        """What follows a resource neither comes nor goes when the change to that resource has failed."""
        if about.follows is None:
            return change.action != "remove" and (change.target, change.kind) in self._unguarded()
        if change.action not in ("create", "remove"):
            return False
        if about.one_for_each:
            return Address(change.target, about.follows, change.name) in self._failed
        return any((failed.target, failed.kind) == (change.target, about.follows) for failed in self._failed)

    def _unguarded(self) -> set[tuple[str, str | None]]:
        """Each target and kind that lacks what must be there before it."""
        failed = [change for change in self._followers if address_of(change) in self._failed]
        abouts = [(change.target, value_kind(change.kind).about) for change in failed]
        return {(target, about.follows) for target, about in abouts if about.guards}

    def _achieved(self, intended: Inventory) -> Inventory:
        result = self._plan.result
        if not self._faults:
            return result
        # The host itself says how far each change got, just as it does after a kill.
        found = recovered(self._store, intended)
        return result._replace(
            targets=found.targets,
            trees=self._mixed(result.trees, found.trees),
            values=self._mixed(result.values, found.values),
            restoring=found.restoring,
            revision=found.revision if self._failed else result.revision,  # the host is not at the new one yet
        )

    def _mixed(self, planned: Mapping[Address, T], found: Mapping[Address, T]) -> dict[Address, T]:
        done = {address: entry for address, entry in planned.items() if address not in self._failed}
        return done | {address: entry for address, entry in found.items() if address in self._failed}


def _label_of(change: Change) -> str:
    return address_of(change).label


def _by_target_and_kind(changes: Iterable[C]) -> dict[tuple[str, str], list[C]]:
    groups = defaultdict(list)
    for change in changes:
        groups[change.target, change.kind].append(change)
    return groups


def _intent(plan: Plan, inodes: Mapping[Address, int]) -> Intent:
    changed = set(map(address_of, plan.values))
    return Intent(
        trees={address_of(change): change.after for change in plan.trees if change.after},
        inodes=inodes,
        values={address: owned for address, owned in plan.result.values.items() if address in changed},
    )


def _less_withdrawal(change: TreeChange, plan: Plan, withdrawn: Sequence[Withdrawn]) -> TreeChange:
    """What is left to do, where the old version has gone already."""
    place = str(plan.targets[change.target].root), change.kind, change.source
    if any((each.root, each.kind, each.key) == place for each in withdrawn):
        return change._replace(source=None)
    return change


def _swap(change: TreeChange, staging: Staging) -> None:
    name, source = change.name, change.source
    for folder in change.displaces:
        staging.rescue(name, folder)
    if source and (change.after is None or _is_nested_move(change)):
        staging.take_out(name, source)
        source = None
    if change.after is None:
        return
    if source is None:
        staging.install(name, change.after.folder)
        return
    if source != change.after.folder:
        staging.move(source, change.after.folder)
    if change.files:
        staging.replace(name, change.after.folder)


def _is_nested_move(change: TreeChange) -> bool:
    """A directory cannot be renamed into itself, nor onto its own parent."""
    if not (change.source and change.after):
        return False
    outer, inner = sorted((change.source, change.after.folder), key=len)
    return inner.startswith(f"{outer}/")
