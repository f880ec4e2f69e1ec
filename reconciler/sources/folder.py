"""A skill read from a directory: a local skill, or one given to `audit`."""

import os
import stat
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path

from reconciler.model import limits
from reconciler.model.errors import InputError, Place
from reconciler.model.tree import Tree
from reconciler.model.tree_rules import TreeEntry, build_tree


def read_folder(name: str, folder: Path, exclude: Sequence[str] = (), ignored: Collection[str] = ()) -> Tree:
    """The directory's tree, less `exclude` and the absolute paths in `ignored`. Links are never followed."""
    try:
        return build_tree(name, _entries(str(folder), "", ignored), exclude, _read)
    except OSError as error:
        message = f"skill '{name}' cannot be read: {error.strerror}"
        place = Place(str(error.filename or folder))
        raise InputError("unreadable", message, "Check the path and its permissions.", place) from error


def _entries(folder: str, prefix: str, ignored: Collection[str]) -> Iterator[TreeEntry]:
    with os.scandir(folder) as scan:
        items = [item for item in scan if item.path not in ignored and (prefix or item.name != ".git")]
    for item in items:
        path, info = prefix + item.name, item.stat(follow_symlinks=False)
        if stat.S_ISREG(info.st_mode):
            yield TreeEntry(path, "executable" if info.st_mode & stat.S_IXUSR else "file", info.st_size, item.path)
        elif stat.S_ISLNK(info.st_mode):
            yield TreeEntry(path, "link", info.st_size, item.path)
        elif not stat.S_ISDIR(info.st_mode):
            yield TreeEntry(path, "special file", 0, item.path)
        elif os.path.lexists(f"{item.path}/.git"):
            yield TreeEntry(path, "submodule", 0, item.path)
        elif path.count("/") >= limits.PATH_DEPTH:
            yield TreeEntry(path, "file", 0, item.path)  # refused for its depth before anything is read
        else:
            yield from _entries(item.path, f"{path}/", ignored)


def _read(path: str) -> bytes:
    return os.fsencode(os.readlink(path)) if os.path.islink(path) else Path(path).read_bytes()
