"""Finding the skills in a commit, through links too."""

import posixpath
from collections.abc import Iterator
from typing import NamedTuple

from reconciler.git.objects import CommittedFiles, Objects
from reconciler.model.layout import DeadEndError, Found, Item, contains, find
from reconciler.model.text import some
from reconciler.model.tree import SKILL_FILE, parents_of

_MOST_NAMED = 20


class SkillFolder(NamedTuple):
    path: str  # as the index shows it, which may be through a link
    folder: Found
    file: Item  # its SKILL.md
    has_links: bool


class Search(NamedTuple):
    skills: list[SkillFolder]  # shallowest first
    passed_over: list[str]


def search(objects: Objects, files: CommittedFiles, top: Found, path: str) -> Search:
    """Below `top`, which `path` leads to."""
    items = dict(_walk(objects, files, top, path))
    linked = {parent for at, item in items.items() if item.kind == "link" for parent in (".", *parents_of(at))}
    skills, dead_ends = [], []
    for at in (at for at in items if posixpath.basename(at) == SKILL_FILE):
        folder = posixpath.dirname(at) or "."
        try:
            file = find(files, at).item
        except DeadEndError as dead_end:
            dead_ends.append(f"{at} is a link that {dead_end}")
            continue
        if file.kind in ("file", "executable"):
            skills.append(SkillFolder(folder, find(files, folder), file, folder in linked))
    skills.sort(key=lambda skill: (skill.path != ".", skill.path.count("/"), skill.path))
    return Search(skills, sorted([*dead_ends, *_passed_over(files, items, {skill.path for skill in skills})]))


def _walk(objects: Objects, files: CommittedFiles, top: Found, path: str) -> Iterator[tuple[str, Item]]:
    """Each item by its path. A directory that several links lead to is walked once, and one above `top` never."""
    pending, walked = [(path, top)], {top.path}
    for prefix, folder in pending:
        for inner, item in sorted(objects.walk(folder.item.key)):
            at = posixpath.normpath(posixpath.join(prefix, inner))
            yield at, item
            target = _linked_folder(files, at) if item.kind == "link" else None
            if (
                target
                and not contains(target.path, top.path)
                and walked.isdisjoint(("", *parents_of(f"{target.path}/")))
            ):
                walked.add(target.path)
                pending.append((at, target))


def _linked_folder(files: CommittedFiles, path: str) -> Found | None:
    try:
        target = find(files, path)
    except DeadEndError:
        return None
    return target if target.item.kind == "folder" else None


def _passed_over(files: CommittedFiles, items: dict[str, Item], skills: set[str]) -> Iterator[str]:
    """What is inside a skill is named with that skill."""
    odd = {at: item for at, item in items.items() if item.kind in ("submodule", "link") or _is_miscased(at)}
    outside = {at: item for at, item in odd.items() if skills.isdisjoint((".", *parents_of(at)))}
    if submodules := [at for at, item in outside.items() if item.kind == "submodule"]:
        yield f"submodules, whose skills need an index of their own: {some(submodules, _MOST_NAMED)}"
    for at, item in outside.items():
        if _is_miscased(at):
            yield f"{at} is not spelled {SKILL_FILE}, so agents on Linux do not load it"
        elif item.kind == "link" and posixpath.basename(at) != SKILL_FILE and (dead_end := _dead_end_of(files, at)):
            yield f"{at} is a link that {dead_end}"


def _is_miscased(path: str) -> bool:
    name = posixpath.basename(path)
    return name != SKILL_FILE and name.lower() == SKILL_FILE.lower()


def _dead_end_of(files: CommittedFiles, path: str) -> DeadEndError | None:
    try:
        find(files, path)
    except DeadEndError as dead_end:
        return dead_end
    return None
