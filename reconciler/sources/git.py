"""A Git repository as a source. Its revisions are commits."""

import contextlib
import posixpath
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from shlex import quote
from typing import TypeVar

from reconciler.git.history import MirrorHistory
from reconciler.git.mirror import Mirror
from reconciler.git.objects import CommittedFiles
from reconciler.git.readers import reading, release
from reconciler.git.skills import Search, SkillFolder, search
from reconciler.git.upkeep import location_of
from reconciler.model import limits
from reconciler.model.errors import InputError, ReconcilerError
from reconciler.model.frontmatter import body_of, parse_frontmatter
from reconciler.model.gated import titled
from reconciler.model.layout import DeadEndError, Found, Item, find, lay_out
from reconciler.model.licences import LICENCE_FILE, licence_in
from reconciler.model.lock import Origin, Pin
from reconciler.model.tree import SKILL_FILE, Tree, parents_of, short
from reconciler.model.tree_rules import read_tree
from reconciler.model.urls import source_key
from reconciler.sources.catalogue import Entry, entry_from
from reconciler.sources.source import Access, Offer, Offers, catalogue_of

T = TypeVar("T")

_PLAIN = ("file", "executable")


class GitSource:
    def __init__(self, access: Access) -> None:
        self._url, location = access.location, location_of(access.location, access.base)
        self._mirror = Mirror(self._url, location, offline=access.offline, existed=access.existed)
        self._objects = self._mirror.objects
        self._searches: dict[tuple[str, str], Search] = {}
        self._licence_files: dict[tuple[Item, str], Found | None] = {}
        self._licences: dict[Found, str] = {}
        self.history = MirrorHistory(self._mirror)

    def latest(self, ref: str | None) -> str:
        with reading(self._objects):
            return self._mirror.tip(ref)

    def offers(self, ref: str | None, revision: str, path: str) -> Offers:
        return self._read(revision, ref, lambda: self._offers(revision, path))

    def passed_over(self, ref: str | None, revision: str, path: str) -> Iterable[str]:
        return self._read(revision, ref, lambda: self._search(revision, path).passed_over)

    def tree(self, name: str, origin: Origin, ref: str | None, exclude: Sequence[str]) -> Tree:
        return self._read(origin.commit, ref, lambda: self._tree(name, origin, exclude))

    def fetch(self, pins: Sequence[Pin]) -> None:
        blobs: set[str] = set()
        for pin in pins:
            with contextlib.suppress(ReconcilerError, OSError):
                blobs |= self._read(pin.commit, pin.ref, partial(self._blobs_of, pin))
        with contextlib.suppress(ReconcilerError, OSError), reading(self._objects):
            self._objects.require(blobs)

    def cached_tree(self, name: str, pin: Pin) -> Tree | None:
        try:
            with reading(self._objects):
                return self._tree(name, pin.origin, pin.exclude) if self._mirror.has(pin.commit) else None
        except ReconcilerError:
            return None

    def catalogue(self, ref: str | None, revision: str, path: str) -> Iterable[Entry]:
        def entry_of(offer: Offer) -> Entry:
            return self._read(revision, ref, lambda: self._entry(offer))

        return catalogue_of(self.offers(ref, revision, path), entry_of)

    def close(self) -> None:
        release(self._objects)

    def _read(self, commit: str, ref: str | None, read: Callable[[], T]) -> T:
        with reading(self._objects):
            return self._mirror.read(commit, ref, read)

    def _folder(self, commit: str, path: str) -> tuple[CommittedFiles, Found | None]:
        files = CommittedFiles(self._objects, self._objects.root_of(commit))
        try:
            found = find(files, path)
        except DeadEndError:
            return files, None
        return files, found if found.item.kind == "folder" else None

    def _blobs_of(self, pin: Pin) -> set[str]:
        files, top = self._folder(pin.commit, pin.path)
        if top is None:
            return set()
        laid_out = lay_out(files, top, pin.exclude)
        if laid_out.is_cut_short:
            return set()  # it is refused unread
        items = list(laid_out.items.values())
        if licence := self._licence_file(files, top):
            items.append(licence.item)
        return {item.key for item in items if item.kind in _PLAIN}

    def _tree(self, name: str, origin: Origin, exclude: Sequence[str]) -> Tree:
        files, top = self._folder(origin.commit, origin.path)
        if top is None:
            message = f"{titled(name)}: {self._url} has no directory {origin.path} at {short(origin.commit)}"
            raise InputError("not_found", message, f"Pin it again with `reconcile update {quote(name)}`.")
        tree = read_tree(name, files, top, exclude)
        return Tree(tree.files, left_out=tree.left_out, outer_licence=self._licence(files, top))

    def _licence_file(self, files: CommittedFiles, top: Found) -> Found | None:
        """The nearest above a skill. Thousands of skills may share the directory that holds them."""
        parent = posixpath.dirname(top.path)
        if (files.root, parent) not in self._licence_files:
            self._licence_files[files.root, parent] = _licence_in_or_above(files, parent)
        return self._licence_files[files.root, parent]

    def _licence(self, files: CommittedFiles, top: Found) -> str | None:
        file = self._licence_file(files, top)
        if file and file not in self._licences:
            self._licences[file] = licence_in(f"the repository's {file.path}", _content(files, file.item))
        return self._licences[file] if file else None

    def _entry(self, offer: Offer) -> Entry:
        """Only SKILL.md is searched and fetched. It has a digest where the mirror has the other files anyway."""
        files, top = self._folder(offer.origin.commit, offer.path)
        assert top
        tree = None
        with contextlib.suppress(InputError):  # it stays findable, and `vet` says why it cannot be used
            if self._objects.has_all([item.key for item in lay_out(files, top, ()).items.values()]):
                tree = read_tree(offer.name, files, top, ())
        page = tree and tree.get(SKILL_FILE)
        content = page.data if page else _content(files, find(files, f"{offer.path}/{SKILL_FILE}").item)
        return entry_from(offer.name, offer.frontmatter._replace(body=body_of(content)), tree.digest if tree else "")

    def _search(self, commit: str, path: str) -> Search:
        files, top = self._folder(commit, path)
        if top is None:
            raise InputError("not_found", f"{self._url} has no directory '{path}'", "Correct `path`.")
        if (commit, path) not in self._searches:
            self._searches[commit, path] = search(self._objects, files, top, path)
        return self._searches[commit, path]

    def _offers(self, commit: str, path: str) -> Offers:
        skills, files = self._search(commit, path).skills, CommittedFiles(self._objects, self._objects.root_of(commit))
        self._objects.require([skill.file.key for skill in skills])
        by_name: dict[str, list[Offer]] = {}
        for skill in skills:
            offer = self._offer(commit, skill, _content(files, skill.file))
            by_name.setdefault(offer.name, []).append(offer)
        return by_name

    def _offer(self, commit: str, skill: SkillFolder, content: bytes) -> Offer:
        frontmatter = parse_frontmatter(content)._replace(body="", header="")
        folder_name = source_key(self._url)[-1] if skill.path == "." else posixpath.basename(skill.path)
        # What a link leads to depends on where it is.
        content_id = f"{skill.folder.item.key} {skill.folder.path}" if skill.has_links else skill.folder.item.key
        return Offer(frontmatter.name or folder_name, Origin(self._url, commit, skill.path), content_id, frontmatter)


def _content(files: CommittedFiles, file: Item) -> bytes:
    (size,) = files.sizes([file])
    return files.read(file) if size <= limits.BYTES_PER_SKILL else b""


def _licence_in_or_above(files: CommittedFiles, folder: str) -> Found | None:
    for parent in reversed(["", *parents_of(f"{folder}/")] if folder else [""]):
        for name, item in files.children(find(files, parent).item).items():
            if item.kind in _PLAIN and LICENCE_FILE.fullmatch(name):
                return Found(posixpath.join(parent, name), item)
    return None
