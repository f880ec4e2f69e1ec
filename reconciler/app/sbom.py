"""`sbom`: every declared resource, from the lock and the state's own files. It fetches nothing."""

from pathlib import Path
from typing import NamedTuple

from reconciler.desired.folders import WorkingFolder
from reconciler.desired.lockfile import stale_faults
from reconciler.desired.state import read_state
from reconciler.model.errors import InputError
from reconciler.model.lock import Pin
from reconciler.model.spec import Resource


class Component(NamedTuple):
    skill: Resource
    digest: str
    pin: Pin | None  # None for a local skill
    tier: str
    approved: bool
    revoked: bool


class Bill(NamedTuple):
    name: str
    components: list[Component]


def sbom(state_folder: str | Path | None = None) -> Bill:
    state = read_state(WorkingFolder.locate(state_folder))
    desired = state.desired
    if faults := list(stale_faults(desired, state.lock, state.servers)):
        raise InputError.of(faults)
    components = []
    for name, skill in desired.resources.items():
        pin, approval = state.lock.get(name), desired.approvals.get(name)
        digest = pin.digest if pin else state.local_tree(skill).digest
        tier = desired.tier_of(pin.url if pin else None).name
        approved = approval is not None and approval.digest == digest
        components.append(Component(skill, digest, pin, tier, approved, desired.policy.revokes(name, digest)))
    return Bill(desired.name or "desired-state", components)
