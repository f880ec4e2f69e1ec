"""Skills that `vet` vaulted although Git does not declare them. They are never installed."""

import shlex
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from reconciler.hermes.home import Home
from reconciler.model.lock import Pin
from reconciler.storage.records import read_record, write_record

VERSION = 1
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


def read_ad_hoc(home: Home) -> dict[str, AdHocSkill]:
    return read_record(home.ours / FILE, VERSION, _decode) or {}


def write_ad_hoc(home: Home, skills: Mapping[str, AdHocSkill]) -> None:
    """The caller holds the home's lock."""
    _write(home.ours / FILE, skills)


def read_awaiting(home: Home) -> dict[str, AdHocSkill]:
    """What `vet` last showed as awaiting confirmation, which is all that `--confirm` can admit."""
    return read_record(home.ours / AWAITING_FILE, VERSION, _decode) or {}


def write_awaiting(home: Home, skills: Mapping[str, AdHocSkill]) -> None:
    """The caller holds the home's lock."""
    _write(home.ours / AWAITING_FILE, skills)


def _write(path: Path, skills: Mapping[str, AdHocSkill]) -> None:
    entries = {
        name: {"index": s.index_name, "pin": s.pin.to_data(), "confirmed": s.confirmed, "by_path": s.by_path}
        for name, s in skills.items()
    }
    write_record(path, VERSION, {"skills": entries})


def _decode(data: Mapping[str, Any]) -> dict[str, AdHocSkill]:
    return {
        name: AdHocSkill(name, e["index"], Pin.from_data(e["pin"]), e["confirmed"], e.get("by_path", False))
        for name, e in data["skills"].items()
    }
