"""Which report of a place is this home's.

A name does not tell: two laptops may have the same, and the same path to the home. So the home keeps a random seed.
"""

import contextlib
import os
import re
from pathlib import Path
from typing import NamedTuple

from reconciler.storage.cache import key_of
from reconciler.storage.files import real
from reconciler.storage.formats import Format
from reconciler.storage.records import DamagedError
from reconciler.storage.store import Store

FILE = "reporter.json"
_MACHINE_ID = Path("/etc/machine-id")
_DIGITS = 12
_NAME_LENGTH = 40


class Reporter(NamedTuple):
    seed: str
    host: str  # the name under which it last reported


_FORMAT = Format(Reporter)


def reporter_of(store: Store, host: str) -> Reporter:
    """The first call makes one. So does a call that finds it damaged."""
    with contextlib.suppress(DamagedError):
        if found := _FORMAT.read(store.root / FILE):
            return found
    reporter = Reporter(seed=os.urandom(16).hex(), host=host)
    write_reporter(store, reporter)
    return reporter


def write_reporter(store: Store, reporter: Reporter) -> None:
    _FORMAT.write(store.root / FILE, reporter)


def instance_of(store: Store, reporter: Reporter) -> str:
    """A copy of the home has the same seed, but another path or another machine."""
    machine = b""
    with contextlib.suppress(OSError):
        machine = _MACHINE_ID.read_bytes()
    return key_of(reporter.seed, str(real(store.home)), machine)[:_DIGITS]


def report_key(host: str, instance: str) -> str:
    """Safe as a file's name and as a ref's, also where letter case is ignored."""
    name = re.sub(r"[^a-z0-9]+", "-", host.lower())[:_NAME_LENGTH].strip("-")
    return f"{name or 'host'}-{instance}"
