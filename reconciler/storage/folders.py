"""Whole directories: hashed, written, flushed, swapped and deleted."""

import errno
import fcntl
import hashlib
import os
import signal
import stat
import sys
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from reconciler.model import limits
from reconciler.model.tree import File, Listing, Tree, stamp
from reconciler.storage.files import flush

_CHUNK = 1 << 20
_AT_FDCWD, _LINUX_EXCHANGE, _MACOS_SWAP = -100, 2, 2
_UNSUPPORTED = (errno.EINVAL, errno.ENOSYS, errno.ENOTSUP)

UNREADABLE: Listing = {".": "000000 unreadable"}
"""For a directory that could not be scanned. It equals no tree, so it is rescued and never just deleted."""


def walk(folder: Path | str) -> Iterator[tuple[str, os.DirEntry[str]]]:
    """All below `folder` but the directories that can be listed, by relative path. Links are not followed."""
    with os.scandir(folder) as top:
        pending = [(entry.name, entry) for entry in top]
    while pending:
        path, entry = pending.pop()
        if not entry.is_dir(follow_symlinks=False):
            yield path, entry
            continue
        try:
            with os.scandir(entry.path) as inner:
                pending += [(f"{path}/{child.name}", child) for child in inner]
        except PermissionError:
            yield path, entry
        except (FileNotFoundError, NotADirectoryError):
            continue  # it was deleted as we looked


def scan(folder: Path | str) -> Listing | None:
    """Hash every byte at `folder`, or None when nothing is there. What is not a directory is listed as `.`."""
    try:
        mode = os.lstat(folder).st_mode
    except (FileNotFoundError, NotADirectoryError):
        return None
    if not stat.S_ISDIR(mode) or not os.access(folder, os.R_OK | os.X_OK):
        return {".": _stamp_of(os.fspath(folder), stat.S_ISREG(mode))}
    return {path: _stamp_of(e.path, e.is_file(follow_symlinks=False)) for path, e in walk(folder)}


def _stamp_of(path: str, regular: bool) -> str:
    try:
        if not regular:
            target = os.fsencode(os.readlink(path)) if os.path.islink(path) else b""
            return f"120000 {hashlib.sha256(target).hexdigest()}"
        descriptor = os.open(path, os.O_RDONLY | os.O_NONBLOCK | os.O_NOFOLLOW)
    except (FileNotFoundError, PermissionError):
        return "000000 unreadable"  # equal to no tree, so it is drift and is rescued
    try:
        info, hasher = os.fstat(descriptor), hashlib.sha256()
        # Asking for one byte more than there is tells the end of a small file in the same call.
        while chunk := os.read(descriptor, min(info.st_size + 1, _CHUNK)):
            hasher.update(chunk)
            if len(chunk) == info.st_size < _CHUNK:
                break
        return stamp(bool(info.st_mode & stat.S_IXUSR), hasher.hexdigest())
    except OSError as error:
        raise OSError(error.errno, error.strerror, path) from error  # a descriptor's errors name no file
    finally:
        os.close(descriptor)


def read_files(folder: Path | str) -> list[File] | None:
    """Every file below `folder`, or None unless all are plain, readable and within a skill's limit."""
    files, room = [], limits.BYTES_PER_SKILL
    try:
        for path, entry in walk(folder):
            if not entry.is_file(follow_symlinks=False):
                return None
            descriptor = os.open(entry.path, os.O_RDONLY | os.O_NONBLOCK | os.O_NOFOLLOW)
            try:
                info = os.fstat(descriptor)
                room -= info.st_size
                if room < 0:
                    return None
                files.append(File(path, bool(info.st_mode & stat.S_IXUSR), os.read(descriptor, info.st_size + 1)))
            finally:
                os.close(descriptor)
    except OSError:
        return None
    return files


