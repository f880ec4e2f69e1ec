"""What nobody declared, under `policy.unmanaged`: only counted, held, or moved to rescue/."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from reconciler.model.address import Address
from reconciler.model.inventory import Inventory
from reconciler.plan.candidates import Unavailable
from reconciler.plan.changes import Hold, TreeChange, ValueChange
from reconciler.plan.inputs import Observed, Wanted
from reconciler.plan.target import Stranger

_QUARANTINED = "unmanaged, and policy.unmanaged is quarantine"
_DECLARE = "Declare it with `reconcile import`, or take it out."


class DecidedStrangers(NamedTuple):
    trees: Sequence[TreeChange] = ()
    values: Sequence[ValueChange] = ()
    held: Sequence[Hold] = ()
    left: Sequence[Stranger] = ()  # unmanaged, and still there afterwards


def in_the_way(wanted: Wanted, observed: Observed) -> Iterator[Address]:
    """What is declared where something unmanaged stands. Under quarantine, that one gives way unasked."""
    if wanted.unmanaged != "quarantine":
        return
    by_folder = {(at.target, at.kind, record.folder): at for at, record in wanted.records.items()}
    for stranger in filter(_can_move, observed.strangers):
        yield by_folder.get((stranger.target, stranger.kind, stranger.folder), stranger.address)


def decide_strangers(
    wanted: Wanted, observed: Observed, after: Inventory, changes: Iterable[TreeChange], spared: Collection[Address]
) -> DecidedStrangers:
    """`after` and `changes` are those of all that is declared."""
    staying = list(_staying(observed, after, changes))
    served = wanted.targets.keys() - {*wanted.retired, *wanted.held}
    unmanaged = [stranger for stranger in staying if stranger.target in served and not stranger.is_stock]
    moving = [stranger for stranger in unmanaged if _is_to_move(stranger, wanted, spared)]
    gone = set(moving)
    left = [stranger for stranger in unmanaged if stranger not in gone]
    held = [hold for stranger in staying if stranger not in gone for hold in observed.revoked.get(stranger, ())]
    if wanted.unmanaged != "report":
        held += [unmanaged_hold(each) for each in left if each not in observed.revoked and not _is_spared(each, spared)]
    return DecidedStrangers(
        trees=list(_tree_removals((each for each in moving if each.has_files), observed)),
        values=list(_value_removals(moving, observed, after)),
        held=held,
        left=left,
    )


def unmanaged_hold(stranger: Stranger) -> Hold:
    reason = f"nobody declared this {stranger.kind.replace('_', ' ')} ({stranger.folder})"
    return Hold.at(stranger.address, "unmanaged", reason, stranger.stays or _DECLARE)


def is_owned(stranger: Stranger, inventory: Inventory) -> bool:
    return not stranger.has_files and (stranger.value in inventory.values or stranger.part_of in inventory.values)


def _staying(observed: Observed, after: Inventory, changes: Iterable[TreeChange]) -> Iterator[Stranger]:
    """Those that no declaration adopts or displaces."""
    taken = {(at.target, at.kind, tree.folder) for at, tree in after.trees.items()}
    taken |= {(change.target, change.kind, folder) for change in changes for folder in change.displaces}
    for stranger in observed.strangers:
        is_adopted = (stranger.target, stranger.kind, stranger.folder) in taken or is_owned(stranger, after)
        if not is_adopted:
            yield stranger


def _can_move(stranger: Stranger) -> bool:
    return not (stranger.stays or stranger.is_stock)


def _is_spared(stranger: Stranger, spared: Collection[Address]) -> bool:
    return stranger.address in spared or stranger.value in spared


def _is_to_move(stranger: Stranger, wanted: Wanted, spared: Collection[Address]) -> bool:
    declared = wanted.trees.get(stranger.address)
    may_be_adopted = isinstance(declared, Unavailable) and declared.hold is None  # once its source answers
    is_spared = may_be_adopted or _is_spared(stranger, spared)
    return wanted.unmanaged == "quarantine" and _can_move(stranger) and not is_spared


def _tree_removals(strangers: Iterable[Stranger], observed: Observed) -> Iterator[TreeChange]:
    namesakes: dict[Address, list[Stranger]] = defaultdict(list)
    for stranger in strangers:
        namesakes[stranger.address].append(stranger)
    for (target, kind, name), copies in namesakes.items():
        folders = tuple(copy.folder for copy in copies)
        yield TreeChange(
            target=target,
            kind=kind,
            name=name,
            action="remove",
            reason=_QUARANTINED if folders == (name,) else f"{', '.join(folders)} is {_QUARANTINED}",
            before=None,
            after=None,
            displaces=folders,
            guarded=not any(copy in observed.revoked for copy in copies),
        )


def _value_removals(strangers: Iterable[Stranger], observed: Observed, after: Inventory) -> Iterator[ValueChange]:
    for address, stranger in {each.value: each for each in strangers if each.value}.items():
        reading = observed.values.get((address.target, address.kind))
        if reading and address.name in reading.values and address not in after.values:
            yield ValueChange(
                target=address.target,
                kind=address.kind,
                name=address.name,
                action="remove",
                reason=_QUARANTINED,
                before=reading.values[address.name],
                rescue=True,
                guarded=not stranger.has_files and stranger not in observed.revoked,  # a tree counts once
            )
