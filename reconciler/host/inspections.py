"""The audit and the frontmatter's facts of each tree, cached by its digest and the rule set."""

import importlib
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from reconciler import __version__
from reconciler.audit import ruleset
from reconciler.host.cores import share_out
from reconciler.model.address import SKILL
from reconciler.model.findings import Finding
from reconciler.model.frontmatter import frontmatter_of
from reconciler.model.inventory import canonical
from reconciler.model.progress import tracked
from reconciler.model.tree import Tree, short
from reconciler.plan.candidates import Inspection, inspection_of
from reconciler.storage.cache import cache_root, key_of, recall, remember
from reconciler.storage.codec import decoded, encoded

if TYPE_CHECKING:
    from reconciler.audit.prose.signatures import Scanner

Rules = Mapping[str, Mapping[str, Any]]
"""Those that a desired state adds, as data."""

_WORTH_SHARING = 600_000  # bytes; below this, starting processes costs more than it saves


def inspect_all(
    trees: Sequence[Tree], jobs: int | None = None, kind: str = SKILL, rules: Rules | None = None
) -> list[Inspection]:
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
    if rules:
        added = _AddedFindings(cache.folder, rules)
        return [known[tree.digest]._replace(added=added.of(tree)) for tree in trees]
    return [known[tree.digest] for tree in trees]


def cached_inspection(digest: str, kind: str, rules: Rules | None = None) -> Inspection | None:
    cache = _audits_of(kind)
    inspection, added = cache.recall(digest), _AddedFindings(cache.folder, rules).recall(digest) if rules else ()
    return None if inspection is None or added is None else inspection._replace(added=added)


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


class _AddedFindings:
    def __init__(self, folder: Path, rules: Rules) -> None:
        self._folder, self._rules, self._key = folder, rules, key_of(canonical(rules))[:16]

    @cached_property
    def _scanner(self) -> "Scanner":
        from reconciler.audit.added_rules import scanner_of
        from reconciler.model.rules import Rule

        return scanner_of(Rule.from_data(name, entry) for name, entry in self._rules.items())

    def recall(self, digest: str) -> tuple[Finding, ...] | None:
        return recall(self._file(digest), partial(decoded, tuple[Finding, ...]))

    def of(self, tree: Tree) -> tuple[Finding, ...]:
        findings = self.recall(tree.digest)
        if findings is None:
            from reconciler.audit.added_rules import added_findings

            findings = added_findings(tree, self._scanner)
            remember(self._file(tree.digest), encoded(findings))
        return findings

    def _file(self, digest: str) -> Path:
        return self._folder / f"{digest.removeprefix('sha256:')}.{self._key}"
