"""A skill's `exclude`, which reads as a .gitignore in its directory does."""

import contextlib
import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import islice, product
from typing import Any

from reconciler.model.tree import parents_of

_MOST_SPELLINGS = 64
# Git judges each level of a path by itself, where pathspec lets a pattern for a directory speak for all below it.
# With this after both the pattern and the path, only the last level can match.
_END = "\0"


def is_excluded(path: str, patterns: Sequence[str]) -> bool:
    """Of a file. Nothing in a directory that is excluded can be brought back."""
    if not patterns:
        return False
    if any(excludes_folder(parent, patterns) for parent in parents_of(path)):
        return True
    return bool(_spec(tuple(patterns), of_folders=False).match_file(_matchable(path)))


def excludes_folder(path: str, patterns: Sequence[str]) -> bool:
    return bool(patterns) and bool(_spec(tuple(patterns), of_folders=True).match_file(_matchable(path)))


def _matchable(path: str) -> str:
    """The matcher takes only UTF-8, and a name can be any bytes."""
    return path.encode(errors="replace").decode() + _END


@lru_cache(maxsize=256)
def _spec(patterns: tuple[str, ...], *, of_folders: bool) -> Any:
    from pathspec import PathSpec

    compiled: list[Any] = []
    for pattern in patterns:
        line = re.sub(r"(?<!\\) +$", "", pattern)  # Git drops trailing spaces
        line = re.sub(r"^(!?)\./", r"\1/", line)  # to Git ./a matches nothing, which nobody means
        if of_folders or not line.endswith("/"):
            line = re.sub(r"/\*\*$", "/**/*", line.removesuffix("/"))  # a/** is what a holds, at any depth
            with contextlib.suppress(ValueError, re.error):  # as in Git, a malformed pattern matches nothing
                compiled += PathSpec.from_lines("gitignore", [line + _END]).patterns
    return PathSpec(compiled)


def as_first_released(patterns: Sequence[str]) -> list[str]:
    """What these meant to the first release, for the locks that it wrote.

    It knew only `*`, `?` and `**`, let `**` cross directories anywhere, and ignored a trailing slash.
    """
    return [spelling for pattern in patterns for spelling in _first_meaning(pattern)]


def with_first_meaning(patterns: Sequence[str]) -> list[str]:
    """For a local skill, which has no pin to keep a reading: what `docs/**.md` or `[draft].md` left out stays out."""
    differing = [p for p in patterns if "[" in p or any("**" in part and part != "**" for part in p.split("/"))]
    return [*as_first_released(differing), *patterns]


def _first_meaning(pattern: str) -> list[str]:
    pattern = re.sub(r"\*{3,}", "**", pattern.rstrip("/"))
    start = "/" if "/" in pattern else "**/"
    literal = re.sub(r"[\[\\ ]", r"\\\g<0>", pattern.removeprefix("./").lstrip("/"))
    choices = {"**/": ("", "*/**/"), "**": ("*", "*/**/*")}
    parts = [choices.get(part, (part,)) for part in re.split(r"(\*\*/|\*\*)", literal)]
    return [start + "".join(spelling) for spelling in islice(product(*parts), _MOST_SPELLINGS)]
