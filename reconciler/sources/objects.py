"""Reading commits, trees and blobs from a repository through long-lived `git cat-file` processes."""

import contextlib
import subprocess
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import IO, Literal, NamedTuple, Self, cast

from reconciler.model import limits
from reconciler.model.errors import InputError
from reconciler.model.tree import Tree
from reconciler.model.tree_rules import Entry, build_tree, is_excluded
from reconciler.sources.git import GitError, start_git

_BATCH = 100  # so few requests always fit the pipe, so writing never waits for our reading
_MOST_ENTRIES = 2_000_000

Kind = Literal["folder", "file", "executable", "link", "submodule"]
_KINDS: dict[bytes, Kind] = {b"40000": "folder", b"100755": "executable", b"120000": "link", b"160000": "submodule"}


class Item(NamedTuple):
    kind: Kind
    oid: str


class Objects:
    """Use as a context manager. A missing or corrupt object raises a `GitError` with the code `damaged`."""

    def __init__(self, repository: Path, *options: str) -> None:
        self._repository, self._options = repository, options
        self._processes: dict[str, subprocess.Popen[bytes]] = {}
        self._folders: dict[str, dict[str, Item]] = {}
        self._roots: dict[str, Item] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        while self._processes:
            _, process = self._processes.popitem()
            process.kill()
            with contextlib.suppress(BrokenPipeError), process:
                pass

    def resolve(self, revision: str) -> str | None:
        """The id of what `revision` names, or None."""
        (header,) = self._headers("--batch-check", [revision])
        return header[0].decode() if header[-1].isdigit() else None

    def sizes(self, oids: Sequence[str]) -> list[int]:
        return [self._size_in(header) for header in self._headers("--batch-check", oids)]

    def read(self, oids: Sequence[str]) -> list[bytes]:
        contents = []
        for header in self._headers("--batch", oids):
            size = self._size_in(header)
            output = self._pipes("--batch")[1]
            contents.append(output.read(size))
            if len(contents[-1]) != size or output.read(1) != b"\n":
                raise self._damaged()
        return contents

    def find(self, commit: str, path: str) -> Item | None:
        if commit not in self._roots:
            root = self.resolve(f"{commit}^{{tree}}")
            if root is None:
                raise self._damaged()
            self._roots[commit] = Item("folder", root)
        item: Item | None = self._roots[commit]
        for part in path.split("/"):
            if part not in ("", "."):
                item = self.folder(item.oid).get(part) if item and item.kind == "folder" else None
        return item

    def folder(self, oid: str) -> dict[str, Item]:
        if oid not in self._folders:
            self._folders[oid] = dict(_parse_tree(self.read([oid])[0], len(oid) // 2))
        return self._folders[oid]

    def walk(self, oid: str, skip: Callable[[str], bool] | None = None) -> Iterator[tuple[str, Item]]:
        """Every item below a folder but the folders themselves, by relative path."""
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
        """The skill in a folder."""
        found = self.walk(oid, lambda path: is_excluded(path, exclude))
        items = [pair for pair, _ in zip(found, range(limits.FILES_PER_SKILL + 1), strict=False)]
        blobs = [item.oid for _, item in items if item.kind != "submodule"]
        sizes = dict(zip(blobs, self.sizes(blobs), strict=True))
        entries = [
            # A folder is listed only when it is too deep, and is refused for that.
            Entry(path, "file" if item.kind == "folder" else item.kind, sizes.get(item.oid, 0), item.oid)
            for path, item in items
        ]
        return build_tree(name, entries, (), self.read)

    def _headers(self, mode: str, names: Sequence[str]) -> Iterator[list[bytes]]:
        requests, replies = self._pipes(mode)
        for start in range(0, len(names), _BATCH):
            batch = names[start : start + _BATCH]
            try:
                requests.write("".join(f"{name}\n" for name in batch).encode())
                requests.flush()
            except BrokenPipeError:
                raise self._damaged() from None
            for _ in batch:
                header = replies.readline().split()
                if not header:
                    raise self._damaged()
                yield header

    def _pipes(self, mode: str) -> tuple[IO[bytes], IO[bytes]]:
        if mode not in self._processes:
            arguments = (*self._options, "cat-file", mode)
            self._processes[mode] = start_git(self._repository, *arguments, stderr=subprocess.DEVNULL)
        process = self._processes[mode]
        return cast("IO[bytes]", process.stdin), cast("IO[bytes]", process.stdout)

    def _size_in(self, header: list[bytes]) -> int:
        if not header[-1].isdigit():
            raise self._damaged()
        return int(header[-1])

    def _damaged(self) -> GitError:
        self.close()  # replies that nobody will read are waiting in the pipes
        return GitError("damaged", f"Git objects in {self._repository} are missing or corrupt", "Fetch them again.")


def _parse_tree(data: bytes, oid_size: int) -> Iterator[tuple[str, Item]]:
    start = 0
    while (end := data.find(b"\0", start)) > 0:
        mode, _, name = data[start:end].partition(b" ")
        start = end + 1 + oid_size
        # Git forbids a slash in a name; a backslash keeps a forged one unsafe without making it a path.
        text = name.decode("utf-8", "surrogateescape").replace("/", "\\")
        yield text, Item(_KINDS.get(mode.lstrip(b"0"), "file"), data[end + 1 : start].hex())
