"""How the last apply ended.

The store's copy is rewritten only when the outcome changes, so that a converged apply changes no file there.
The cache's copy is written every time, and so knows when the host was last heard from.
"""

import contextlib
import time
from functools import partial
from pathlib import Path
from typing import NamedTuple

from reconciler.plan.changes import Hold
from reconciler.storage.cache import cache_root, key_of, recall, remember
from reconciler.storage.codec import decoded, encoded
from reconciler.storage.files import real
from reconciler.storage.formats import Format
from reconciler.storage.records import DamagedError
from reconciler.storage.store import Store

FILE = "attempt.json"


class Attempt(NamedTuple):
    revision: str | None
    held: tuple[Hold, ...]
    errors: tuple[str, ...]
    time: float = 0  # seconds since the epoch


_FORMAT = Format(Attempt)


def read_attempt(store: Store) -> Attempt | None:
    copies = (_from_store(store), recall(_cached(store), partial(decoded, Attempt)))
    return max(filter(None, copies), key=lambda attempt: attempt.time, default=None)


def record_attempt(store: Store, attempt: Attempt, *, touch_store: bool) -> None:
    attempt = attempt._replace(held=tuple(hold._replace(files=()) for hold in attempt.held), time=time.time())
    remember(_cached(store), encoded(attempt))
    with contextlib.suppress(OSError):  # a full disk is this run's news already
        stored = _from_store(store) if touch_store else attempt
        if stored is None or stored._replace(time=attempt.time) != attempt:
            _FORMAT.write(store.root / FILE, attempt)


def _from_store(store: Store) -> Attempt | None:
    try:
        return _FORMAT.read(store.root / FILE)
    except DamagedError:
        return None


def _cached(store: Store) -> Path:
    return cache_root() / "attempts" / key_of(str(real(store.home)))
