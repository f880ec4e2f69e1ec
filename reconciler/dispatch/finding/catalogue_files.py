"""Where the catalogues are kept: one for each index, and one of the host's own skills."""

import contextlib
import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from reconciler.dispatch.finding.catalogue import Catalogue
from reconciler.dispatch.holdings import ManagedSkill
from reconciler.dispatch.rules import Rules
from reconciler.hermes.home import Home
from reconciler.host.vault import Vault
from reconciler.model import limits
from reconciler.model.address import MCP_SERVER
from reconciler.model.errors import InputError
from reconciler.model.names import SKIPPED
from reconciler.model.spec import Index
from reconciler.model.tree import SKILL_FILE
from reconciler.model.urls import is_local
from reconciler.sources.catalogue import Entry, describe, kind_in
from reconciler.storage.cache import cache_root, key_of
from reconciler.storage.records import DamagedError

_CATEGORY_DEPTH = 6


class Searchable(NamedTuple):
    catalogue: Catalogue
    of: Index | None  # None for the host's own skills


def catalogue_file(index: Index, rules: Rules) -> Path:
    """Named by what the index points at, so that a changed index never shows its old catalogue."""
    if kind_in(index) == MCP_SERVER:
        return server_catalogue_file(index)
    url = index.url or ""
    start = str(rules.base) if is_local(url) and url.startswith(".") else ""
    return _file("index", start, url, index.ref or "", index.path)


def server_catalogue_file(index: Index) -> Path:
    return _file("servers", index.location)


def index_catalogue(index: Index, rules: Rules) -> Catalogue | None:
    """None for an index that was never pulled. One without a URL needs no pull."""
    if index.url:
        return Catalogue.open(catalogue_file(index, rules))
    with rules.sources(offline=True) as sources:
        source = sources.of_index(index)
        revision, file = source.latest(index.ref), _file(index.type, str(rules.home.root), index.name)
        return _derived(file, revision, lambda: source.catalogue(index.ref, revision, index.path))


def host_catalogue(home: Home, holdings: Mapping[str, ManagedSkill]) -> Catalogue:
    """The holdings, which have a digest, and whatever else is in the skills directory, which has none."""
    records, vault = [holding.record for holding in holdings.values()], Vault(home.store)
    ours = {f"{held.target.skills}/{held.record.folder}" for held in holdings.values() if not held.ad_hoc}
    files = {record.name: f"{vault.path(record.digest)}/{SKILL_FILE}" for record in records}
    others = sorted(_skill_files(str(home.skills), ours, _CATEGORY_DEPTH))

    def entries() -> Iterator[Entry]:
        for record in records:
            yield describe(record.name, _read(files[record.name]), record.digest)._replace(name=record.name)
        for file in others:
            yield describe(Path(file).parent.name, _read(file))

    source = key_of(*files, *map(_signature, [*files.values(), *others]))
    return _derived(_file("host", str(home.root)), source, entries)


def _derived(path: Path, source: str, entries: Callable[[], Iterable[Entry]]) -> Catalogue:
    """A catalogue that needs no network, so it is made whenever it is out of date."""
    with contextlib.suppress(DamagedError, InputError, OSError):
        if catalogue := Catalogue.open(path):
            if catalogue.source == source:
                return catalogue
            catalogue.close()
    catalogue = Catalogue.build(path, source, entries())
    if catalogue.size:
        with contextlib.suppress(OSError):
            catalogue.save()
    return catalogue


def _file(kind: str, *identity: str) -> Path:
    return cache_root() / "catalogues" / f"{kind}-{key_of(*identity)[:32]}.sqlite"


def _skill_files(folder: str, skip: set[str], depth: int) -> Iterator[str]:
    try:
        children = [e.path for e in os.scandir(folder) if e.name not in SKIPPED and e.path not in skip]
    except OSError:
        return  # Hermes passes over what it cannot list
    for child in children:
        if os.path.isfile(file := f"{child}/{SKILL_FILE}"):
            yield file
        elif depth:
            yield from _skill_files(child, skip, depth - 1)


def _signature(file: str) -> str:
    try:
        info = os.stat(file)
    except OSError:
        return file
    return f"{file} {info.st_ino} {info.st_size} {info.st_ctime_ns}"


def _read(file: str) -> bytes:
    try:
        with open(os.open(file, os.O_RDONLY | os.O_NONBLOCK), "rb") as stream:
            return stream.read(limits.MIB) or b""
    except OSError:
        return b""  # it is still found by its name
