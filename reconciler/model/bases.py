"""`extends`: the bases that a desired state builds on."""

import posixpath
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from reconciler.model.urls import source_key

BASE = "base"
MOUNT = "//"
"""A base's own file is named LOCATION//PATH. No path that a person can declare has two slashes in a row."""


class BaseSpec(NamedTuple):
    url: str
    ref: str | None = None
    path: str | None = None

    @property
    def location(self) -> str:
        """No state extends one location twice."""
        return posixpath.normpath(posixpath.join(*source_key(self.url), self.path or ""))

    @property
    def name(self) -> str:
        """As commands take it."""
        return f"{BASE}/{source_key(self.url)[-1]}"


class BasePin(NamedTuple):
    spec: BaseSpec
    commit: str


class BaseTip(NamedTuple):
    """What the tip of a base's ref revokes, as a host last knew it."""

    pin: BasePin
    revoked: Mapping[str, str] = {}  # the reason for each, which may be empty


def revoked_at(tips: Iterable[BaseTip]) -> dict[str, str]:
    return {entry: reason for tip in tips for entry, reason in tip.revoked.items()}
