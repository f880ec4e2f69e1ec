"""Skills that `vet` vaulted although Git does not declare them. They are never installed."""

import shlex
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from reconciler.model.lock import Pin
from reconciler.storage.formats import Format
from reconciler.storage.store import Store

FILE = "ad-hoc.json"
AWAITING_FILE = "awaiting-confirmation.json"


class AdHocSkill(NamedTuple):
    name: str
    index_name: str
    pin: Pin
    confirmed: bool  # whether a person confirmed this digest
    by_path: bool = False  # whether copies of its name differ, so that only the path tells which it is

    @property
    def add_command(self) -> str:
        """What would make it permanent."""
        path = ["--path", self.pin.path] if self.by_path else []
        return shlex.join(["reconcile", "add", f"{self.index_name}/{self.name}", *path])


class _StoredSkill(NamedTuple):
    index: str  # type: ignore[assignment]  # the stored name hides `tuple.index`
    pin: Pin
    confirmed: bool
    by_path: bool = False


class _StoredSkills(NamedTuple):
    skills: Mapping[str, _StoredSkill]


_FORMAT = Format(_StoredSkills)


def read_ad_hoc(store: Store) -> dict[str, AdHocSkill]:
    return _read(store.root / FILE)


def write_ad_hoc(store: Store, skills: Mapping[str, AdHocSkill]) -> None:
    """The caller holds the store's lock."""
    _write(store.root / FILE, skills)


def read_awaiting(store: Store) -> dict[str, AdHocSkill]:
    """What `vet` last showed as awaiting confirmation, which is all that `--confirm` can admit."""
    return _read(store.root / AWAITING_FILE)


def write_awaiting(store: Store, skills: Mapping[str, AdHocSkill]) -> None:
    """The caller holds the store's lock."""
    _write(store.root / AWAITING_FILE, skills)


def _read(path: Path) -> dict[str, AdHocSkill]:
    stored = _FORMAT.read(path) or _StoredSkills({})
    return {name: AdHocSkill(name, *fields) for name, fields in stored.skills.items()}


def _write(path: Path, skills: Mapping[str, AdHocSkill]) -> None:
    _FORMAT.write(path, _StoredSkills({name: _StoredSkill(*skill[1:]) for name, skill in skills.items()}))
