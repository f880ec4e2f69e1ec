"""The desired state as last applied. Dispatch works from it, and so does a host whose remote is down."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from reconciler.model.bases import BaseTip, revoked_at
from reconciler.model.lock import Lock
from reconciler.model.server import ServerPins
from reconciler.model.spec import Desired
from reconciler.storage.files import read_if_present, write_if_changed
from reconciler.storage.formats import Format
from reconciler.storage.records import DamagedError
from reconciler.storage.store import Store

FILE = "applied.json"


class Applied(NamedTuple):
    desired: Desired
    lock: Lock
    local: Mapping[str, str]  # the digest of each local skill of this host
    source: str  # the state's Git URL, or its directory
    base: Path  # where an index's relative path starts
    revision: str | None
    ref: str | None = None
    folder: str | None = None  # of the state in its repository, when it was pulled
    vendored: bool = False
    servers: ServerPins = {}
    attachments: Mapping[str, str] = {}  # the text of each file that a value names
    tips: tuple[BaseTip, ...] = ()  # one for each base

    def knowing(self, tips: Iterable[BaseTip]) -> "Applied":
        """With what the tips of its bases revoke now."""
        fresh = {tip.pin.spec.location: tip.revoked for tip in tips}
        known = tuple(tip._replace(revoked=fresh.get(tip.pin.spec.location, tip.revoked)) for tip in self.tips)
        if known == self.tips:
            return self
        return self._replace(desired=self.desired.revoking_at_tips(revoked_at(known)), tips=known)

    def revoking(self, revoked: tuple[str, ...]) -> "Applied":
        """With more revocations, which reach a host even when nothing else does."""
        own = self.desired.revoking_at_tips({})
        merged = list(dict.fromkeys((*own.policy.revoked, *revoked)))
        if len(merged) == len(own.policy.revoked):
            return self
        desired = Desired.from_data({**own.data, "policy": {**own.data.get("policy", {}), "revoked": merged}})
        return self._replace(desired=desired.revoking_at_tips(revoked_at(self.tips)))


_FORMAT = Format(Applied)


def read_applied(store: Store) -> Applied | None:
    return _FORMAT.read(store.root / FILE)


def read_applied_if_whole(store: Store) -> Applied | None:
    """For an apply, which has the state at hand and writes the file again."""
    try:
        return read_applied(store)
    except (DamagedError, OSError):
        return None


def applied_bytes(store: Store) -> bytes | None:
    """They change whenever another revision, or another revocation, is applied."""
    try:
        return read_if_present(store.root / FILE)
    except OSError:
        return None  # it must not stop a revocation, and whoever needs the content reports the error


def write_applied(store: Store, applied: Applied) -> None:
    _FORMAT.write(store.root / FILE, applied)


def snapshot_file(store: Store, index: str) -> Path:
    """The host's copy of a snapshot index."""
    return store.root / "snapshots" / f"{index}.json"


def write_snapshots(store: Store, snapshots: Mapping[str, bytes]) -> None:
    for index, content in snapshots.items():
        write_if_changed(snapshot_file(store, index), content)
