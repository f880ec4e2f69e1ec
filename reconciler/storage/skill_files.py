"""Finding the skills that others put in a directory."""

import os
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from reconciler.model import limits
from reconciler.model.frontmatter import parse_frontmatter
from reconciler.model.names import SKIPPED
from reconciler.model.tree import SKILL_FILE, parents_of
from reconciler.storage.cache import cache_root, code_key, key_of, recall, remember


class Route(NamedTuple):
    """One way to a Markdown file."""

    path: str  # from the root
    real_folder: str  # the directory that it ends in, with links resolved
    real_file: str
    is_direct: bool  # no link is on the way


def markdown_files(root: Path, skip: Collection[str]) -> Iterator[str]:
    """Each file by one path, a direct one if there is one. A link does not lead back into what is skipped."""
    skipped, seen = real_places(root, skip), set()
    for route in sorted(markdown_routes(root, skip), key=lambda route: (not route.is_direct, route.path)):
        entry = f"{route.real_folder}/{os.path.basename(route.path)}"
        if entry not in seen and not is_within(entry, skipped):
            seen.add(entry)
            yield route.path


def markdown_routes(root: Path, skip: Collection[str]) -> Iterator[Route]:
    """Agents follow links to directories, so this does too. A further link to the same one gives only its SKILL.md."""
    real_root = os.path.realpath(root)
    followed = {real_root}
    pending = [("", real_root, True)]
    while pending:
        prefix, folder, is_direct = pending.pop()
        for entry in _entries(folder):
            path = prefix + entry.name
            if path in skip or entry.name == ".git":
                continue
            is_link = entry.is_symlink()
            target = os.path.realpath(entry) if is_link else entry.path
            if not os.path.isdir(entry):
                if entry.name.endswith(".md"):
                    yield Route(path, folder, target, is_direct and not is_link)
            elif not is_link:
                pending.append((f"{path}/", target, is_direct))
            elif entry.name in SKIPPED:
                continue
            elif target not in followed:
                followed.add(target)
                pending.append((f"{path}/", target, False))
            elif os.path.isfile(file := f"{target}/{SKILL_FILE}"):
                yield Route(f"{path}/{SKILL_FILE}", target, os.path.realpath(file), False)


def real_places(root: Path, folders: Iterable[str]) -> set[str]:
    """Where each directory really is. One that is itself a link is where the link is, since that would be replaced."""
    parts = [os.path.split(folder) for folder in folders]
    parents = {parent: os.path.realpath(root / parent) for parent in {parent for parent, _ in parts}}
    return {os.path.join(parents[parent], name) for parent, name in parts}


def is_within(real_file: str, places: set[str]) -> bool:
    return not places.isdisjoint(parents_of(real_file))


def _entries(folder: str) -> list[os.DirEntry[str]]:
    try:
        return sorted(os.scandir(folder), key=lambda entry: entry.name)
    except OSError:
        return []  # an agent passes over what it cannot list


def names_in(root: Path, files: Iterable[str]) -> dict[str, str | None]:
    """The frontmatter name of each SKILL.md below `root`. Only content that is new since the last look is parsed."""
    entry, code = cache_root() / "names" / key_of(str(root)), code_key()
    known: dict[str, str | None] = recall(entry, lambda data: dict(data[code])) or {}
    by_content, by_file = {}, {}
    for file in files:
        content = _read(root / file)
        key = key_of(content)
        by_file[file] = by_content[key] = known[key] if key in known else parse_frontmatter(content).name
    if not by_content.keys() <= known.keys():
        remember(entry, {code: by_content})
    return by_file


def _read(file: Path) -> bytes:
    try:
        with open(os.open(file, os.O_RDONLY | os.O_NONBLOCK), "rb", buffering=0) as stream:
            return stream.read(min(os.fstat(stream.fileno()).st_size, limits.BYTES_PER_SKILL)) or b""
    except OSError:
        return b""
