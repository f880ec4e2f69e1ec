"""What a plan must say although it can change nothing about it."""

from collections.abc import Iterator
from itertools import permutations

from reconciler.model.errors import Fault
from reconciler.model.inventory import Inventory
from reconciler.model.text import some
from reconciler.plan.candidates import Unavailable
from reconciler.plan.inputs import Observed, Wanted


def namesakes_of_revoked(wanted: Wanted, inventory: Inventory, observed: Observed) -> Iterator[str]:
    """An unmanaged skill with the name of a revoked version may be an edited copy of it."""
    policy = wanted.desired.policy
    names = {tree.name for tree in inventory.trees.values() if tree.digest in policy.revoked}
    for address, tree in wanted.trees.items():
        if isinstance(tree, Unavailable) and tree.fault.code == "revoked" and not policy.revokes(address.full_name):
            names.add(address.full_name)
    for stranger in observed.unmanaged_skills:
        for name in sorted(names & {stranger.name, stranger.other_name or stranger.name}):
            path = wanted.targets[stranger.target].skills / stranger.folder
            yield f"a version of '{name}' is revoked, and {path} is an unmanaged skill of that name"


def seen_twice(wanted: Wanted, after: Inventory, observed: Observed) -> Iterator[str]:
    """An agent may read another target's directory beside its own."""
    for ((reader, kind), seen), (other, other_seen) in permutations(observed.trees.items(), 2):
        if other_seen.root not in seen.survey.also_reads:
            continue
        if shared := sorted(after.trees_on(reader, kind).keys() & after.trees_on(*other).keys()):
            title = wanted.targets[reader].agent.title
            yield (
                f"{title} also reads {other_seen.root}, so it finds {some(shared, 3)} twice; "
                f"give each only one of the targets {reader} and {other[0]}"
            )


def unread(inventory: Inventory, observed: Observed) -> tuple[Fault, ...]:
    """The errors of the look at the host, when they may hide something of ours that can be revoked."""
    ours = [*inventory.trees, *(address for address, owned in inventory.values.items() if owned.admission)]
    hidden = any((address.target, address.kind) not in (*observed.trees, *observed.values) for address in ours)
    return observed.errors if hidden else ()
