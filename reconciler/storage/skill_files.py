"""Finding the skills that others put in a directory."""

import os
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path

from reconciler.model import limits
from reconciler.model.frontmatter import parse_frontmatter
from reconciler.model.names import SKIPPED
from reconciler.storage.cache import cache_root, code_key, key_of, recall, remember


def markdown_files(root: Path, skip: Collection[str]) -> Iterator[str]:
    """Agents follow links to directories, so this does too, each of them once."""
    followed = {os.path.realpath(root)}
    pending = [""]
    while pending:
        prefix = pending.pop()
        try:
            entries = list(os.scandir(root / prefix))
        except OSError:
            continue  # an agent passes over what it cannot list
        for entry in entries:
            path = prefix + entry.name
            if path in skip or entry.name == ".git":
                continue
            if not os.path.isdir(entry):
                if entry.name.endswith(".md"):
                    yield path
            elif not entry.is_symlink():
                pending.append(f"{path}/")
            elif entry.name not in SKIPPED and (target := os.path.realpath(entry)) not in followed:
                followed.add(target)
                pending.append(f"{path}/")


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
