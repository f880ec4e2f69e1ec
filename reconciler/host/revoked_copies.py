"""What is revoked, is on the host, and is not ours to remove. Each is a hold until a person has dealt with it."""

import os
import posixpath
import shlex
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from reconciler.host.observe import observe, owned_folders
from reconciler.host.strangers import path_of, tree_of
from reconciler.host.targets import has_own_store
from reconciler.kinds.registry import tree_kind
from reconciler.model.address import SKILL, Address, full_name
from reconciler.model.errors import Fault, disk_fault
from reconciler.model.frontmatter import parse_frontmatter
from reconciler.model.gated import GATED
from reconciler.model.inventory import Inventory
from reconciler.model.litter import without_litter
from reconciler.model.revocations import is_digest
from reconciler.model.spec import Policy
from reconciler.model.tree import SKILL_FILE, digest_of
from reconciler.plan.changes import Hold, Notices
from reconciler.plan.inputs import Observed
from reconciler.plan.target import Stranger, Target
from reconciler.storage.files import real
from reconciler.storage.folders import scan, walk

_REASON = "revoked, and"


class RevokedCopies(NamedTuple):
    of_strangers: Mapping[Stranger, tuple[Hold, ...]] = {}  # those of the targets, which a plan may yet move
    elsewhere: Notices = Notices()  # in the profiles that are no target, and what could not be looked into

    @property
    def held(self) -> tuple[Hold, ...]:
        return (*(hold for holds in self.of_strangers.values() for hold in holds), *self.elsewhere.held)


def revoked_copies(
    policy: Policy, targets: Mapping[str, Target], inventory: Inventory, observed: Observed
) -> RevokedCopies:
    if not policy.revoked:
        return RevokedCopies()
    search = _Search(policy, inventory)
    here = search.among(observed, targets)
    others = _other_profiles(targets, search.errors)
    beside = observe(others, Inventory(), ours_elsewhere=owned_folders(targets, inventory))
    elsewhere = tuple(hold for holds in search.among(beside, others).values() for hold in holds)
    return RevokedCopies(here, Notices(held=elsewhere, errors=(*search.errors, *beside.errors)))


class _Search:
    def __init__(self, policy: Policy, inventory: Inventory) -> None:
        self._policy = policy
        self._digests = {*filter(is_digest, policy.revoked), *inventory.revoked_projections(policy)}
        self._seen: set[Path] = set()  # two targets may read one directory
        self.errors: list[Fault] = []

    def among(self, observed: Observed, targets: Mapping[str, Target]) -> dict[Stranger, tuple[Hold, ...]]:
        found = {}
        for stranger in observed.strangers:
            target = targets[stranger.target]
            try:
                path = path_of(stranger, target)
                holds = self._of_tree(stranger, path, target) if path else self._of_value(stranger, targets, observed)
                if its_holds := tuple(holds):
                    found[stranger] = its_holds
            except OSError as error:
                self.errors.append(disk_fault(error))
        return found

    def _of_tree(self, stranger: Stranger, top: Path, target: Target) -> Iterator[Hold]:
        for name, path in _revoked_in(stranger, top, self._policy, self._digests):
            if (place := real(path.parent) / path.name) not in self._seen:
                self._seen.add(place)
                remedy = f"Move it out of there, or delete it: rm -r {shlex.quote(str(path))}"
                yield _hold(stranger.address._replace(name=name), path, remedy, target)

    def _of_value(self, stranger: Stranger, targets: Mapping[str, Target], observed: Observed) -> Iterator[Hold]:
        target, tree = targets[stranger.target], tree_of(stranger, targets, observed) if self._digests else None
        names = [full_name(stranger.kind, name) for name in (stranger.name, stranger.other_name) if name]
        if stranger.kind in GATED and any(self._policy.revokes(name, tree.digest if tree else "") for name in names):
            yield _hold(stranger.address, target.root / stranger.folder, "Take it out of there.", target)


def revoked_among_ours(
    policy: Policy, targets: Mapping[str, Target], inventory: Inventory, observed: Observed
) -> Iterator[Hold]:
    """For `status`: what we own and an apply failed to take out."""
    remedy = "Run `reconcile --apply`, and mend what it reports."
    for address, tree in inventory.trees.items():
        path = tree_kind(address.kind).root(targets[address.target]) / tree.folder
        if policy.revokes(tree.name, tree.digest) and os.path.lexists(path):
            yield Hold.at(address, "blocked", f"{_REASON} still installed: {path}", remedy)
    for address in inventory.revoked_values(policy):
        reading = observed.values.get((address.target, address.kind))
        if reading is None or address.name in reading.values:
            yield Hold.at(address, "blocked", f"{_REASON} not yet taken out", remedy)


def is_revoked_copy(hold: Hold) -> bool:
    return hold.reason.startswith(_REASON)


def _other_profiles(targets: Mapping[str, Target], errors: list[Fault]) -> dict[str, Target]:
    roots, others = {target.root for target in targets.values()}, dict[str, Target]()
    for target in targets.values():
        try:
            profiles = [root for root in target.agent.profiles_of(target) if root not in roots]
        except OSError as error:
            errors.append(disk_fault(error))
        else:
            others |= {root.name: target._replace(name=root.name, root=root) for root in profiles}
    return others


def _revoked_in(stranger: Stranger, path: Path, policy: Policy, digests: set[str]) -> list[tuple[str, Path]]:
    """The tree itself, or else the skills inside it. A copy of revoked content counts under any name."""
    for name in filter(None, (stranger.name, stranger.other_name, path.name)):
        if policy.revokes(full_name(stranger.kind, name)):
            return [(name, path)]
    files = (scan(real(path)) or {}) if digests else {}
    if {digest_of(files), digest_of(without_litter(files, {}))} & digests:
        return [(stranger.name, path)]
    if stranger.kind != SKILL:
        return []
    return list(_revoked_nested(path, files or (inner for inner, _ in walk(path)), policy))


def _revoked_nested(top: Path, files: Iterable[str], policy: Policy) -> Iterator[tuple[str, Path]]:
    for file in files:
        if file.endswith(f"/{SKILL_FILE}") and os.path.isfile(top / file):
            folder = posixpath.dirname(file)
            names = filter(None, (posixpath.basename(folder), parse_frontmatter((top / file).read_bytes()).name))
            if name := next(filter(policy.revokes, names), None):
                yield name, top / folder


def _hold(address: Address, place: Path, remedy: str, target: Target) -> Hold:
    if has_own_store(target):
        remedy = f"{remedy.removesuffix('.')}. If the desired state of {target.root} installed it, revoke it there too."
    return Hold.at(address, "blocked", f"{_REASON} not ours to remove: {place}", remedy)
