"""The names that Hermes derives from files. It refuses to load a skill whose name has two claims."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator
from typing import NamedTuple

from reconciler.model.frontmatter import parse_frontmatter
from reconciler.model.tree import SKILL_FILE, Tree

SKILL_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9._-]{0,63}")

_SUPPORT = frozenset({"references", "templates", "assets", "scripts"})
_ALWAYS_SKIPPED = frozenset({".git", ".github", ".hub", ".archive"})
SKIPPED = _ALWAYS_SKIPPED | {
    ".venv",
    "venv",
    "node_modules",
    "site-packages",
    "__pycache__",
    ".tox",
    ".nox",
    ".pytest_cache",
    ".mypy_cache",
    ".ruff_cache",
}


class Claim(NamedTuple):
    name: str
    path: str  # of the Markdown file
    is_skill: bool  # False for a stray NAME.md
    legacy: bool  # True when only Hermes 0.13 sees it

    @property
    def folder(self) -> str:
        return self.path.rpartition("/")[0]


def claims_in(paths: Collection[str], name_in: Callable[[str], str | None]) -> Iterator[Claim]:
    """The claims of the Markdown files among `paths`, which start at a skills root.

    `name_in` gives a SKILL.md's frontmatter name.
    """
    for path in paths:
        if not path.endswith(".md"):
            continue
        *folders, file = path.split("/")
        supporting = any(
            depth and folder in _SUPPORT and "/".join([*folders[:depth], SKILL_FILE]) in paths
            for depth, folder in enumerate(folders)
        )
        if file != SKILL_FILE:
            yield Claim(file.removesuffix(".md"), path, False, supporting)
        elif folders and _ALWAYS_SKIPPED.isdisjoint(folders):
            legacy = supporting or not SKIPPED.isdisjoint(folders)
            for name in sorted({folders[-1], name_in(path) or folders[-1]}):
                yield Claim(name, path, True, legacy)


def claims_of(folder: str, tree: Tree) -> tuple[Claim, ...]:
    """The claims that `tree` makes once it is installed at `folder`."""
    files = {f"{folder}/{file.path}": file for file in tree.files}

    def name_in(path: str) -> str | None:
        return None if path == f"{folder}/{SKILL_FILE}" else parse_frontmatter(files[path].data).name

    return tuple(claims_in(files, name_in))


def claims_of_listing(folder: str, paths: Iterable[str]) -> Iterator[Claim]:
    """Without the files' bytes, so a nested skill is known by its folder's name alone."""
    return claims_in({f"{folder}/{path}" for path in paths}, lambda _: None)


def ambiguous_within(name: str, tree: Tree) -> list[str]:
    """The files of a skill that clash with its own name, or with a skill nested in it."""
    by_name: dict[str, list[Claim]] = {}
    for claim in sorted(claims_of(name, tree), key=lambda claim: (not claim.is_skill, claim.path.count("/"))):
        if not claim.legacy:
            by_name.setdefault(claim.name, []).append(claim)
    clashing = [claim for first, *rest in by_name.values() if first.is_skill for claim in rest]
    return [claim.path.removeprefix(f"{name}/") for claim in clashing]
