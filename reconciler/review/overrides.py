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

_OF_VALUES = set(SECTIONS) - {"skills", "plugins"}


def overlap_faults(state: State) -> Iterator[Fault]:
    """For each two groups that the patterns allow one host to be in."""
    desired = state.desired
    of_values = {group for group, each in desired.overrides.items() if each.keys() & _OF_VALUES}
    known = {fault for group in of_values for fault in rivalries(for_groups(desired, [group]))}
    for pair in combinations(sorted(desired.overrides), 2):
        faults, may_rival = list(state.disagreements(pair)), of_values.issuperset(pair)
        if (faults or may_rival) and (host := shared_host(desired.groups, pair[:1], pair[1:])):
            faults += (
                [fault for fault in rivalries(for_groups(desired, pair)) if fault not in known] if may_rival else []
            )
            yield from (fault._replace(message=f"{fault.message}, such as {host}") for fault in faults)


def idle_overrides(desired: Desired) -> Iterator[Fault]:
    for group, override in desired.overrides.items():
        data = for_groups(desired, [group]).data
        for section, name in ((each, name) for each in SECTIONS for name in override.get(each, ())):
            groups = data[section].get(name, {}).get("groups", ())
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
