"""A skill's `exclude`, which reads as a .gitignore in its directory does."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import islice, product
from typing import Any

from reconciler.model.tree import parents_of

_MOST_SPELLINGS = 64


def is_excluded(path: str, patterns: Sequence[str]) -> bool:
    """Of a file. Nothing in a directory that is excluded can be brought back."""
    if not patterns:
        return False
    if any(excludes_folder(parent, patterns) for parent in parents_of(path)):
        return True
    files, _ = _specs(tuple(patterns))
    return bool(files.match_file(path))


def excludes_folder(path: str, patterns: Sequence[str]) -> bool:
    if not patterns:
        return False
    _, folders = _specs(tuple(patterns))
    return bool(folders.match_file(f"{path}/"))


def is_pattern(pattern: str) -> bool:
    try:
        _specs((pattern,))
    except (ValueError, re.error):
        return False
    return True


@lru_cache(maxsize=256)
def _specs(patterns: tuple[str, ...]) -> tuple[Any, Any]:
    """For files, and for directories."""
    from pathspec import GitIgnoreSpec, PathSpec

    lines = [re.sub(r"^(!?)\./", r"\1/", pattern) for pattern in patterns]
    # To Git, `tests/**` is what `tests` holds. To pathspec it is that directory too.
    lines = [re.sub(r"/\*\*(/?)$", r"/**/*\1", line) for line in lines]
    files = GitIgnoreSpec.from_lines(lines)
    return files, PathSpec(files.patterns)


def as_first_released(patterns: Sequence[str]) -> list[str]:
    """What these meant to the first release, for the locks that it wrote.

    It knew only `*`, `?` and `**`, let `**` cross directories anywhere, and ignored a trailing slash.
    """
    return [spelling for pattern in patterns for spelling in _first_meaning(pattern)]


def _first_meaning(pattern: str) -> list[str]:
    pattern = re.sub(r"\*{3,}", "**", pattern.rstrip("/"))
    start = "/" if "/" in pattern else "**/"
    literal = re.sub(r"[\[\\ ]", r"\\\g<0>", pattern.removeprefix("./").lstrip("/"))
    choices = {"**/": ("", "*/**/"), "**": ("*", "*/**/*")}
    parts = [choices.get(part, (part,)) for part in re.split(r"(\*\*/|\*\*)", literal)]
    return [start + "".join(spelling) for spelling in islice(product(*parts), _MOST_SPELLINGS)]
