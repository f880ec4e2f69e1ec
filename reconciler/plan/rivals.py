"""Two declared values that one target cannot both have."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from reconciler.model.address import Address
from reconciler.model.errors import Fault
from reconciler.model.spec import Desired
from reconciler.plan.kind import Declaration, ValueKind


def rivalry_faults(kind: ValueKind, placed: Sequence[tuple[Address, Declaration]], desired: Desired) -> Iterator[Fault]:
    """Among those of one host."""
    for (here, one), (there, other) in combinations(placed, 2):
        if here.target == there.target and (fault := rivalry_fault(kind, one, other, desired)):
            yield fault


def rivalry_fault(kind: ValueKind, one: Declaration, other: Declaration, desired: Desired) -> Fault | None:
    if not (why := kind.rivalry(one, other)):
        return None
    message = f"{'.'.join(one.entry)} and {'.'.join(other.entry)} meet on one target, and {why}"
    remedy = "Keep one of them, or give them separate `targets` or `groups`."
    return Fault("clash", message, remedy, desired.places.get("/".join(other.entry)))
