"""The history of the signed revisions that were applied, so that none of their ancestors is applied again.

It is kept on the host and not read from the mirror: a cache may be deleted, and a remote rewound.
"""

from collections.abc import Sequence
from pathlib import Path

from reconciler.hermes.home import Home
from reconciler.model.urls import source_key
from reconciler.storage.cache import key_of
from reconciler.storage.records import read_record, write_record

VERSION = 1


def read_history(home: Home, url: str, ref: str | None) -> list[str]:
    """The commit last applied from that ref, and then its ancestors."""
    return read_record(_file(home, url, ref), VERSION, lambda data: list(data["commits"])) or []


def write_history(home: Home, url: str, ref: str | None, commits: Sequence[str]) -> None:
    write_record(_file(home, url, ref), VERSION, {"url": url, "ref": ref, "commits": commits})


def _file(home: Home, url: str, ref: str | None) -> Path:
    name = (ref or "HEAD").removeprefix("refs/heads/").removeprefix("refs/tags/")
    return home.ours / "heads" / f"{key_of(*source_key(url), name)[:32]}.json"
