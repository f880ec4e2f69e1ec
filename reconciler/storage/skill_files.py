"""Finding the skills that others put in a directory."""

import os
from collections.abc import Collection, Iterator
from pathlib import Path

from reconciler.model import limits
from reconciler.model.frontmatter import parse_frontmatter
from reconciler.model.names import SKIPPED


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


def name_in(file: Path) -> str | None:
    try:
        with open(os.open(file, os.O_RDONLY | os.O_NONBLOCK), "rb") as stream:
            return parse_frontmatter(stream.read(limits.BYTES_PER_SKILL) or b"").name
    except OSError:
        return None
