"""Which files a skill's directory stands for. Links are followed by these rules alone, and never by the system."""

import posixpath
from collections import deque
from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple, Protocol

from reconciler.model import limits
from reconciler.model.exclusions import excludes_folder, is_excluded

ItemKind = Literal["folder", "file", "executable", "link", "submodule", "special file"]

LEAVES, SUBMODULE = "leaves the repository", "a submodule"

_MOST_HOPS = 40  # as Linux allows
_MOST_FOLDERS = 4 * limits.FILES_PER_SKILL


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
    items: Mapping[str, Item]  # by path in the skill. It stops just past the limit on files
    left_out: Mapping[str, str]  # why, by path in the skill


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
    pending: list[tuple[str, Found, tuple[str, ...]]] = [("", top, ())]  # with the directories of the links taken
    folders = 0
    while pending and len(items) <= limits.FILES_PER_SKILL:
        prefix, folder, sources = pending.pop()
        for name, child in files.children(folder.item).items():
            path, found = prefix + name, Found(posixpath.join(folder.path, name), child)
            taken = (*sources, folder.path) if child.kind == "link" else sources
            try:
                found = _followed(files, found, taken)
            except DeadEndError as dead_end:
                left_out[path] = f"a link that {dead_end}"
                continue
            if found.item.kind == "submodule":
                left_out[path] = SUBMODULE
            elif found.item.kind != "folder":
                if not is_excluded(path, exclude):
                    items[path] = found.item
            elif not excludes_folder(path, exclude):
                folders += 1
                if folders > _MOST_FOLDERS or path.count("/") >= limits.PATH_DEPTH:
                    items[path] = found.item  # it is refused for that
                else:
                    pending.append((f"{path}/", found, taken))
    return SkillFiles(items, {path: why for path, why in sorted(left_out.items()) if not _is_unwanted(path, exclude)})


def _followed(files: Files, found: Found, sources: Sequence[str]) -> Found:
    if found.item.kind != "link":
        return found
    target = find(files, found.path)
    if target.item.kind == "folder" and any(contains(target.path, source) for source in sources):
        raise DeadEndError("loops")
    return target


def _is_unwanted(path: str, exclude: Sequence[str]) -> bool:
    return is_excluded(path, exclude) or excludes_folder(path, exclude)
