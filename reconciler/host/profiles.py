"""Audits and frontmatter facts, cached by digest and rule set."""

import importlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from reconciler import __version__
from reconciler.audit import ruleset
from reconciler.host.cores import share_out
from reconciler.model import limits
from reconciler.model.findings import Audit
from reconciler.model.settings import Setting
from reconciler.model.tree import Tree
from reconciler.plan.candidates import Profile, profile_of
from reconciler.storage.cache import cache_root, recall, remember

T = TypeVar("T")

_BATCH_BYTES = 16 * limits.MIB
_WORTH_SHARING = 600_000  # bytes; below this, starting processes costs more than it saves


def profile(tree: Tree) -> Profile:
    return profiles([tree])[0]


def profiles(trees: Sequence[Tree], jobs: int | None = None) -> list[Profile]:
    """What is not in the cache is audited, in `jobs` processes or on every core when there is enough of it."""
    folder = cache_root() / "audits" / f"{__version__}-{ruleset()}"
    known = {tree.digest: recall(_file(folder, tree), _decode) for tree in trees}
    unknown = list({tree.digest: tree for tree in trees if known[tree.digest] is None}.values())
    if jobs != 1 and sum(tree.size for tree in unknown) > _WORTH_SHARING:
        importlib.import_module("reconciler.audit.engine")  # once, for every child to inherit
        share_out(sorted(unknown, key=lambda tree: -tree.size), partial(_examine, folder), jobs)
    for tree in unknown:
        known[tree.digest] = recall(_file(folder, tree), _decode) or _examine(folder, tree)
    return list(filter(None, (known[tree.digest] for tree in trees)))


def in_batches(items: Iterable[T], tree_of: Callable[[T], Tree]) -> Iterator[list[T]]:
    """Enough at a time to keep every core busy, and few enough to bound memory at any number of skills."""
    batch, size = [], 0
    for item in items:
        batch.append(item)
        size += tree_of(item).size
        if size > _BATCH_BYTES:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _file(folder: Path, tree: Tree) -> Path:
    return folder / tree.digest.removeprefix("sha256:")


def _examine(folder: Path, tree: Tree) -> Profile:
    from reconciler.audit.engine import audit

    found = profile_of(tree, audit(tree))
    remember(_file(folder, tree), _encode(found))
    return found


def _encode(found: Profile) -> Any:
    # Defaults are left out: they may be any YAML, and whoever needs them has the tree.
    settings = [setting._replace(default=None) for setting in found.settings.values()]
    return [found.audit.to_data(), found.name, found.platforms, settings]


def _decode(data: Any) -> Profile:
    audit, name, platforms, settings = data
    return Profile(Audit.from_data(audit), name, tuple(platforms), {s[0]: Setting(*s) for s in settings})
