"""What a task may read and write. Every path here is absolute, with symlinks resolved.

The firewall's hook imports this module before every tool call, so it imports as little as possible.
"""

from collections.abc import Iterable
from typing import NamedTuple


class Scope(NamedTuple):
    watched: str | None = None  # the worker's workspace, all of which is audited
    workspace: str | None = None  # where this task works: `watched`, or a directory in it
    write_roots: tuple[str, ...] = ()
    read_roots: tuple[str, ...] = ()
    deny_write_roots: tuple[str, ...] = ()
    search_policy: str = "workspace"

    def denies(self, path: str) -> bool:
        # Ignore case. Otherwise another spelling would get past the rule on a case-insensitive file system.
        return within_any(path.casefold(), (root.casefold() for root in self.deny_write_roots))

    def may_write(self, path: str) -> bool:
        return not self.denies(path) and within_any(path, self.write_roots)

    def may_create_directory(self, path: str) -> bool:
        return self.may_write(path) or any(within(root, path) for root in self.write_roots)

    def may_read(self, path: str) -> bool:
        return within_any(path, self.read_roots)

    def may_list(self, path: str) -> bool:
        anywhere = self.search_policy == "workspace" and self.workspace and within(path, self.workspace)
        return bool(anywhere) or self.may_read(path)


def within(path: str, root: str) -> bool:
    return path == root or path.startswith(root.rstrip("/") + "/")


def within_any(path: str, roots: Iterable[str]) -> bool:
    return any(within(path, root) for root in roots)


def overlap(first: str, second: str) -> bool:
    return within(first, second) or within(second, first)


def common(ours: Iterable[str], theirs: tuple[str, ...]) -> tuple[str, ...]:
    """The intersection of two lists of roots."""
    deeper = (max(a, b, key=len) for a in ours for b in theirs if overlap(a, b))
    return tuple(dict.fromkeys(deeper))
