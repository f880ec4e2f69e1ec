"""What a host follows, so that an option which is left out keeps its value."""

import contextlib
import os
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
    """From the spare where the file is unreadable or gone, since losing it would drop the signers."""
    errors: list[DamagedError | OSError] = []
    for file in filter(os.path.lexists, (store.root / FILE, store.root / _SPARE)):
        try:
            if following := _FORMAT.read(file):
                return following
        except DamagedError as error:
            remedy = f"Move {FILE} and {_SPARE} aside, and apply with all of this host's options."
            errors.append(DamagedError.of([error.faults[0]._replace(remedy=remedy)]))
        except OSError as error:
            errors.append(error)
    if errors:
        raise errors[0]
    return None


def write_following(store: Store, following: Following) -> None:
    """A home that only ever reads a directory needs no record."""
    if read_following(store) != following or (following != Following() and read_recorded(store) is None):
        _FORMAT.write(store.root / FILE, following, store.root / _SPARE)
    elif following != Following():
        with contextlib.suppress(OSError):  # one copy is whole, and no revocation waits for the other's repair
            _FORMAT.write(store.root / FILE, following, store.root / _SPARE)


def host_groups(store: Store, desired: Desired, inventory: Inventory) -> frozenset[str]:
    return desired.groups_of(inventory.host_name(), read_following(store).groups)
