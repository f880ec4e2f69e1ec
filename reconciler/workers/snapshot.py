"""A snapshot of every path in a workspace, including those that Git ignores. Symlinks are not followed."""

import hashlib
import os
import stat
import time
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import BinaryIO, NamedTuple

LARGEST_READ = 256 << 20  # a larger file is compared by its size and change time, and is not copied
_CHUNK = 1 << 20
# the coarsest timestamp resolution; a file changed more recently may change again and keep its time
_CLOCK_TICK_NS = 2_000_000_000
# Git's other files change even on read-only commands. Commits are audited separately, in `commits.py`.
_WATCHED_IN_GIT = {"/.git": ("config", "hooks", "info"), "/.git/info": ("exclude", "attributes")}


class SnapshotEntry(NamedTuple):
    kind: str  # "file", "link", "directory", "special" or "unreadable"
    mode: int
    content: str  # a file's SHA-256, or a link's target; empty when neither was read
    size: int
    changed_ns: int  # the inode's change time, which no program can set
    inode: int

    @property
    def fingerprint(self) -> str:
        unread = self.kind in ("file", "unreadable") and not self.content
        return f"{self.kind} {self.mode:o} {f'{self.size}@{self.changed_ns}' if unread else self.content}"


Difference = tuple[str, SnapshotEntry | None, SnapshotEntry | None]  # a name, with what it was and what it is


class Snapshot(NamedTuple):
    root: str
    taken_ns: int
    entries: Mapping[str, SnapshotEntry]  # by path from the root


class Copies(NamedTuple):
    """Copies of files, named by their SHA-256, from which a write can be undone."""

    directory: Path
    wanted: Callable[[str, int], bool]  # whether to copy the file with this absolute path and size


def take_snapshot(
    root: str, skipped: tuple[str, ...], known: Snapshot | None = None, copies: Copies | None = None
) -> Snapshot:
    """Snapshot a workspace. A file is read only if it changed since `known`, or if its copy is wanted and missing."""
    taken_ns = time.time_ns()
    earlier = known.entries if known and known.root == root else {}
    settled_ns = known.taken_ns - _CLOCK_TICK_NS if known else 0
    copied = set(os.listdir(copies.directory)) if copies else set()
    entries = {}
    for name, path, info in _walk(root, skipped):
        entry = _described(path, info)
        if entry.kind == "file" and entry.size <= LARGEST_READ:
            into = copies.directory if copies and copies.wanted(path, entry.size) else None
            old = earlier.get(name)
            same = old and old[3:] == entry[3:] and old.changed_ns < settled_ns and old.content
            entry = old if old and same and (not into or old.content in copied) else _read(path, entry, into)
        entries[name] = entry
    return Snapshot(root, taken_ns, entries)


def differences(before: Snapshot, after: Snapshot) -> Iterator[Difference]:
    """The paths that differ between two snapshots. Parents come before their children."""
    old, new = before.entries, after.entries
    for name in sorted(name for name in old.keys() | new.keys() if old.get(name) != new.get(name)):
        if name not in old or name not in new or old[name].fingerprint != new[name].fingerprint:
            yield name, old.get(name), new.get(name)


def _walk(root: str, skipped: tuple[str, ...]) -> Iterator[tuple[str, str, os.stat_result]]:
    pending = [(root, "")]
    while pending:
        directory, prefix = pending.pop()
        only = next((names for ending, names in _WATCHED_IN_GIT.items() if directory.endswith(ending)), None)
        for child in _children(directory):
            if child.path in skipped or (only and child.name not in only):
                continue
            try:
                info = child.stat(follow_symlinks=False)
            except (FileNotFoundError, PermissionError):
                continue
            is_directory = stat.S_ISDIR(info.st_mode)
            if not (is_directory and child.path.endswith("/.git/info")):  # `git gc` creates it
                yield prefix + child.name, child.path, info
            if is_directory:
                pending.append((child.path, f"{prefix}{child.name}/"))


def _children(directory: str) -> list[os.DirEntry[str]]:
    try:
        with os.scandir(directory) as children:
            return list(children)
    except (FileNotFoundError, NotADirectoryError, PermissionError):  # `_described` records an unreadable directory
        return []


def _described(path: str, info: os.stat_result) -> SnapshotEntry:
    kind, content = "special", ""
    if stat.S_ISREG(info.st_mode):
        kind = "file"
    elif stat.S_ISLNK(info.st_mode):
        kind, content = "link", os.readlink(path)
    elif stat.S_ISDIR(info.st_mode):
        kind = "folder" if os.access(path, os.R_OK | os.X_OK) else "unreadable"
    return SnapshotEntry(kind, stat.S_IMODE(info.st_mode), content, info.st_size, info.st_ctime_ns, info.st_ino)


def _read(path: str, entry: SnapshotEntry, copies: Path | None) -> SnapshotEntry:
    try:
        descriptor = os.open(path, os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK)
    except (FileNotFoundError, PermissionError):
        return entry._replace(kind="unreadable")
    with open(descriptor, "rb", buffering=0) as file:
        if copies is None:
            return entry._replace(content=_digest(file, None))
        with open(copies / "incoming", "wb") as copy:
            digest = _digest(file, copy)
    os.replace(copies / "incoming", copies / digest)
    return entry._replace(content=digest)


def _digest(file: BinaryIO, copy: BinaryIO | None) -> str:
    hasher = hashlib.sha256()
    while chunk := file.read(_CHUNK):
        hasher.update(chunk)
        if copy:
            copy.write(chunk)
    return hasher.hexdigest()
