"""The desired state as last applied. Dispatch works from it, and so does a host whose remote is down."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from reconciler.hermes.home import Home
from reconciler.model.lock import Lock, Pin
from reconciler.model.spec import Desired
from reconciler.storage.files import write_if_changed
from reconciler.storage.records import DamagedError, read_record, write_record

VERSION = 1
FILE = "applied.json"


class Applied(NamedTuple):
    desired: Desired
    lock: Lock
    local: Mapping[str, str]  # the digest of each local skill of this host
    source: str  # the state's Git URL, or its folder
    base: Path  # where an index's relative path starts
    revision: str | None
    ref: str | None = None
    folder: str | None = None  # of the state in its repository, when it was pulled

    def revoking(self, revoked: tuple[str, ...]) -> "Applied":
        """With more revocations, which reach a host even when nothing else does."""
        data = self.desired.data
        merged = list(dict.fromkeys((*self.desired.policy.revoked, *revoked)))
        if len(merged) == len(self.desired.policy.revoked):
            return self
        return self._replace(
            desired=Desired.from_data({**data, "policy": {**data.get("policy", {}), "revoked": merged}})
        )


def read_applied(home: Home) -> Applied | None:
    return read_record(home.ours / FILE, VERSION, _decode)


def read_applied_if_whole(home: Home) -> Applied | None:
    """For an apply, which has the state at hand and writes the file again."""
    try:
        return read_applied(home)
    except DamagedError:
        return None


def write_applied(home: Home, applied: Applied) -> None:
    lock = {name: pin.to_data() for name, pin in applied.lock.items()}
    data = applied._asdict() | {"desired": applied.desired.data, "lock": lock, "base": str(applied.base)}
    write_record(home.ours / FILE, VERSION, data)


def snapshot_file(home: Home, index: str) -> Path:
    """The host's copy of a snapshot index."""
    return home.ours / "snapshots" / f"{index}.json"


def write_snapshots(home: Home, snapshots: Mapping[str, bytes]) -> None:
    for index, content in snapshots.items():
        write_if_changed(snapshot_file(home, index), content)


def _decode(data: Mapping[str, Any]) -> Applied:
    lock = {name: Pin.from_data(entry) for name, entry in data["lock"].items()}
    desired = Desired.from_data(data["desired"])
    fields = {name: data[name] for name in ("source", "revision", "ref", "folder")}
    return Applied(desired, lock, dict(data["local"]), base=Path(data["base"]), **fields)
