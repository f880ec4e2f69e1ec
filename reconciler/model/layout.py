"""Which files a skill's directory stands for. Links are followed by these rules alone, and never by the system."""

import posixpath
from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from typing import Literal, NamedTuple, Protocol

from reconciler.model import limits
from reconciler.model.exclusions import excludes_folder, is_excluded

ItemKind = Literal["folder", "file", "executable", "link", "submodule", "special file"]

LEAVES, SUBMODULE = "leaves the repository", "a submodule"

_MOST_HOPS = 40  # as Linux allows
_MOST_ENTRIES = 20 * limits.FILES_PER_SKILL  # with directories, dead links and what `exclude` drops one by one


class Item(NamedTuple):
    kind: ItemKind
    key: str  # by which its `Files` knows it


class Files(Protocol):
    """A commit, a directory or an archive: all that a link in it may lead to."""

    @property
    def root(self) -> Item: ...

    def children(self, folder: Item) -> Mapping[str, Item]: ...

    def target_of(self, link: Item) -> str: ...

    def sizes(self, files: Sequence[Item]) -> Sequence[int]: ...

    def read(self, file: Item) -> bytes: ...


class Found(NamedTuple):
    path: str  # from the root, through no link; empty for the root itself
    item: Item  # never a link


class DeadEndError(Exception):
    """A path leads to nothing that we may read. The text ends the sentence "it is a link that …"."""


class SkillFiles(NamedTuple):
    items: Mapping[str, Item]  # by path in the skill
    left_out: Mapping[str, str]  # why, by path in the skill
    is_cut_short: bool  # there are more files than a skill may have


def find(files: Files, path: str) -> Found:
    """As the system would resolve `path`, were the root of `files` all that there is."""
    trail: list[tuple[str, Item]] = []
    pending, hops = deque(path.split("/")), 0
    while pending:
        name, here = pending.popleft(), trail[-1][1] if trail else files.root
        if here.kind != "folder":
            raise DeadEndError("leads into a submodule" if here.kind == "submodule" else "leads nowhere")
        if name == "..":
            if not trail:
                raise DeadEndError(LEAVES)
            trail.pop()
        elif name not in ("", "."):
            item = files.children(here).get(name)
            if item is None:
                raise DeadEndError("leads nowhere")
            if item.kind == "link":
                hops += 1
                pending.extendleft(reversed(_steps_of(files.target_of(item), hops)))
            else:
                trail.append((name, item))
    return Found("/".join(name for name, _ in trail), trail[-1][1] if trail else files.root)


def _steps_of(target: str, hops: int) -> list[str]:
    if hops > _MOST_HOPS:
        raise DeadEndError("loops")
    if target.startswith("/"):
        raise DeadEndError(LEAVES)
    if not target:
        raise DeadEndError("leads nowhere")
    return target.split("/")


def contains(folder: str, path: str) -> bool:
    """Of two `Found` paths. A directory contains itself."""
    return not folder or f"{path}/".startswith(f"{folder}/")


def lay_out(files: Files, top: Found, exclude: Sequence[str]) -> SkillFiles:
    """What is below `top`, less `exclude`, with each link replaced by what it leads to."""
    items: dict[str, Item] = {}
    left_out: dict[str, str] = {}
    for number, (path, item) in enumerate(_below(files, top, exclude)):
        if len(items) > limits.FILES_PER_SKILL or number > _MOST_ENTRIES:
            return SkillFiles(items, left_out, is_cut_short=True)
        if isinstance(item, str):
            if not is_excluded(path, exclude) and not excludes_folder(path, exclude):
                left_out[path] = item
        elif (item.kind != "folder" or _is_too_deep(path)) and not is_excluded(path, exclude):
            items[path] = item
    return SkillFiles(items, dict(sorted(left_out.items())), is_cut_short=len(items) > limits.FILES_PER_SKILL)


def _below(files: Files, top: Found, exclude: Sequence[str]) -> Iterator[tuple[str, Item | str]]:
    """Each path with its item, or with why it has none. A directory that is excluded is not entered."""
    pending: list[tuple[str, Found, tuple[str, ...]]] = [("", top, ())]  # with the directories of the links taken
    while pending:
        prefix, folder, sources = pending.pop()
        for name, child in files.children(folder.item).items():
            path, taken = prefix + name, (*sources, folder.path) if child.kind == "link" else sources
            try:
                found = _followed(files, Found(posixpath.join(folder.path, name), child), taken)
            except DeadEndError as dead_end:
                yield path, f"a link that {dead_end}"
                continue
            if found.item.kind == "folder" and excludes_folder(path, exclude):
                continue
            yield path, SUBMODULE if found.item.kind == "submodule" else found.item
            if found.item.kind == "folder" and not _is_too_deep(path):
                pending.append((f"{path}/", found, taken))


def _is_too_deep(path: str) -> bool:
    """Such a directory is listed, and refused for its depth."""
    return path.count("/") >= limits.PATH_DEPTH


def _followed(files: Files, found: Found, sources: Sequence[str]) -> Found:
    if found.item.kind != "link":
        return found
    target = find(files, found.path)
    if target.item.kind == "folder" and any(contains(target.path, source) for source in sources):
        raise DeadEndError("loops")
    return target
