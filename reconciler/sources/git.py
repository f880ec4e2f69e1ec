"""A Git repository as a source. Its revisions are commits."""

import contextlib
import posixpath
from collections.abc import Iterable, Sequence
from shlex import quote

from reconciler.git.history import GitHistory
from reconciler.git.mirror import Mirror
from reconciler.git.objects import Item
from reconciler.git.process import GitError
from reconciler.git.readers import reading, release
from reconciler.git.upkeep import location_of
from reconciler.model import limits
from reconciler.model.errors import InputError, ReconcilerError
from reconciler.model.frontmatter import parse_frontmatter
from reconciler.model.lock import Origin, Pin
from reconciler.model.tree import SKILL_FILE, Tree, short
from reconciler.model.urls import source_key
from reconciler.sources.catalogue import Entry
from reconciler.sources.source import Access, Offer, Offers, catalogue_of_offers


class GitSource:
    def __init__(self, access: Access) -> None:
        self._url, location = access.location, location_of(access.location, access.base)
        self._mirror = Mirror(self._url, location, offline=access.offline, existed=access.existed)
        self._objects = self._mirror.objects
        self.history = GitHistory(self._mirror)

    def latest(self, ref: str | None) -> str:
        with reading(self._objects):
            return self._mirror.tip(ref)

    def offers(self, ref: str | None, revision: str, path: str) -> Offers:
        with reading(self._objects):
            return self._mirror.read(revision, ref, lambda: self._find_skills(revision, path))

    def tree(self, name: str, origin: Origin, ref: str | None, exclude: Sequence[str]) -> Tree:
        with reading(self._objects):
            return self._mirror.read(origin.commit, ref, lambda: self._tree(name, origin, exclude))

    def passed_over(self, ref: str | None, revision: str, path: str) -> Iterable[str]:
        return ()

    def fetch(self, pins: Sequence[Pin]) -> None:
        for pin in pins:
            with contextlib.suppress(ReconcilerError, OSError):
                self._mirror.read(pin.commit, pin.ref, lambda: None)

    def cached_tree(self, name: str, pin: Pin) -> Tree | None:
        try:
            with reading(self._objects):
                return self._tree(name, pin.origin, pin.exclude) if self._mirror.path.exists() else None
        except (GitError, InputError):
            return None

    def catalogue(self, ref: str | None, revision: str, path: str) -> Iterable[Entry]:
        return catalogue_of_offers(self, ref, revision, path)

    def close(self) -> None:
        release(self._objects)

    def _tree(self, name: str, origin: Origin, exclude: Sequence[str]) -> Tree:
        item = self._objects.find(origin.commit, origin.path)
        if item is None or item.kind != "folder":
            message = f"skill '{name}': {self._url} has no directory {origin.path} at {short(origin.commit)}"
            raise InputError("not_found", message, f"Pin it again with `reconcile update {quote(name)}`.")
        return self._objects.tree(name, item.oid, exclude)

    def _find_skills(self, commit: str, path: str) -> Offers:
        top = self._objects.find(commit, path)
        if top is None or top.kind != "folder":
            raise InputError("not_found", f"{self._url} has no directory '{path}'", "Correct `path`.")
        folders = [
            posixpath.normpath(posixpath.join(path, posixpath.dirname(inner)))
            for inner, item in self._objects.walk(top.oid)
            if posixpath.basename(inner) == SKILL_FILE and item.kind != "submodule"
        ]
        by_name: dict[str, list[Offer]] = {}
        for folder in sorted(folders, key=lambda folder: (folder != ".", folder.count("/"), folder)):
            if offer := self._offer(commit, folder):
                by_name.setdefault(offer.name, []).append(offer)
        return by_name

    def _offer(self, commit: str, path: str) -> Offer | None:
        objects = self._objects
        folder, file = objects.find(commit, path), objects.find(commit, f"{path}/{SKILL_FILE}")
        if folder is None or file is None:
            return None
        if file.kind == "link" and objects.size(file.oid) <= limits.PATH_BYTES:
            linked = objects.read(file.oid).decode("utf-8", "replace")
            file = objects.find(commit, posixpath.normpath(posixpath.join(path, linked))) or file
        frontmatter = parse_frontmatter(self._content(file))._replace(body="", header="")
        folder_name = source_key(self._url)[-1] if path == "." else posixpath.basename(path)
        return Offer(frontmatter.name or folder_name, Origin(self._url, commit, path), folder.oid, frontmatter)

    def _content(self, file: Item) -> bytes:
        readable = file.kind in ("file", "executable") and self._objects.size(file.oid) <= limits.BYTES_PER_SKILL
        return self._objects.read(file.oid) if readable else b""
