"""What a host follows, so that an option which is left out keeps its value."""

import contextlib
from typing import NamedTuple

from reconciler.host.applied import read_applied_if_whole
from reconciler.model.inventory import Inventory
from reconciler.model.spec import Desired
from reconciler.storage.formats import Format
from reconciler.storage.records import DamagedError
from reconciler.storage.store import Store

FILE, _SPARE = "following.json", "following.spare.json"


class Following(NamedTuple):
    url: str | None = None  # of the repository that it pulls
    ref: str | None = None
    path: str | None = None
    signers: str | None = None  # the absolute path of the file
    report: str | None = None
    groups: tuple[str, ...] = ()  # that `--group` put it in


_FORMAT = Format(Following, required=Following._fields)


def read_following(store: Store) -> Following:
    """A home without the record follows what it last applied."""
    if stored := read_recorded(store):
        return stored
    applied = read_applied_if_whole(store)
    was_pulled = applied is not None and (applied.folder is not None or applied.ref is not None)
    return Following(applied.source, applied.ref) if applied and was_pulled else Following()


def read_recorded(store: Store) -> Following | None:
    """From the spare where the file is damaged or gone, since losing it would drop the signers."""
    try:
        return _FORMAT.read(store.root / FILE) or _FORMAT.read(store.root / _SPARE)
    except DamagedError as error:
        with contextlib.suppress(DamagedError):
            if spare := _FORMAT.read(store.root / _SPARE):
                return spare
        remedy = f"Move it and {_SPARE} aside, and apply with all of this host's options."
        raise DamagedError.of([error.faults[0]._replace(remedy=remedy)]) from error


def write_following(store: Store, following: Following) -> None:
    """A home that only ever reads a directory needs no record."""
    if following != Following() or read_following(store) != following:
        _FORMAT.write(store.root / FILE, following, store.root / _SPARE)


def host_groups(store: Store, desired: Desired, inventory: Inventory) -> frozenset[str]:
    return desired.groups_of(inventory.host_name(), read_following(store).groups)
