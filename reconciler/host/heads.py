"""The history of the signed revisions that were applied, so that none of their ancestors is applied again.

It is kept on the host and not read from the mirror: a cache may be deleted, and a remote rewound.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from reconciler.model.urls import source_key
from reconciler.storage.cache import key_of
from reconciler.storage.formats import Format
from reconciler.storage.store import Store


class _Heads(NamedTuple):
    url: str
    ref: str | None
    commits: tuple[str, ...]


_FORMAT = Format(_Heads)


def read_history(store: Store, url: str, ref: str | None) -> list[str]:
    """The commit last applied from that ref, and then its ancestors."""
    heads = _FORMAT.read(_file(store, url, ref))
    return list(heads.commits) if heads else []


def write_history(store: Store, url: str, ref: str | None, commits: Sequence[str]) -> None:
    _FORMAT.write(_file(store, url, ref), _Heads(url, ref, tuple(commits)))


def _file(store: Store, url: str, ref: str | None) -> Path:
    name = (ref or "HEAD").removeprefix("refs/heads/").removeprefix("refs/tags/")
    return store.root / "heads" / f"{key_of(*source_key(url), name)[:32]}.json"
