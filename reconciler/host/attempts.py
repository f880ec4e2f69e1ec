"""How the last apply ended.

The home's copy is rewritten only when the outcome changes, so that a converged apply changes no file there.
The cache's copy is written every time, and so knows when the host was last heard from.
"""

import contextlib
import time
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from reconciler.hermes.home import Home
from reconciler.plan.changes import Hold
from reconciler.storage.cache import cache_root, key_of, recall, remember
from reconciler.storage.files import real
from reconciler.storage.records import DamagedError, read_record, write_record

VERSION = 1
FILE = "attempt.json"


class Attempt(NamedTuple):
    revision: str | None
    held: tuple[Hold, ...]
    errors: tuple[str, ...]
    time: float = 0  # seconds since the epoch


def read_attempt(home: Home) -> Attempt | None:
    copies = (_from_home(home), recall(_cached(home), _decode))
    return max(filter(None, copies), key=lambda attempt: attempt.time, default=None)


def record_attempt(home: Home, attempt: Attempt, *, touch_home: bool) -> None:
    attempt = attempt._replace(held=tuple(hold._replace(files=()) for hold in attempt.held), time=time.time())
    data = attempt._asdict() | {"held": [hold._asdict() for hold in attempt.held]}
    remember(_cached(home), data)
    stored = _from_home(home) if touch_home else attempt
    if stored is None or stored._replace(time=attempt.time) != attempt:
        with contextlib.suppress(OSError):  # a full disk is this run's news already
            write_record(home.ours / FILE, VERSION, data)


def _from_home(home: Home) -> Attempt | None:
    try:
        return read_record(home.ours / FILE, VERSION, _decode)
    except DamagedError:
        return None


def _cached(home: Home) -> Path:
    return cache_root() / "attempts" / key_of(str(real(home.root)))


def _decode(data: Mapping[str, Any]) -> Attempt:
    held = tuple(Hold(**hold | {"files": ()}) for hold in data["held"])
    return Attempt(data["revision"], held, tuple(data["errors"]), float(data["time"]))
