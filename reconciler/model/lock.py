"""What `reconcile.lock` pins."""

from collections.abc import Collection, Mapping
from typing import Any, Literal, NamedTuple

from reconciler.model.address import MCP_SERVER, full_name
from reconciler.model.bases import BasePin
from reconciler.model.findings import Verdict
from reconciler.model.server import ServerPins

LOCK_FILE = "reconcile.lock"
DEFAULT_SOURCE = "git"


class Origin(NamedTuple):
    """Where a tree was read."""

    url: str
    commit: str  # the source's revision
    path: str  # from the repository root; "." for the root itself


class Pin(NamedTuple):
    url: str
    ref: str | None
    exclude: tuple[str, ...]
    commit: str
    path: str
    digest: str
    verdict: Verdict = "PASS"  # for the reader: it decides nothing
    ruleset: str = ""
    llm_verdict: Verdict | None = None
    type: str = DEFAULT_SOURCE  # of its source

    @property
    def origin(self) -> Origin:
        return Origin(self.url, self.commit, self.path)

    @classmethod
    def from_data(cls, entry: Mapping[str, Any]) -> "Pin":
        fields: dict[str, Any] = {"ref": None, **entry, "exclude": tuple(entry.get("exclude", ()))}
        return cls(**fields)

    def to_data(self) -> dict[str, Any]:
        data = self._asdict() | {"exclude": list(self.exclude)}
        if self.llm_verdict is None:
            del data["llm_verdict"]
        if self.type == DEFAULT_SOURCE:
            del data["type"]
        return data


Lock = Mapping[str, Pin]
"""The pins of skills and plugins, by full name."""


class Pins(NamedTuple):
    """Those that every host shares, or one group's own."""

    lock: Lock = {}
    servers: ServerPins = {}

    def with_those_of(self, other: "Pins") -> "Pins":
        return Pins({**self.lock, **other.lock}, {**self.servers, **other.servers})

    def without(self, names: Collection[str]) -> "Pins":
        """They are full names."""
        lock = {name: pin for name, pin in self.lock.items() if name not in names}
        servers = {name: pin for name, pin in self.servers.items() if full_name(MCP_SERVER, name) not in names}
        return Pins(lock, servers)

    def only(self, names: Collection[str]) -> "Pins":
        return self.without(self.names - set(names))

    @property
    def names(self) -> set[str]:
        return {*self.lock, *(full_name(MCP_SERVER, name) for name in self.servers)}


class LockFile(NamedTuple):
    common: Pins = Pins()
    groups: Mapping[str, Pins] = {}
    bases: tuple[BasePin, ...] = ()

    def of(self, group: str | None) -> Pins:
        return self.common if group is None else self.groups.get(group, Pins())


class Commit(NamedTuple):
    id: str
    author: str
    subject: str


class UpstreamHistory(NamedTuple):
    """The upstream commits that touch a skill between two of its pins."""

    direction: Literal["forward", "back", "diverged"]
    commits: tuple[Commit, ...]  # the newest few; going back, those that are undone
    total: int
