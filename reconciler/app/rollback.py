"""`history`, `rollback` and `resume`."""

from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple, overload

from reconciler.app.planning import Planning, Proposal
from reconciler.app.reconcile import carry_out, open_inventory
from reconciler.app.requests import Outcome, Request
from reconciler.hermes.home import Home
from reconciler.host.applied import Applied, read_applied
from reconciler.host.generations import Generation, generation_numbers, read_generation
from reconciler.host.inventory import store_lock, write_inventory
from reconciler.host.recovery import current_inventory
from reconciler.host.rescue import Rescue
from reconciler.kinds.registry import KINDS
from reconciler.model.address import SKILL, Address
from reconciler.model.errors import InputError
from reconciler.model.inventory import Inventory
from reconciler.model.text import some
from reconciler.storage.records import DamagedError


class Step(NamedTuple):
    """A generation, and how it differs from the one before it."""

    generation: Generation
    added: Sequence[str]
    changed: Sequence[str]
    removed: Sequence[str]


class StepSummary(NamedTuple):
    """A step without its inventory."""

    number: int
    time: int
    revision: str | None
    digest: str
    restores: int | None
    added: Sequence[str]
    changed: Sequence[str]
    removed: Sequence[str]


class Steps(Sequence[Step]):
    """Only the summaries are in memory. A step's generation is read when that step is asked for."""

    def __init__(self, home: Home, summaries: Sequence[StepSummary]) -> None:
        self._home, self.summaries = home, summaries

    def __len__(self) -> int:
        return len(self.summaries)

    @overload
    def __getitem__(self, index: int) -> Step: ...

    @overload
    def __getitem__(self, index: slice) -> "Steps": ...

    def __getitem__(self, index: int | slice) -> "Step | Steps":
        if isinstance(index, slice):
            return Steps(self._home, self.summaries[index])
        summary = self.summaries[index]
        generation = read_generation(self._home.store, summary.number)
        if generation is None:
            raise InputError("no_generation", f"generation {summary.number} is gone", "Ask for the history again.")
        return Step(generation, summary.added, summary.changed, summary.removed)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Sequence):
            return NotImplemented
        return len(self) == len(other) and all(ours == theirs for ours, theirs in zip(self, other, strict=True))


class History(NamedTuple):
    steps: Steps  # oldest first
    damaged: Sequence[int]

    def only(self, number: int) -> "History":
        numbers = [step.number for step in self.steps.summaries]
        if number in self.damaged:
            return History(self.steps[:0], [number])
        if number not in numbers:
            raise _no_generation(number, numbers)
        position = numbers.index(number)
        return History(self.steps[position : position + 1], [])


class RollbackPlan(NamedTuple):
    generation: Generation
    outcome: Outcome
    paused: bool  # whether the host is paused already


def history(home_folder: Path | str | None = None) -> History:
    home = Home.locate(home_folder)
    summaries, damaged, before = [], [], _versions(Inventory())
    for number in generation_numbers(home.store):
        try:
            generation = read_generation(home.store, number)
        except DamagedError:
            generation = None
        if generation is None:
            damaged.append(number)
            continue
        after = _versions(generation.inventory)
        changed = [name for name in sorted(after.keys() & before.keys()) if after[name] != before[name]]
        added, removed = sorted(after.keys() - before.keys()), sorted(before.keys() - after.keys())
        summary = StepSummary(
            number=number,
            time=generation.time,
            revision=generation.inventory.revision,
            digest=generation.inventory.digest,
            restores=generation.restores,
            added=added,
            changed=changed,
            removed=removed,
        )
        summaries.append(summary)
        before = after
    return History(Steps(home, summaries), damaged)


def rollback(home_folder: Path | str | None = None, number: int | None = None) -> tuple[Generation, Outcome]:
    """Bring back a generation from the vault, under today's policy, and pause applies."""
    home = Home.locate(home_folder)
    _generation_to_restore(home, number)  # before the lock, which would create the home
    with ExitStack() as resources:
        resources.enter_context(store_lock(home.store))
        generation, rescue, applied = _generation_to_restore(home, number), Rescue(home.store), _applied_policy(home)
        inventory, _ = open_inventory(home, rescue)
        inventory = _restoring(inventory, generation)
        # Recorded before anything moves, so that the next apply finishes an interrupted rollback.
        write_inventory(home.store, inventory)
        proposal = _propose(home, generation, applied, inventory, resources)
        return generation, carry_out(proposal, inventory, rescue)


def plan_rollback(home_folder: Path | str | None = None, number: int | None = None) -> RollbackPlan:
    """What `rollback` would do. Writes only to the cache."""
    home = Home.locate(home_folder)
    generation, applied = _generation_to_restore(home, number), _applied_policy(home)
    inventory = current_inventory(home.store)
    with ExitStack() as resources:
        proposal = _propose(home, generation, applied, _restoring(inventory, generation), resources)
    return RollbackPlan(generation=generation, outcome=proposal.outcome, paused=inventory.paused is not None)


def resume(home_folder: Path | str | None = None) -> bool:
    """Whether the host was paused."""
    home = Home.locate(home_folder)
    if not home.ours.exists():
        return False
    with store_lock(home.store):
        inventory, _ = open_inventory(home, Rescue(home.store))
        if inventory.paused:
            write_inventory(home.store, inventory._replace(paused=None, restoring=None))
        return inventory.paused is not None


def _applied_policy(home: Home) -> Applied:
    applied = read_applied(home.store)
    if applied is None:
        raise InputError("no_state", "the host has no applied policy to judge by", "Run `reconcile --apply`.")
    return applied


def _restoring(inventory: Inventory, generation: Generation) -> Inventory:
    return inventory._replace(paused=f"rolled back to generation {generation.number}", restoring=generation.number)


def _propose(
    home: Home, generation: Generation, applied: Applied, inventory: Inventory, resources: ExitStack
) -> Proposal:
    return Planning(Request(offline=True), home, inventory, resources).restore(generation.number, applied)


def _generation_to_restore(home: Home, number: int | None) -> Generation:
    numbers = generation_numbers(home.store)
    if number is None:
        # After a rollback, the next goes further back and does not undo it.
        newest = read_generation(home.store, numbers[-1]) if numbers else None
        current = (newest.restores or newest.number) if newest else 0
        number = max((earlier for earlier in numbers if earlier < current), default=None)
    if number is None:
        raise InputError("no_generation", "there is no earlier generation", "`reconcile history` lists them.")
    generation = read_generation(home.store, number) if number in numbers else None
    if generation is None:
        raise _no_generation(number, numbers)
    return generation


def _no_generation(number: int, numbers: Sequence[int]) -> InputError:
    message = f"there is no generation {number}"
    if 0 < number < min(numbers, default=0):
        message += ": it has been collected by gc"
    known = some([str(n) for n in reversed(numbers)], 10) or "none"
    return InputError("no_generation", message, f"This host has {known}.")


def _versions(inventory: Inventory) -> dict[str, object]:
    return {history_label(address): version for address, version in declared_versions(inventory).items()}


def history_label(address: Address) -> str:
    """A skill needs no kind before its name."""
    return address.label if address.kind == SKILL else f"{address.kind} {address.label}"


def declared_versions(inventory: Inventory) -> dict[Address, object]:
    versions = {address: tree.version for address, tree in inventory.trees.items()}
    versions |= {address: owned.version for address, owned in inventory.values.items()}
    places = inventory.places
    declared = {kind.about.name for kind in KINDS if kind.about.section}
    return {
        address: (version, places.get(address.target))
        for address, version in versions.items()
        if address.kind in declared
    }
