"""What `reconcile.lock` pins."""

from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

from reconciler.model.findings import Verdict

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


class Commit(NamedTuple):
    id: str
    author: str
    subject: str


class UpstreamHistory(NamedTuple):
    """The upstream commits that touch a skill between two of its pins."""

    direction: Literal["forward", "back", "diverged"]
    commits: tuple[Commit, ...]  # the newest few; going back, those that are undone
    total: int
