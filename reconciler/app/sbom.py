"""`sbom`: every declared resource, from the lock and the state's own files. It fetches nothing."""

from pathlib import Path
from typing import NamedTuple

from reconciler import __version__
from reconciler.app.versions import digest_of
from reconciler.desired.bases import read_state
from reconciler.desired.folders import WorkingFolder
from reconciler.desired.state import Version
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
    group: str | None = None  # whose own version it is
    version: str | None = None  # of this program, for its own server


class Bill(NamedTuple):
    name: str
    components: list[Component]


def sbom(state_folder: str | Path | None = None) -> Bill:
    state = read_state(WorkingFolder.locate(state_folder))
    if faults := list(state.stale_faults()):
        raise InputError.of(faults)
    return Bill(state.desired.name or "desired-state", [_component(version) for version in state.versions()])


def _component(version: Version) -> Component:
    group, state, skill = version
    desired, pin, digest = state.desired, state.lock.get(skill.name), digest_of(version)
    approval, tier = desired.approvals.get(skill.name), desired.tier_of(pin.url if pin else None).name
    approved = approval is not None and approval.digest == digest
    revoked = desired.policy.revokes(skill.name, digest)
    own_version = __version__ if desired.is_builtin(skill.name) else None
    return Component(skill, digest, pin, tier, approved, revoked, group, own_version)
