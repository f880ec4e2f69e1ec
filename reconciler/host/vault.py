"""The vault: each admitted tree in a directory named by its digest, verified whenever it is read."""

import os
import re
from collections.abc import Iterable, Mapping
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from reconciler.model.litter import is_litter
from reconciler.model.lock import Origin
from reconciler.model.tree import Tree
from reconciler.storage.files import flush
from reconciler.storage.folders import delete, flush_trees, make_movable, read_files, walk, write_tree
from reconciler.storage.formats import Format
from reconciler.storage.records import DamagedError
from reconciler.storage.store import Store

_ENTRY = re.compile(r"[0-9a-f]{64}")


class Provenance(NamedTuple):
    names: frozenset[str] = frozenset()
    origins: frozenset[Origin] = frozenset()  # each was fetched, and gave this digest


class _Origins(NamedTuple):
    entries: Mapping[str, Provenance]  # by digest


_FORMAT = Format(_Origins)


class Deposit(NamedTuple):
    name: str
    tree: Tree
    origin: Origin | None  # None for a local skill


class Vault:
    """Whoever writes holds the store's lock."""

    def __init__(self, store: Store) -> None:
        self.root = store.root / "vault"
        self._catalogue = self.root / "origins.json"
        self._incoming = self.root / ".incoming"

    def path(self, digest: str) -> Path:
        return self.root / digest.removeprefix("sha256:")

    def digests(self) -> list[str]:
        names = os.listdir(self.root) if self.root.is_dir() else []
        return sorted(f"sha256:{name}" for name in names if _ENTRY.fullmatch(name))

    @cached_property
    def provenance(self) -> dict[str, Provenance]:
        try:
            origins = _FORMAT.read(self._catalogue)
        except DamagedError:
            return {}  # no origin is believed, so each is fetched and checked again
        return dict(origins.entries) if origins else {}

    def has(self, digest: str) -> bool:
        return os.path.exists(f"{self.root}/{digest.removeprefix('sha256:')}")

    def vouches(self, digest: str, origin: Origin) -> bool:
        return origin in self.provenance.get(digest, Provenance()).origins

    def read(self, digest: str) -> Tree | None:
        """The tree, or None when the entry is missing or its content is not what its name says."""
        files = read_files(self.path(digest))
        if files is None:
            return None
        if (tree := Tree(files)).digest == digest:
            return tree
        tree = Tree(file for file in files if not is_litter(file.path))
        return tree if tree.digest == digest else None

    def verified_path(self, digest: str) -> Path | None:
        """The entry's directory, for running from: verified, and swept of bytecode that is no part of it."""
        tree = self.read(digest)
        if tree is None:
            return None
        for path, entry in list(walk(self.path(digest))):
            if tree.get(path) is None:
                os.unlink(entry.path)
        return self.path(digest)

    def store(self, deposits: Iterable[Deposit]) -> None:
        """Add trees and their origins. All of them are on the disk before any is renamed into place."""
        provenance, arrivals = dict(self.provenance), {}
        delete(self._incoming)
        self._incoming.mkdir(parents=True)
        try:
            for name, tree, origin in deposits:
                known = provenance.get(tree.digest, Provenance())
                provenance[tree.digest] = Provenance(
                    known.names | {name}, known.origins | ({origin} if origin else set())
                )
                if tree.digest not in arrivals and self.read(tree.digest) is None:
                    arrivals[tree.digest] = self._incoming / self.path(tree.digest).name
                    write_tree(arrivals[tree.digest], tree, readable_by_all=True)
            flush_trees([self._incoming])
            self._record(provenance)
            for digest, staged in arrivals.items():
                self._take_out(digest)
                os.rename(staged, self.path(digest))
            flush(self.root)
        finally:
            delete(self._incoming)

    def discard(self, digests: Iterable[str]) -> None:
        """For `gc` and revocation alone."""
        delete(self._incoming)
        self._incoming.mkdir(parents=True)
        for digest in digests:
            self._take_out(digest)
        delete(self._incoming)
        self._record({digest: self.provenance[digest] for digest in self.digests() if digest in self.provenance})

    def _take_out(self, digest: str) -> None:
        path = self.path(digest)
        if os.path.lexists(path):
            make_movable(path)
            os.rename(path, self._incoming / f"{path.name}.old")

    def _record(self, provenance: dict[str, Provenance]) -> None:
        _FORMAT.write(self._catalogue, _Origins(provenance))
        self.provenance = provenance
