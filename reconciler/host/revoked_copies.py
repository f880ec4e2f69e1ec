"""Revoked skills that are on the host and that no apply removes. Each is a hold until a person has dealt with it."""

import os
import posixpath
import shlex
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from reconciler.host.observe import owned_folders, require_readable
from reconciler.model.address import SKILL, Address
from reconciler.model.errors import Fault, disk_fault
from reconciler.model.frontmatter import parse_frontmatter
from reconciler.model.inventory import Inventory
from reconciler.model.litter import without_litter
from reconciler.model.revocations import is_digest
from reconciler.model.spec import Policy
from reconciler.model.tree import SKILL_FILE, digest_of
from reconciler.plan.changes import Hold, Notices
from reconciler.plan.inputs import Observed
from reconciler.plan.target import Stranger, SurveyRequest, Target
from reconciler.storage.files import real
from reconciler.storage.folders import scan, walk
from reconciler.storage.store import Store

_REASON = "revoked, and"


def revoked_copies(policy: Policy, targets: Mapping[str, Target], inventory: Inventory, observed: Observed) -> Notices:
    """On the targets, and in the profiles beside them that are no target."""
    if not policy.revoked:
        return Notices()
    errors: list[Fault] = []
    strangers = [(targets[stranger.target], stranger) for stranger in observed.strangers]
    strangers += _in_other_profiles(targets, inventory, errors)
    digests = {*filter(is_digest, policy.revoked), *inventory.revoked_projections(policy)}
    held: dict[Path, Hold] = {}  # two targets may read one directory
    for target, stranger in strangers:
        try:
            for name, path in _revoked_in(stranger, target.skills / stranger.folder, policy, digests):
                held.setdefault(real(path.parent) / path.name, _hold(name, path, target))
        except OSError as error:
            errors.append(disk_fault(error))
    return Notices(held=tuple(held.values()), errors=tuple(errors))


def revoked_among_ours(policy: Policy, targets: Mapping[str, Target], inventory: Inventory) -> Iterator[Hold]:
    """For `status`: a managed skill that an apply failed to take out."""
    for address, tree in inventory.trees.items():
        path = targets[address.target].skills / tree.folder
        if policy.revokes(tree.name, tree.digest) and os.path.lexists(path):
            remedy = "Run `reconcile --apply`, and mend what it reports."
            yield Hold.at(address, "blocked", f"{_REASON} still installed: {path}", remedy)


def is_revoked_copy(hold: Hold) -> bool:
    return hold.reason.startswith(_REASON)


def _in_other_profiles(
    targets: Mapping[str, Target], inventory: Inventory, errors: list[Fault]
) -> Iterator[tuple[Target, Stranger]]:
    request = SurveyRequest(ours=(), names={}, roots=(), ours_elsewhere=owned_folders(targets, inventory))
    roots = {target.root for target in targets.values()}
    for target in targets.values():
        try:
            others = [root for root in target.agent.profiles_of(target) if root not in roots]
        except OSError as error:
            errors.append(disk_fault(error))
            continue
        for other in (target._replace(name=root.name, root=root) for root in others):
            try:
                require_readable(other.skills, other)
                ours = request.ours_elsewhere.get(real(other.skills), ())
                yield from ((other, each) for each in other.agent.survey(other, request._replace(ours=ours)).strangers)
            except OSError as error:
                errors.append(disk_fault(error))


def _revoked_in(stranger: Stranger, path: Path, policy: Policy, digests: set[str]) -> list[tuple[str, Path]]:
    """The skill itself, or else those inside it. A copy of revoked content counts under any name."""
    for name in filter(None, (stranger.name, stranger.frontmatter_name, path.name)):
        if policy.revokes(name):
            return [(name, path)]
    files = (scan(real(path)) or {}) if digests else {}
    if {digest_of(files), digest_of(without_litter(files, {}))} & digests:
        return [(stranger.name, path)]
    return list(_revoked_nested(path, files or (inner for inner, _ in walk(path)), policy))


def _revoked_nested(top: Path, files: Iterable[str], policy: Policy) -> Iterator[tuple[str, Path]]:
    for file in files:
        if file.endswith(f"/{SKILL_FILE}") and os.path.isfile(top / file):
            folder = posixpath.dirname(file)
            names = filter(None, (posixpath.basename(folder), parse_frontmatter((top / file).read_bytes()).name))
            if name := next(filter(policy.revokes, names), None):
                yield name, top / folder


def _hold(name: str, path: Path, target: Target) -> Hold:
    remedy = f"Move it out of there, or delete it: rm -r {shlex.quote(str(path))}"
    if target.root != target.home and Store(target.root).inventory_file.exists():
        remedy += f". If the desired state of {target.root} installed it, revoke it there too."
    return Hold.at(Address(target.name, SKILL, name), "blocked", f"{_REASON} not ours to remove: {path}", remedy)
