"""What an apply does before it plans. Revocations go first, and upstreams are fetched while the store is unlocked."""

import contextlib

from reconciler.app.requests import Request, Revision
from reconciler.desired.lockfile import staleness
from reconciler.desired.state import State
from reconciler.host.applied import Applied, read_applied_if_whole, write_applied
from reconciler.host.fetcher import Fetcher
from reconciler.host.heads import Heads, write_heads
from reconciler.host.inventory import read_inventory
from reconciler.host.recovery import current_inventory
from reconciler.host.rescue import Rescue
from reconciler.host.withdrawal import Withdrawn, revoked_trees, withdraw
from reconciler.model.groups import applies_to
from reconciler.model.inventory import Inventory
from reconciler.model.lock import Pin
from reconciler.model.revocations import missing_from
from reconciler.model.spec import Desired
from reconciler.storage.store import Store


def is_ours(desired: Desired, inventory: Inventory, request: Request) -> bool:
    """Whether the home may follow this state. A nameless state may take a name, but not as it drops every skill."""
    if request.take_over or inventory.state_name == desired.name:
        return True
    owned = {address.full_name for address in inventory.trees}
    owned |= {address.full_name for address, value in inventory.values.items() if value.admission}
    is_same_state = not owned or any(name in desired.resources or desired.policy.revokes(name) for name in owned)
    return inventory.state_name is None and is_same_state


def has_new_revocations(request: Request, revision: Revision, store: Store) -> bool:
    """With --expect, nothing may be changed until the whole plan is known."""
    if revision.state is None or not revision.state.desired.policy.revoked or request.expect is not None:
        return False
    desired, inventory = revision.state.desired, current_inventory(store)
    if not is_ours(desired, inventory, request):
        return False
    if revoked_trees(inventory, desired.policy) or inventory.revoked_values(desired.policy):
        return True
    applied = read_applied_if_whole(store)  # which dispatch obeys
    return bool(applied and missing_from(desired.policy.revoked, applied.desired.policy.revoked))


def revoke_at_once(revision: Revision, store: Store, rescue: Rescue, ref: str | None) -> list[Withdrawn]:
    """The caller holds the store's lock. The skills go first, ahead of any clean-up and of any record."""
    assert revision.state
    policy = revision.state.desired.policy
    withdrawn = withdraw(store, read_inventory(store), policy, rescue)
    with contextlib.suppress(OSError):  # the apply writes both again, and reports it
        write_heads(store, Heads(revision.source, ref, revision.history, revision.tag))
        if applied := read_applied_if_whole(store):
            write_applied(store, with_new_revocations(applied, revision))
    return withdrawn


def with_new_revocations(applied: Applied, revision: Revision) -> Applied:
    applied = applied.knowing(revision.tips)
    if revision.state is None:
        return applied
    return applied.revoking(revision.state.desired.revoking_at_tips({}).policy.revoked)


def fetch_ahead(request: Request, state: State, store: Store, fetcher: Fetcher) -> None:
    """Each source's outcome is kept in `fetcher`, so that planning waits for none of them again."""
    pins = {name: pin for name, pin in state.lock.items() if not fetcher.is_vaulted(pin)}
    pins = {name: pin for name, pin in pins.items() if not state.has_copy(name)}
    if not pins or request.offline:
        return
    desired, inventory = state.desired, read_inventory(store)
    if is_ours(desired, inventory, request) and not inventory.paused:
        groups = desired.groups_of(request.host or inventory.host_name(), request.groups or ())
        fetcher.fetch_side_by_side(pin for name, pin in pins.items() if _is_needed(name, pin, desired, groups))


def _is_needed(name: str, pin: Pin, desired: Desired, groups: frozenset[str]) -> bool:
    """A stale pin may name a URL that the state does not allow."""
    resource = desired.resources.get(name)
    if (
        resource is None
        or resource.local
        or staleness(resource, pin, desired)
        or desired.policy.revokes(name, pin.digest)
    ):
        return False
    has_target = any(applies_to(desired.targets[target].groups, groups) for target in desired.targets_of(resource))
    return has_target and applies_to(resource.groups, groups)
