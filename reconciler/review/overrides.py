"""What is wrong with `overrides` only on some hosts, or on none."""

from collections.abc import Iterator
from itertools import combinations

from reconciler.desired.state import State
from reconciler.model.errors import Fault, Place
from reconciler.model.groups import shared_host
from reconciler.model.lock import LOCK_FILE
from reconciler.model.overrides import SECTIONS, for_groups, own_versions
from reconciler.model.spec import Desired
from reconciler.review.hosts import rivalries


def overlap_faults(state: State) -> Iterator[Fault]:
    """For each two groups that the patterns allow one host to be in."""
    desired = state.desired
    for pair in combinations(sorted(desired.overrides), 2):
        if host := shared_host(desired.groups, pair[:1], pair[1:]):
            known = {fault for group in pair for fault in rivalries(for_groups(desired, [group]))}
            rivals = (fault for fault in rivalries(for_groups(desired, pair)) if fault not in known)
            for fault in (*state.disagreements(pair), *rivals):
                yield fault._replace(message=f"{fault.message}, such as {host}")


def idle_overrides(desired: Desired) -> Iterator[Fault]:
    for group, override in desired.overrides.items():
        data = for_groups(desired, [group]).data
        for section, name in ((each, name) for each in SECTIONS for name in override.get(each, ())):
            groups = data[section][name].get("groups", ())
            if "groups" not in override[section][name] and not shared_host(desired.groups, [group], groups):
                path = ("overrides", group, section, name)
                message = f"{'.'.join(path)} has no effect, since no host of that group gets it"
                remedy = f"To give it to them, add `groups: [{group}]` there."
                yield Fault("idle_override", message, remedy, desired.places.get("/".join(path)))


def leftover_pins(state: State) -> Iterator[Fault]:
    """Of an override or a base that is gone."""
    desired, written = state.desired, state.written
    left = [f"the base {pin.spec.url}" for pin in written.bases if pin.spec not in desired.extends]
    for group, pins in written.groups.items():
        left += [f"'{name}' for the group {group}" for name in sorted(pins.names - set(own_versions(desired, group)))]
    for what in left:
        message = f"{LOCK_FILE} is stale: it pins {what}, which is not declared"
        yield Fault(
            "stale_lock", message, "Run `reconcile lock` and commit the result.", Place(state.folder.label(LOCK_FILE))
        )
