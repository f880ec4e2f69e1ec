"""Reading the commits, trees and blobs of a repository."""

import contextlib
import os
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple, Self

from reconciler.git import open_repository
from reconciler.git.process import GitError
from reconciler.model import limits
from reconciler.model.errors import InputError
from reconciler.model.tree import Tree
from reconciler.model.tree_rules import TreeEntry, build_tree, is_excluded

if TYPE_CHECKING:
    from reconciler.git.repository import Repository

_MOST_ENTRIES = 2_000_000
_SHA1_DIGITS = 40

ItemKind = Literal["folder", "file", "executable", "link", "submodule"]
_KINDS: dict[int, ItemKind] = {0o40000: "folder", 0o100755: "executable", 0o120000: "link", 0o160000: "submodule"}


class Item(NamedTuple):
    kind: ItemKind
    oid: str


class Objects:
    """Use as a context manager. A missing or corrupt object raises a `GitError` with the code `damaged`."""

    def __init__(self, folder: Path, *options: str) -> None:
        self._folder, self._options = folder, options
        self._folders: dict[str, dict[str, Item]] = {}
        self._roots: dict[str, Item] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @cached_property
    def repository(self) -> "Repository":
        return open_repository(self._folder, *self._options)

    def close(self) -> None:
        """End GitPython's long-lived readers. The next read starts them again, and so sees what was fetched."""
        if "repository" in vars(self):
            self.repository.git.clear_cache()

    def resolve(self, revision: str) -> str | None:
        """The id of what `revision` names, or None."""
        try:
            oid, _, _ = self.repository.git.get_object_header(revision)
        except (ValueError, BrokenPipeError):
            self.close()  # the reader may have died
            return None
        return os.fsdecode(oid)

    def size(self, oid: str) -> int:
        return self._sizes([oid])[oid]

    def read(self, oid: str) -> bytes:
        try:
            _, _, size, content = self.repository.git.get_object_data(oid)
        except (ValueError, BrokenPipeError) as error:
            raise self._damaged() from error
        if len(content) != size:
            raise self._damaged()
        return content

    def find(self, commit: str, path: str) -> Item | None:
        if commit not in self._roots:
            root = self.resolve(f"{commit}^{{tree}}")
            if root is None:
                raise self._damaged()
            self._roots[commit] = Item("folder", root)
        item = self._roots[commit]
        for part in path.split("/"):
            if part in ("", "."):
                continue
            if item.kind != "folder" or part not in self.folder(item.oid):
                return None
            item = self.folder(item.oid)[part]
        return item

    def folder(self, oid: str) -> dict[str, Item]:
        if oid not in self._folders:
            self._folders[oid] = {name: Item(_KINDS.get(mode, "file"), at) for name, mode, at in self._entries(oid)}
        return self._folders[oid]

    def walk(self, oid: str, skip: Callable[[str], bool] | None = None) -> Iterator[tuple[str, Item]]:
        """Every item below a directory but the directories themselves, by relative path."""
        pending, seen = [(oid, "")], 0
        while pending:
            folder, prefix = pending.pop()
            for name, item in self.folder(folder).items():
                path, seen = prefix + name, seen + 1
                if seen > _MOST_ENTRIES:
                    message = f"the repository has more than {_MOST_ENTRIES:,} entries"
                    raise InputError("limit", message, "Narrow the index with `path`.")
                if skip and skip(path):
                    continue
                if item.kind == "folder" and path.count("/") < 2 * limits.PATH_DEPTH:
                    pending.append((item.oid, f"{path}/"))
                else:
                    yield path, item

    def tree(self, name: str, oid: str, exclude: Sequence[str] = ()) -> Tree:
        """The skill in a directory."""
        items = list(islice(self.walk(oid, lambda path: is_excluded(path, exclude)), limits.FILES_PER_SKILL + 1))
        sizes = self._sizes([item.oid for _, item in items if item.kind != "submodule"])
        entries = [
            # A directory is listed only when it is too deep, and is refused for that.
            TreeEntry(path, "file" if item.kind == "folder" else item.kind, sizes.get(item.oid, 0), item.oid)
            for path, item in items
        ]
        return build_tree(name, entries, (), self.read)

    def _sizes(self, oids: Sequence[str]) -> dict[str, int]:
        try:
            return dict(zip(oids, self.repository.git.get_object_sizes(oids), strict=True))
        except (ValueError, BrokenPipeError) as error:
            raise self._damaged() from error

    def _entries(self, oid: str) -> list[tuple[str, int, str]]:
        from git.objects.fun import tree_entries_from_data

        content = self.read(oid)
        # GitPython reads only SHA-1 trees, and rejects a whole tree for one name such as `..`.
        # Git lists those instead, so that only the skill that holds such a name is refused.
        if len(oid) == _SHA1_DIGITS:
            with contextlib.suppress(ValueError):
                return [(name, mode, child.hex()) for child, mode, name in tree_entries_from_data(content)]
        return list(self._listed_by_git(oid))

    def _listed_by_git(self, oid: str) -> Iterator[tuple[str, int, str]]:
        for line in self.repository.git.ls_tree("-z", "--full-tree", oid).split("\0")[:-1]:
            header, _, name = line.partition("\t")
            mode, _, child = header.split()
            # Git forbids a slash in a name; a backslash keeps a forged one unsafe without making it a path.
            yield name.replace("/", "\\"), int(mode, 8), child

    def _damaged(self) -> GitError:
        self.close()
        return GitError("damaged", f"Git objects in {self._folder} are missing or corrupt", "Fetch them again.")
