"""One word for how each of a host's resources stands."""

from collections.abc import Iterable, Iterator
from typing import Literal

from reconciler.app.host_resources import OURS, HostResource
from reconciler.app.status import Status
from reconciler.host.revoked_copies import is_revoked_copy
from reconciler.model.address import Address
from reconciler.plan.changes import Hold, address_of

ResourceState = Literal["revoked", "unmanaged", "unreadable", "missing", "edited", "held", "ok"]


def still_revoked(status: Status) -> list[Hold]:
    """Some are no resource of their own: a skill inside another, or one in a profile that is no target."""
    return list(filter(is_revoked_copy, status.held))


def resource_states(status: Status, resources: Iterable[HostResource]) -> Iterator[ResourceState]:
    revoked = set(map(address_of, still_revoked(status)))
    of_ours: dict[Address, ResourceState] = dict.fromkeys(map(address_of, status.held), "held")
    of_ours |= {drift.address: drift.state for drift in status.drift}
    of_ours |= dict.fromkeys(_unreadable(status), "unreadable")
    for resource in resources:
        address = Address(resource.target, resource.kind, resource.name)
        if address in revoked:
            yield "revoked"
        elif resource.owner == OURS:
            yield of_ours.get(address, "ok")
        else:
            yield "ok" if resource.managed else "unmanaged"


def _unreadable(status: Status) -> Iterator[Address]:
    for address, tree in status.inventory.trees.items():
        seen = status.observed.trees.get((address.target, address.kind))
        if seen is None or tree.folder in seen.unreadable:
            yield address
    for address in status.inventory.values:
        if (address.target, address.kind) not in status.observed.values:
            yield address
