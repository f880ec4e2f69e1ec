"""The audit and the frontmatter's facts of each tree, cached by its digest and the rule set."""

import importlib
from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path

from reconciler import __version__
from reconciler.audit import ruleset
from reconciler.host.cores import share_out
from reconciler.model.frontmatter import frontmatter_of
from reconciler.model.progress import tracked
from reconciler.model.tree import Tree, short
from reconciler.plan.candidates import Inspection, inspection_of
from reconciler.storage.cache import cache_root, recall, remember
from reconciler.storage.codec import decoded, encoded

_WORTH_SHARING = 600_000  # bytes; below this, starting processes costs more than it saves


def inspect_all(trees: Sequence[Tree], jobs: int | None = None) -> list[Inspection]:
    """What is not in the cache is audited, in `jobs` processes or on every core when there is enough of it."""
    folder = cache_root() / "audits" / f"{__version__}-{ruleset()}"
    known = {tree.digest: cached for tree in trees if (cached := _recall(folder, tree))}
    unknown = list({tree.digest: tree for tree in trees if tree.digest not in known}.values())
    if jobs != 1 and sum(tree.size for tree in unknown) > _WORTH_SHARING:
        importlib.import_module("reconciler.audit.engine")  # once, for every child to inherit
        share_out(sorted(unknown, key=lambda tree: -tree.size), partial(_inspect, folder), jobs, _auditing)
        remaining: Iterable[Tree] = unknown
    else:
        remaining = _auditing(unknown)
    for tree in remaining:
        known[tree.digest] = _recall(folder, tree) or _inspect(folder, tree)
    return [known[tree.digest] for tree in trees]


def _auditing(trees: Sequence[Tree]) -> Iterable[Tree]:
    return tracked(trees, "Auditing", _name_of)


def _name_of(tree: Tree) -> str:
    return frontmatter_of(tree).name or short(tree.digest)


def _file(folder: Path, tree: Tree) -> Path:
    return folder / tree.digest.removeprefix("sha256:")


def _recall(folder: Path, tree: Tree) -> Inspection | None:
    return recall(_file(folder, tree), partial(decoded, Inspection, complete=True))


def _inspect(folder: Path, tree: Tree) -> Inspection:
    from reconciler.audit.engine import audit

    inspection = inspection_of(tree, audit(tree))
    remember(_file(folder, tree), encoded(inspection))
    return inspection
