"""Carrying out a plan. The caller holds the home's lock.

Vault and stage, flush, record the intent, swap, and only then record ownership. Whatever a kill leaves
between two steps, `settle` can read and the next run can finish.
"""

import contextlib
import os
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from reconciler.hermes.home import Home
from reconciler.host import apply_values
from reconciler.host.ad_hoc import read_ad_hoc, write_ad_hoc
from reconciler.host.inventory import write_inventory
from reconciler.host.library import Library
from reconciler.host.rescue import Rescue
from reconciler.host.settle import settle
from reconciler.host.staging import Staging
from reconciler.host.vault import Deposit, Vault
from reconciler.model.errors import Fault, ReconcilerError, disk_fault
from reconciler.model.inventory import Intent, Inventory
from reconciler.plan.changes import Change, Plan, SkillChange
from reconciler.plan.projection import project
from reconciler.storage.folders import delete


class Failure(NamedTuple):
    changes: Sequence[Change]
    fault: Fault | None  # None when they only waited for a change that failed


class Applier:
    """One change that fails delays no other; `failures` lists them."""

    def __init__(self, home: Home, library: Library, rescue: Rescue) -> None:
        self._home, self._library, self._rescue = home, library, rescue
        self._staging = Staging(home, rescue)
        self.failures: list[Failure] = []

    def apply(self, plan: Plan, before: Inventory) -> Inventory:
        """Returns the inventory for the caller to record."""
        self._fill_vault(plan)
        inodes = self._stage(plan.skills)
        self._release_from_hub(plan)
        intended = apply_values.with_earlier_pins(self._home, plan, before)
        intended = intended._replace(intent=_intent(plan, inodes), host=plan.result.host)
        write_inventory(self._home, intended)
        self._change_values(plan, intended, apply_values.BEFORE_SKILLS)
        # Removals first: a newcomer may need their place.
        for change in sorted(self._unfailed(plan.skills), key=lambda change: change.after is not None):
            with self._isolated(change):
                self._swap(change)
        self._staging.flush_live()
        self._staging.rescue_displaced(intended)
        self._sweep(plan.sweep)
        self._change_values(plan, intended, apply_values.AFTER_SKILLS)
        self._drop_ad_hoc(plan)
        self._empty_vault(plan)
        return self._achieved(plan, intended)

    @contextlib.contextmanager
    def _isolated(self, *changes: Change) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            self.failures.append(Failure(changes, disk_fault(error)))
        except ReconcilerError as error:
            self.failures.append(Failure(changes, error.faults[0]))

    def _unfailed(self, changes: Sequence[SkillChange]) -> list[SkillChange]:
        failed = {
            change.name for failure in self.failures for change in failure.changes if change.kind in ("skill", "vault")
        }
        return [change for change in changes if change.name not in failed]

    def _fill_vault(self, plan: Plan) -> None:
        changes = [change for change in plan.vault if change.record]
        records = [change.record for change in changes if change.record]
        if records:
            with self._isolated(*changes):
                deposits = (Deposit(r.name, self._library.tree(r), r.pin.origin if r.pin else None) for r in records)
                Vault(self._home).store(deposits)

    def _empty_vault(self, plan: Plan) -> None:
        if changes := [change for change in plan.vault if change.action == "remove"]:
            with self._isolated(*changes):
                for change in changes:
                    delete(self._home.injected / change.name)
                Vault(self._home).discard(change.digest for change in changes)

    def _drop_ad_hoc(self, plan: Plan) -> None:
        """An ad hoc entry ends when it is revoked, and when Git takes its name over."""
        revoked = {change.digest for change in plan.vault if change.action == "remove"}
        with self._isolated():
            skills = read_ad_hoc(self._home)
            left = {n: s for n, s in skills.items() if s.pin.digest not in revoked and n not in plan.result.skills}
            if left != skills:
                write_ad_hoc(self._home, left)

    def _stage(self, changes: Sequence[SkillChange]) -> dict[str, int]:
        inodes: dict[str, int] = {}
        if not changes:
            return inodes
        self._staging.open()
        for change in self._unfailed(changes):
            if change.after and (change.files or _is_nested_move(change)):
                with self._isolated(change):
                    tree = project(
                        change.name, self._library.tree(change.after), sandboxed=change.after.sandbox is not None
                    )
                    inodes[change.name] = self._staging.stage(change.name, tree)
        if inodes:
            self._staging.flush_staged()
        return inodes

    def _release_from_hub(self, plan: Plan) -> None:
        for change in self._unfailed(plan.skills):
            if change.action in ("adopt", "repair") or change.displaces:
                with self._isolated(change):
                    apply_values.release_from_hub(self._home, change, self._rescue)

    def _swap(self, change: SkillChange) -> None:
        name, source, staging = change.name, change.source, self._staging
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

    def _sweep(self, paths: Sequence[str]) -> None:
        for path in (self._home.skills / path for path in paths):
            with self._isolated():
                path.unlink(missing_ok=True)
            with contextlib.suppress(OSError):
                os.rmdir(path.parent)

    def _change_values(self, plan: Plan, inventory: Inventory, steps: Sequence[apply_values.Step]) -> None:
        # What follows a skill stays for as long as its removal has not worked.
        staying = {change.name for change in plan.skills} - {c.name for c in self._unfailed(plan.skills)}
        for select, perform in steps:
            changes = select(plan)
            waiting = [
                c for c in changes if c.kind in ("pin", "manifest") and c.action == "remove" and c.name in staying
            ]
            self.failures += [Failure([c], None) for c in waiting]
            if changes := [change for change in changes if change not in waiting]:
                with self._isolated(*changes):
                    perform(self._home, changes, inventory, self._rescue)

    def _achieved(self, plan: Plan, intended: Inventory) -> Inventory:
        failed = {(change.kind, change.name) for failure in self.failures for change in failure.changes}
        unpinned = {c.name for c in plan.of_kind("pin") if c.action == "remove" and ("pin", c.name) not in failed}
        result = plan.result._replace(pins={n: v for n, v in intended.pins.items() if n not in unpinned})
        if not self.failures:
            return result
        # The host itself says how far each change got, just as it does after a kill.
        found, done = settle(self._home, intended), {change.name for change in self._unfailed(plan.skills)}
        changed = {change.name for change in plan.skills}
        skills = {n: s for n, s in result.skills.items() if n in done or n not in changed}
        skills |= {n: s for n, s in found.skills.items() if n in changed - done}
        kinds = {kind for kind, _ in failed}
        return result._replace(
            skills=skills,
            config=found.config if "config" in kinds else result.config,
            workers=found.workers if "worker" in kinds else result.workers,
            restoring=found.restoring,
            hook=found.hook if "hook" in kinds else result.hook,
        )


def _intent(plan: Plan, inodes: dict[str, int]) -> Intent:
    skills = {change.name: change.after for change in plan.skills if change.after}
    return Intent(skills, inodes, plan.result.config, plan.result.workers)


def _is_nested_move(change: SkillChange) -> bool:
    """A folder cannot be renamed into itself, nor onto its own parent."""
    if not (change.source and change.after):
        return False
    outer, inner = sorted((change.source, change.after.folder), key=len)
    return inner.startswith(f"{outer}/")
