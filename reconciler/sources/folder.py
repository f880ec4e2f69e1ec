"""A skill read from a directory: a local skill, one of a home, or one given to `audit`."""

import os
import stat
from collections.abc import Collection, Iterator, Mapping, Sequence
from pathlib import Path

from reconciler.model.errors import InputError, Place
from reconciler.model.gated import titled
from reconciler.model.layout import LEAVES, SUBMODULE, DeadEndError, Item, ItemKind, find
from reconciler.model.tree import Tree
from reconciler.model.tree_rules import ExcludableError, read_tree
from reconciler.storage.files import real


def read_folder(
    name: str, folder: Path, exclude: Sequence[str] = (), ignored: Collection[str] = (), *, within: Path | None = None
) -> Tree:
    """As `read_folder_in_part`, but it refuses to leave out files that an agent can read there."""
    tree = read_folder_in_part(name, folder, exclude, ignored, within=within)
    for path, why in tree.left_out.items():
        if why in (SUBMODULE, f"a link that {LEAVES}"):
            reason = f"is {why}" if why == SUBMODULE else "is a link to something outside"
            message = f"{titled(name)} is refused: {path} {reason}"
            raise ExcludableError("unusable_skill", message, "Put a copy in its place, or leave it out with `exclude`.")
    return tree


def read_folder_in_part(
    name: str, folder: Path, exclude: Sequence[str], ignored: Collection[str], *, within: Path | None
) -> Tree:
    """The directory's tree, less `exclude` and the absolute paths in `ignored`.

    A link may lead anywhere `within` a directory above it, and without that only to the skill's own files.
    """
    files = _Directory(within or folder, ignored)
    try:
        top = find(files, real(folder).relative_to(real(within)).as_posix() if within else "")
        return read_tree(name, files, top, exclude)
    except DeadEndError as error:
        message = f"{titled(name)} cannot be read: its path {error}"
        raise InputError("unreadable", message, "Commit its files themselves.", Place(str(folder))) from error
    except OSError as error:
        message = f"{titled(name)} cannot be read: {error.strerror}"
        place = Place(str(error.filename or folder))
        raise InputError("unreadable", message, "Check the path and its permissions.", place) from error


class _Directory:
    """The `Files` below one directory. An item's key is its path."""

    def __init__(self, root: Path, ignored: Collection[str]) -> None:
        self.root, self._ignored = Item("folder", str(root)), ignored

    def children(self, folder: Item) -> Mapping[str, Item]:
        return _Children(folder.key, self._ignored)

    def target_of(self, link: Item) -> str:
        return os.readlink(link.key)

    def sizes(self, files: Sequence[Item]) -> Sequence[int]:
        return [os.lstat(file.key).st_size for file in files]

    def read(self, file: Item) -> bytes:
        return Path(file.key).read_bytes()


class _Children(Mapping[str, Item]):
    """Looking one up does not list the others, of which a directory of skills may have thousands."""

    def __init__(self, folder: str, ignored: Collection[str]) -> None:
        self._folder, self._ignored = folder, ignored

    def __getitem__(self, name: str) -> Item:
        path = os.path.join(self._folder, name)
        if not self._is_listed(name) or not os.path.lexists(path):
            raise KeyError(name)
        return Item(_kind_of(path), path)

    def __iter__(self) -> Iterator[str]:
        return filter(self._is_listed, os.listdir(self._folder))

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def _is_listed(self, name: str) -> bool:
        return name.lower() != ".git" and os.path.join(self._folder, name) not in self._ignored


def _kind_of(path: str) -> ItemKind:
    mode = os.lstat(path).st_mode
    if stat.S_ISREG(mode):
        return "executable" if mode & stat.S_IXUSR else "file"
    if stat.S_ISDIR(mode):
        return "submodule" if os.path.lexists(f"{path}/.git") else "folder"
    return "link" if stat.S_ISLNK(mode) else "special file"
