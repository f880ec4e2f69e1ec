"""Changes that are no one's work: the caches of tools, and what a worker's `scope_ignore` names.

No `.gitignore` is read, since a worker could edit that.
"""

import os
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress

from reconciler.model.exclusions import excludes_folder, is_excluded
from reconciler.model.tree import parents_of
from reconciler.workers.scope import Scope, within
from reconciler.workers.snapshot import Difference

CACHES = (
    *("**/__pycache__/*.pyc", "**/__pycache__/*.pyc.*", ".coverage", ".coverage.*"),
    *(".pytest_cache/", ".mypy_cache/", ".ruff_cache/", ".hypothesis/"),
    *("**/node_modules/.cache/", ".eslintcache", ".nyc_output/", "*.tsbuildinfo", ".DS_Store"),
)
_BYTECODE = (".pyc", ".pyo")


def ignored_in(found: Sequence[Difference], patterns: Sequence[str], never: Collection[str]) -> set[str]:
    """With the directories that came or went with them alone."""
    patterns = (*CACHES, *patterns)
    ignored = {each[0] for each in found if each[0] not in never and _matches(each, patterns)}
    around = {parent for name in ignored for parent in parents_of(name)}
    ignored |= {name for name, old, new in found if name in around and not (old and new)}
    return ignored - {parent for name, _, _ in found if name not in ignored for parent in parents_of(name)}


def outermost(names: Collection[str]) -> Iterator[str]:
    return (name for name in sorted(names) if not any(parent in names for parent in parents_of(name)))


def sweep_bytecode(names: Iterable[str], scope: Scope) -> None:
    """Python would run it in place of its source, which the worker may not write."""
    for path in sorted((f"{scope.watched}/{name}" for name in names), reverse=True):
        if scope.may_write(path) or not within(os.path.realpath(os.path.dirname(path)), scope.watched or ""):
            continue
        with suppress(FileNotFoundError):
            if path.endswith(_BYTECODE) and os.path.isfile(path):
                os.unlink(path)
            elif path.endswith("/__pycache__") and os.path.isdir(path) and not os.listdir(path):
                os.rmdir(path)


def _matches(difference: Difference, patterns: Sequence[str]) -> bool:
    """A link, and what is Git's own, always counts."""
    name, old, new = difference
    kinds = {entry.kind for entry in (old, new) if entry}
    if ".git" in name.split("/"):
        return False
    if kinds == {"folder"}:
        return any(excludes_folder(each, ("__pycache__/", *patterns)) for each in (name, *parents_of(name)))
    return kinds == {"file"} and is_excluded(name, patterns)
