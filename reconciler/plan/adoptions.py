"""`adopt: true`: an --adopt that the desired state declares."""

from collections.abc import Iterator, Sequence

from reconciler.model.address import Address
from reconciler.model.inventory import Inventory
from reconciler.plan.inputs import Wanted
from reconciler.plan.kind import ValueKind


def declared_adoptions(kinds: Sequence[ValueKind], wanted: Wanted, inventory: Inventory) -> Iterator[Address]:
    """Only of what is not ours yet, so that `on_drift` still decides about a later edit."""
    desired = wanted.desired
    for address in wanted.trees.keys() - inventory.trees.keys():
        resource = desired.resources.get(address.full_name)
        if resource and resource.adopt:
            yield address
    for kind in kinds:
        for declaration in kind.declared(desired):
            section, name = declaration.entry[:2]
            if desired.data.get(section, {}).get(name, {}).get("adopt"):
                addresses = (Address(target, kind.about.name, declaration.name) for target in wanted.targets)
                yield from (address for address in addresses if address not in inventory.values)
