"""Reading the commits, trees and blobs of a repository."""

import contextlib
import os
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Self

from reconciler.git import open_repository
from reconciler.git.process import GitError
from reconciler.model import limits
from reconciler.model.errors import InputError
from reconciler.model.layout import Item, ItemKind

if TYPE_CHECKING:
    from reconciler.git.repository import Repository

_MOST_ENTRIES = 2_000_000
_SHA1_DIGITS = 40

_KINDS: dict[int, ItemKind] = {0o40000: "folder", 0o100755: "executable", 0o120000: "link", 0o160000: "submodule"}


class Objects:
    """Use as a context manager. A missing or corrupt object raises a `GitError` with the code `damaged`.

    An item's key is its object id. In a partial clone, `supply` fetches the blobs that are absent.
    """

    def __init__(self, folder: Path, *options: str, supply: Callable[[Sequence[str]], None] | None = None) -> None:
        self._folder, self._options, self._supply = folder, options, supply
        self._folders: dict[str, dict[str, Item]] = {}
        self._roots: dict[str, Item] = {}
        self._sizes: dict[str, int] = {}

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

    def forget(self) -> None:
        """For a repository that is about to be deleted."""
        self.close()
        self._sizes.clear()

    def resolve(self, revision: str) -> str | None:
        """The id of what `revision` names, or None."""
        try:
            oid, _, _ = self.repository.git.get_object_header(revision)
        except (ValueError, BrokenPipeError):
            self.close()  # the reader may have died
            return None
        return os.fsdecode(oid)

    def require(self, blobs: Collection[str]) -> None:
        """Have all that are absent supplied together."""
        absent = self._look_up(blobs)
        if absent and self._supply:
            self._supply(absent)
            absent = self._look_up(absent)
        if absent:
            raise self._damaged()

    def sizes(self, blobs: Sequence[str]) -> list[int]:
        self.require(blobs)
        return [self._sizes[blob] for blob in blobs]

    def read(self, oid: str) -> bytes:
        """A blob must have been required."""
        try:
            _, _, size, content = self.repository.git.get_object_data(oid)
        except (ValueError, BrokenPipeError) as error:
            raise self._damaged() from error
        if len(content) != size:
            raise self._damaged()
        return content

    def find(self, commit: str, path: str) -> Item | None:
        """No link is followed."""
        item = self.root_of(commit)
        for part in path.split("/"):
            if part in ("", "."):
                continue
            if item.kind != "folder" or part not in self.folder(item.key):
                return None
            item = self.folder(item.key)[part]
        return item

    def root_of(self, commit: str) -> Item:
        if commit not in self._roots:
            root = self.resolve(f"{commit}^{{tree}}")
            if root is None:
                raise self._damaged()
            self._roots[commit] = Item("folder", root)
        return self._roots[commit]

    def folder(self, oid: str) -> dict[str, Item]:
        if oid not in self._folders:
            self._folders[oid] = {name: Item(_KINDS.get(mode, "file"), at) for name, mode, at in self._entries(oid)}
        return self._folders[oid]

    def walk(self, oid: str) -> Iterator[tuple[str, Item]]:
        """Every item below a directory but the directories themselves, by relative path."""
        pending, seen = [(oid, "")], 0
        while pending:
            folder, prefix = pending.pop()
            for name, item in self.folder(folder).items():
                path, seen = prefix + name, seen + 1
                if seen > _MOST_ENTRIES:
                    message = f"the repository has more than {_MOST_ENTRIES:,} entries"
                    raise InputError("limit", message, "Narrow the index with `path`.")
                if item.kind != "folder":
                    yield path, item
                elif path.count("/") < 2 * limits.PATH_DEPTH:
                    pending.append((item.key, f"{path}/"))

    def links_below(self, oid: str) -> set[str]:
        """Git lists them itself, which is far quicker than a walk."""
        listed = self.repository.git.run(["ls-tree", "-r", "-z", "--full-tree", oid]).split(b"\0")
        return {line.split()[2].decode() for line in listed if line.startswith(b"120000 ")}

    def has_all(self, blobs: Collection[str]) -> bool:
        return not self._look_up(blobs)

    def _look_up(self, blobs: Collection[str]) -> list[str]:
        """Notes their sizes, and returns those that are absent."""
        unknown = [blob for blob in dict.fromkeys(blobs) if blob not in self._sizes]
        try:
            self._sizes |= self.repository.git.get_object_sizes(unknown) if unknown else {}
        except (ValueError, BrokenPipeError) as error:
            raise self._damaged() from error
        return [blob for blob in unknown if blob not in self._sizes]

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


class CommittedFiles:
    """The `Files` below one directory of a commit."""

    def __init__(self, objects: Objects, root: Item) -> None:
        self._objects, self.root = objects, root

    def children(self, folder: Item) -> Mapping[str, Item]:
        return self._objects.folder(folder.key)

    def target_of(self, link: Item) -> str:
        if not self._objects.has_all([link.key]):
            self._objects.require(self._objects.links_below(self.root.key))  # one leads to the next
        (size,) = self.sizes([link])
        return self.read(link).decode("utf-8", "replace") if size <= limits.LINK_BYTES else ""

    def sizes(self, files: Sequence[Item]) -> Sequence[int]:
        return self._objects.sizes([file.key for file in files])

    def read(self, file: Item) -> bytes:
        return self._objects.read(file.key)
