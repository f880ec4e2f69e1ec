"""The audit and the frontmatter's facts of each tree, cached by its digest and the rule set."""

import importlib
from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from reconciler import __version__
from reconciler.audit import ruleset
from reconciler.host.cores import share_out
from reconciler.model.address import SKILL
from reconciler.model.frontmatter import frontmatter_of
from reconciler.model.progress import tracked
from reconciler.model.tree import Tree, short
from reconciler.plan.candidates import Inspection, inspection_of
from reconciler.storage.cache import cache_root, recall, remember
from reconciler.storage.codec import decoded, encoded

_WORTH_SHARING = 600_000  # bytes; below this, starting processes costs more than it saves


def inspect_all(trees: Sequence[Tree], jobs: int | None = None, kind: str = SKILL) -> list[Inspection]:
    """What is not in the cache is audited, in `jobs` processes or on every core when there is enough of it."""
    cache = _audits_of(kind)
    known = {tree.digest: cached for tree in trees if (cached := cache.recall(tree.digest))}
    unknown = list({tree.digest: tree for tree in trees if tree.digest not in known}.values())
    if jobs != 1 and sum(tree.size for tree in unknown) > _WORTH_SHARING:
        importlib.import_module("reconciler.audit.engine")  # once, for every child to inherit
        share_out(sorted(unknown, key=lambda tree: -tree.size), cache.inspect, jobs, _auditing)
        remaining: Iterable[Tree] = unknown
    else:
        remaining = _auditing(unknown)
    for tree in remaining:
        known[tree.digest] = cache.recall(tree.digest) or cache.inspect(tree)
    return [known[tree.digest] for tree in trees]


def cached_inspection(digest: str, kind: str) -> Inspection | None:
    return _audits_of(kind).recall(digest)


def _audits_of(kind: str) -> "_Audits":
    return _Audits(cache_root() / "audits" / f"{__version__}-{ruleset()}", kind)


def _auditing(trees: Sequence[Tree]) -> Iterable[Tree]:
    return tracked(trees, "Auditing", _name_of)


def _name_of(tree: Tree) -> str:
    return frontmatter_of(tree).name or short(tree.digest)


class _Audits(NamedTuple):
    folder: Path
    kind: str

    def recall(self, digest: str) -> Inspection | None:
        return recall(self._file(digest), partial(decoded, Inspection, complete=True))

    def inspect(self, tree: Tree) -> Inspection:
        from reconciler.audit.engine import audit

        inspection = inspection_of(tree, audit(tree, self.kind), self.kind)
        remember(self._file(tree.digest), encoded(inspection))
        return inspection

    def _file(self, digest: str) -> Path:
        name = digest.removeprefix("sha256:")
        return self.folder / (name if self.kind == SKILL else f"{name}.{self.kind}")
