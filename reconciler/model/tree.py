"""A skill's content, and the one digest that names it in the lock, approvals, the vault and the audit."""

import hashlib
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from typing import NamedTuple

SKILL_FILE = "SKILL.md"

Listing = Mapping[str, str]
"""A tree without its bytes: each path with its stamp, which is Git's mode, a space and a SHA-256."""


class File(NamedTuple):
    path: str
    executable: bool
    data: bytes


def stamp(executable: bool, sha256: str) -> str:
    return f"{'100755' if executable else '100644'} {sha256}"


def digest_of(listing: Listing) -> str:
    """SHA-256 over `<mode> <sha256> <path>\\0` for each file, in the order of the paths' code points."""
    lines = "".join(f"{listing[path]} {path}\0" for path in sorted(listing))
    return "sha256:" + hashlib.sha256(lines.encode("utf-8", "surrogateescape")).hexdigest()


def parents_of(path: str) -> Iterator[str]:
    """The directories above a relative path, outermost first."""
    parts = path.split("/")
    return ("/".join(parts[:depth]) for depth in range(1, len(parts)))


def short(digest: str) -> str:
    """Enough of a digest or a commit to tell it from its neighbours."""
    return digest.removeprefix("sha256:")[:12]


class Tree:
    """The files of one skill as Git stores them: path, executable bit and bytes."""

    def __init__(
        self, files: Iterable[File], *, left_out: Mapping[str, str] | None = None, outer_licence: str | None = None
    ) -> None:
        """The keywords are what only its origin knows, and no part of the digest: why paths are absent, and the
        licence of its repository."""
        self.left_out, self.outer_licence = left_out or {}, outer_licence
        self.files: tuple[File, ...] = tuple(sorted(files))

    @cached_property
    def listing(self) -> Listing:
        return {f.path: stamp(f.executable, hashlib.sha256(f.data).hexdigest()) for f in self.files}

    @cached_property
    def digest(self) -> str:
        return digest_of(self.listing)

    @cached_property
    def _by_path(self) -> dict[str, File]:
        return {file.path: file for file in self.files}

    @property
    def size(self) -> int:
        return sum(len(file.data) for file in self.files)

    def get(self, path: str) -> File | None:
        return self._by_path.get(path)


class FileChange(NamedTuple):
    path: str
    change: str  # added, removed, modified or mode


def compare(old: Listing, new: Listing) -> tuple[FileChange, ...]:
    if old == new:
        return ()
    changes = []
    for path in sorted(old.keys() | new.keys()):
        if path not in old:
            changes.append(FileChange(path, "added"))
        elif path not in new:
            changes.append(FileChange(path, "removed"))
        elif old[path] != new[path]:
            same_bytes = old[path].partition(" ")[2] == new[path].partition(" ")[2]
            changes.append(FileChange(path, "mode" if same_bytes else "modified"))
    return tuple(changes)


def tree_of_texts(texts: Mapping[str, str]) -> Tree:
    return Tree(File(path, False, text.encode(errors="backslashreplace")) for path, text in texts.items())
