"""The index for a URL: the one that has it already, or a new one."""

import re
from collections.abc import Collection, Iterator
from itertools import count
from typing import Any

from reconciler.model.lock import DEFAULT_SOURCE
from reconciler.model.spec import Desired
from reconciler.model.urls import is_local, source_key

_LONGEST_STEM = 58  # leaves room for a number in a name's 64 characters
_RESERVED = ("local",)  # `vet` and `discover` write a host's own skill as local/NAME


def index_for(
    desired: Desired,
    url: str,
    taken: Collection[str],
    type: str = DEFAULT_SOURCE,  # noqa: A002 (the key of an index)
) -> tuple[str, dict[str, Any] | None]:
    """The name of the index with that source, and None; else a free name, and the entry to declare under it.

    `taken` holds names to avoid beside those that `desired` declares.
    """
    indexes = [index for index in desired.indexes.values() if index.url and index.type == type]
    known = [index for index in indexes if source_key(index.location) == source_key(url)]
    if known:
        widest = min(known, key=lambda index: (bool(index.path), bool(index.ref)))
        return widest.name, None
    used = {name.lower() for name in (*desired.indexes, *taken, *_RESERVED)}
    name = next(name for name in _names(url, type) if name not in used)
    if type == DEFAULT_SOURCE:
        return name, {"url": url}
    return name, {"url": url, "type": type}


def _names(url: str, source_type: str) -> Iterator[str]:
    owner, repository = _owner_and_repository(url, source_type)
    yield _as_name(owner)
    stem = _as_name(f"{owner}-{repository}")
    yield stem
    yield from (f"{stem}-{number}" for number in count(2))


def _owner_and_repository(url: str, source_type: str) -> tuple[str, str]:
    host, *path = source_key(url)
    last = path[-1] if path else ""
    if is_local(url):
        return last, ""
    if source_type != DEFAULT_SOURCE:
        return host.removeprefix("www."), last
    if len(path) < 2:
        return last or host, ""
    return path[0], last


def _as_name(text: str) -> str:
    name = re.sub(r"[^a-z0-9._]+", "-", text.lower())
    return name[:_LONGEST_STEM].strip("-._") or "index"
