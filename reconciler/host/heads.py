"""The history of the signed or tagged revisions that were applied, so that none of their ancestors is applied again.

It is kept on the host and not read from the mirror: a cache may be deleted, and a remote rewound.
"""

from pathlib import Path
from typing import NamedTuple

from reconciler.model.urls import source_key
from reconciler.storage.cache import key_of
from reconciler.storage.formats import Format
from reconciler.storage.store import Store


class Heads(NamedTuple):
    url: str
    ref: str | None
    commits: tuple[str, ...] = ()  # the one last applied from that ref, and then its ancestors
    tag: str | None = None  # that a pattern last led to


_FORMAT = Format(Heads, required=["commits"])


def read_heads(store: Store, url: str, ref: str | None) -> Heads:
    return _FORMAT.read(_file(store, url, ref)) or Heads(url, ref)


def write_heads(store: Store, heads: Heads) -> None:
    if heads.commits and heads != read_heads(store, heads.url, heads.ref):
        _FORMAT.write(_file(store, heads.url, heads.ref), heads)


def _file(store: Store, url: str, ref: str | None) -> Path:
    name = (ref or "HEAD").removeprefix("refs/heads/").removeprefix("refs/tags/")
    return store.root / "heads" / f"{key_of(*source_key(url), name)[:32]}.json"