def write_tree(folder: Path, tree: Tree, *, readable_by_all: bool = False) -> None:
    """Create `folder`. Modes come from the executable bit and the umask alone.

    `readable_by_all` overrules a strict umask, for a container's unprivileged user.
    """
    os.mkdir(folder)
    for parent in sorted({file.path.rpartition("/")[0] for file in tree.files} - {""}):
        os.makedirs(f"{folder}/{parent}", exist_ok=True)
    for file in tree.files:
        mode = 0o777 if file.executable else 0o666
        descriptor = os.open(f"{folder}/{file.path}", os.O_WRONLY | os.O_CREAT | os.O_EXCL, mode)
        try:
            rest = memoryview(file.data)
            while rest:
                rest = rest[os.write(descriptor, rest) :]
        finally:
            os.close(descriptor)
    if readable_by_all and os.stat(folder).st_mode & 0o755 != 0o755:
        for path in (folder, *folder.rglob("*")):
            path.chmod(0o755 if path.stat().st_mode & stat.S_IXUSR else 0o644)


def flush_trees(folders: Sequence[Path]) -> None:
    """Put everything below `folders` on the disk: on Linux with one call for each file system."""
    if hasattr(_libc(), "syncfs"):
        for folder in {os.stat(folder).st_dev: folder for folder in folders}.values():
            descriptor = os.open(folder, os.O_RDONLY)
            try:
                _check(_libc().syncfs(descriptor), folder)
            finally:
                os.close(descriptor)
        return
    for folder in folders:
        for parent, _, names in os.walk(folder):
            for path in (*(f"{parent}/{name}" for name in names), parent):
                if os.path.isdir(path) or os.path.isfile(path):
                    flush(path, more_follow=True)
        flush(folder)


def exchange(first: Path, second: Path) -> bool:
    """Swap two paths in one step. False where the system or the file system cannot."""
    libc, a, b = _libc(), os.fsencode(first), os.fsencode(second)
    sys.audit("reconciler.exchange", first, second)  # like os.rename, for audit hooks
    try:
        if hasattr(libc, "renameat2"):
            _check(libc.renameat2(_AT_FDCWD, a, _AT_FDCWD, b, _LINUX_EXCHANGE), second)
        elif hasattr(libc, "renamex_np"):
            _check(libc.renamex_np(a, b, _MACOS_SWAP), second)
        else:
            return False
    except OSError as error:
        if error.errno in _UNSUPPORTED:
            return False
        raise
    return True


def is_being_written(folder: Path) -> bool:
    """Whether a process has a file below `folder` open for writing. Only Linux tells, and only the file's owner."""
    if sys.platform != "linux" or not folder.is_dir() or folder.is_symlink():
        return False
    return any(_refuses_a_lease(entry.path) for _, entry in walk(folder) if entry.is_file(follow_symlinks=False))


def _refuses_a_lease(path: str) -> bool:
    try:
        with open(os.open(path, os.O_RDONLY | os.O_NONBLOCK | os.O_NOFOLLOW), "rb", buffering=0) as file:
            fcntl.fcntl(file, fcntl.F_SETSIG, signal.SIGURG)  # the usual SIGIO for a broken lease would end us
            fcntl.fcntl(file, fcntl.F_SETLEASE, fcntl.F_RDLCK)
    except OSError as error:
        return error.errno == errno.EAGAIN
    return False


def make_movable(path: Path) -> None:
    """Moving a directory rewrites its `..` entry, which a read-only directory forbids."""
    mode = os.lstat(path).st_mode
    if stat.S_ISDIR(mode) and mode & stat.S_IRWXU != stat.S_IRWXU:
        os.chmod(path, stat.S_IMODE(mode) | stat.S_IRWXU)


def delete(path: Path) -> None:
    """Delete whatever is at `path`, read-only directories included. Links are not followed."""
    if not os.path.lexists(path):
        return
    if path.is_symlink() or not path.is_dir():
        path.unlink()
        return
    make_movable(path)
    for child in list(path.iterdir()):
        delete(child)
    path.rmdir()


def delete_all_that_can_be(path: Path) -> list[OSError]:
    """As `delete`, but going on past what cannot be deleted. Returns why each of those stays."""
    try:
        delete(path)
    except OSError as error:
        children = list(path.iterdir()) if path.is_dir() and not path.is_symlink() and os.access(path, os.R_OK) else []
        return [failure for child in children for failure in delete_all_that_can_be(child)] or [error]
    return []


@cache
def _libc() -> Any:
    import ctypes

    return ctypes.CDLL(None, use_errno=True)


def _check(result: int, path: Path) -> None:
    import ctypes

    if result != 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()), str(path))
