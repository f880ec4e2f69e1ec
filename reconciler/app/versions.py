"""The versions of a resource: the one that hosts share, and those that groups have of their own."""

from collections.abc import Collection, Sequence
from typing import Any

from reconciler.app.asking import names_matching, resources_matching
from reconciler.desired.edit import Entries, approval_path
from reconciler.desired.lockfile import staleness
from reconciler.desired.state import State, Version
from reconciler.model.errors import InputError, did_you_mean
from reconciler.model.overrides import groups_with_own
from reconciler.model.spec import Approval, Desired, Resource


def as_group_gets(state: State, group: str | None) -> State:
    if group is None:
        return state
    if group not in state.desired.groups:
        remedy = did_you_mean(group, state.desired.groups, "Declare it under `groups`.")
        raise InputError("usage", f"there is no group called '{group}'", remedy)
    return state.for_groups([group])


def with_every_resource(state: State) -> Desired:
    """For matching names: also with what only some groups declare."""
    desired = state.desired
    for group in desired.overrides:
        own = state.for_groups([group]).desired
        desired = desired._replace(
            skills={**own.skills, **desired.skills}, other_resources={**own.other_resources, **desired.other_resources}
        )
    return desired


def matching_any_version(state: State, words: Sequence[str]) -> list[Resource]:
    """INDEX/PATTERN also finds what only a group has from that index."""
    every, views = with_every_resource(state), state.scopes().values()
    found = {word: [name for view in views for name in names_matching(view.desired, word)] for word in words}
    return resources_matching(every, [name for word in words for name in found[word] or [word]])


def versions_of(state: State, names: Collection[str]) -> list[Version]:
    return [version for version in state.versions() if version.resource.name in names]


def digest_of(version: Version) -> str:
    state, resource = version.state, version.resource
    if not resource.index_name:
        return state.local_tree(resource).digest
    pin = state.lock.get(resource.name)
    if (why := staleness(resource, pin, state.desired)) or pin is None:
        raise InputError("stale_lock", f"the lock is stale for '{resource.name}': {why}", "Run `reconcile lock` first.")
    return pin.digest


def approval_entries(state: State, name: str, group: str | None, approval: Approval) -> Entries:
    """A group that still runs what the shared approval was for gets that approval as its own."""
    desired, earlier = state.desired, state.desired.approvals.get(name)
    entries = {approval_path(desired, name, group): _as_data(approval)}
    if group or earlier is None or earlier.digest == approval.digest:
        return entries
    for other in groups_with_own(desired, name):
        view = state.for_groups([other])
        if view.desired.approvals[name] == earlier and _has_digest(view, name, earlier.digest):
            entries[approval_path(desired, name, other)] = _as_data(earlier)
    return entries


def _has_digest(state: State, name: str, digest: str) -> bool:
    try:
        return digest_of(Version(None, state, state.desired.resources[name])) == digest
    except InputError:
        return False


def _as_data(approval: Approval) -> dict[str, Any]:
    waivers = {"waive": [waiver._asdict() for waiver in approval.waive]} if approval.waive else {}
    return {"digest": approval.digest, "reason": approval.reason, **waivers}
