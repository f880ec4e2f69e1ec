"""Skills that `vet` vaulted although Git does not declare them. They are never installed."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from reconciler.hermes.home import Home
from reconciler.model.lock import Pin
from reconciler.storage.records import read_record, write_record

VERSION = 1
FILE = "ad-hoc.json"


class AdHocSkill(NamedTuple):
    name: str
    index_name: str
    pin: Pin
    confirmed: bool  # whether a person confirmed this digest

    @property
    def add_command(self) -> str:
        """What would make it permanent."""
        return f"reconcile add {self.index_name}/{self.name}"


def read_ad_hoc(home: Home) -> dict[str, AdHocSkill]:
    return read_record(home.ours / FILE, VERSION, _decode) or {}


def write_ad_hoc(home: Home, skills: Mapping[str, AdHocSkill]) -> None:
    """The caller holds the home's lock."""
    entries = {
        n: {"index": s.index_name, "pin": s.pin.to_data(), "confirmed": s.confirmed}
        for n, s in skills.items()
    }
    write_record(home.ours / FILE, VERSION, {"skills": entries})


def _decode(data: Mapping[str, Any]) -> dict[str, AdHocSkill]:
    return {
        name: AdHocSkill(name, entry["index"], Pin.from_data(entry["pin"]), entry["confirmed"])
        for name, entry in data["skills"].items()
    }
