"""Revoked skills that are on the host and are not ours to remove. Each is a hold until a person removes it."""

import shlex
from collections.abc import Iterator, Mapping
from pathlib import Path

from reconciler.model.address import SKILL, Address
from reconciler.model.errors import Fault, disk_fault
from reconciler.model.inventory import Inventory
from reconciler.model.litter import without_litter
from reconciler.model.revocations import is_digest
from reconciler.model.spec import Policy
from reconciler.model.tree import digest_of
from reconciler.plan.changes import Hold, Notices
from reconciler.plan.inputs import Observed
from reconciler.plan.target import Stranger, SurveyRequest, Target
from reconciler.storage.folders import scan
from reconciler.storage.store import Store

_REASON = "revoked, and not ours to remove"


def revoked_copies(policy: Policy, targets: Mapping[str, Target], inventory: Inventory, observed: Observed) -> Notices:
    """On the targets, and in the profiles beside them that are no target."""
    if not policy.revoked:
        return Notices()
    found = [(targets[stranger.target], stranger) for stranger in observed.strangers]
    held, errors = [], list[Fault]()
    for other in _other_profiles(targets):
        try:
            survey = other.agent.survey(other, SurveyRequest(ours=(), names={}, roots=()))
        except OSError as error:
            errors.append(disk_fault(error))
        else:
            found += [(other, stranger) for stranger in survey.strangers if not stranger.is_external]
    digests = {*filter(is_digest, policy.revoked), *inventory.revoked_projections(policy)}
    for target, stranger in found:
        try:
            if name := _revoked_name(stranger, target.skills / stranger.folder, policy, digests):
                held.append(_hold(name, stranger, target))
        except OSError as error:
            errors.append(disk_fault(error))
    return Notices(held=tuple(held), errors=tuple(errors))


def is_revoked_copy(hold: Hold) -> bool:
    return hold.reason.startswith(_REASON)


def _other_profiles(targets: Mapping[str, Target]) -> Iterator[Target]:
    roots = {target.root for target in targets.values()}
    for target in targets.values():
        for root in target.agent.profiles_of(target):
            if root not in roots:
                yield target._replace(name=root.name, root=root)


def _revoked_name(stranger: Stranger, path: Path, policy: Policy, digests: set[str]) -> str | None:
    """It goes by its frontmatter and by its directory. A copy of revoked content counts under any name."""
    for name in filter(None, (stranger.name, stranger.frontmatter_name, path.name)):
        if policy.revokes(name):
            return name
    files = (scan(path.resolve()) or {}) if digests else {}
    return stranger.name if {digest_of(files), digest_of(without_litter(files, {}))} & digests else None


def _hold(name: str, stranger: Stranger, target: Target) -> Hold:
    path = target.skills / stranger.folder
    remedy = f"Move it out of there, or delete it: rm -r {shlex.quote(str(path))}"
    if target.root != target.home and Store(target.root).inventory_file.exists():
        remedy += f". If the desired state of {target.root} installed it, revoke it there too."
    return Hold.at(Address(target.name, SKILL, name), "blocked", f"{_REASON}: {path}", remedy)
