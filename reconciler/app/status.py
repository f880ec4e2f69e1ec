"""`status`: what a host holds, from its own records and its disk. It needs no desired state."""

from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple, TypeVar

from reconciler.hermes.home import Home
from reconciler.host.ad_hoc import AdHocSkill, read_ad_hoc
from reconciler.host.applied import read_applied
from reconciler.host.attempts import Attempt, read_attempt
from reconciler.host.following import Following, read_following
from reconciler.host.generations import generation_numbers
from reconciler.host.inventory import read_inventory_checked
from reconciler.host.observe import observe
from reconciler.host.recovery import recovered
from reconciler.host.rescue import Rescue, Rescued
from reconciler.host.revoked_copies import is_revoked_copy, revoked_among_ours, revoked_copies
from reconciler.host.targets import recorded_targets
from reconciler.host.withheld import Withheld, read_withheld
from reconciler.kinds.registry import KINDS, tree_kind
from reconciler.model.errors import Fault
from reconciler.model.inventory import Inventory
from reconciler.model.spec import Desired
from reconciler.plan import reasons
from reconciler.plan.changes import Hold
from reconciler.plan.drift import Drift, drift_of
from reconciler.plan.inputs import Observed
from reconciler.plan.target import Stranger, Target
from reconciler.plan.unmanaged import unmanaged_hold
from reconciler.storage.records import DamagedError
from reconciler.storage.store import Store

__all__ = ["Drift", "Status", "status"]

T = TypeVar("T")


class Status(NamedTuple):
    home: Home
    host: str
    inventory: Inventory  # its `revision` is the one applied, and its `digest` that of the managed state
    ref: str | None
    generation: int | None
    attempt: Attempt | None  # the last apply, however it ended
    drift: tuple[Drift, ...]
    held: tuple[Hold, ...]
    unmanaged: tuple[Stranger, ...]  # the skills that are not ours
    ad_hoc: tuple[AdHocSkill, ...]
    rescued: tuple[Rescued, ...]
    warnings: tuple[str, ...]
    errors: tuple[str, ...]  # what this look at the host could not check
    targets: Mapping[str, Target] = {}
    withheld: tuple[Withheld, ...] = ()
    observed: Observed = Observed({}, {})
    desired: Desired = Desired.from_data({})  # as last applied
    following: Following = Following()

    @property
    def groups(self) -> list[str]:
        return sorted(self.desired.groups_of(self.host, self.following.groups))

    @property
    def undeclared(self) -> list[Stranger]:
        """Of every kind, and without what an agent manages itself."""
        return [stranger for stranger in self.observed.strangers if not stranger.is_stock]


def status(home_folder: Path | str | None = None, host: str | None = None) -> Status:
    home = Home.locate(home_folder)
    store = home.store
    stored, from_copy = read_inventory_checked(store)
    inventory = recovered(store, stored)
    targets = recorded_targets(store, inventory)
    observed, attempt = observe(targets, inventory), read_attempt(store)
    errors = list(observed.errors)
    applied = _unless_damaged(read_applied, store, errors)
    following = _unless_damaged(read_following, store, errors) or Following()
    desired = applied.desired if applied else Desired.from_data({})
    copies = revoked_copies(desired.policy, targets, inventory, observed)
    withheld = tuple(read_withheld(store, inventory, errors))
    held = [hold for hold in (attempt.held if attempt else ()) if not _can_be_seen_now(hold)]
    held += [*copies.held, *revoked_among_ours(desired.policy, targets, inventory, observed)]
    if desired.policy.unmanaged != "report":
        held += [unmanaged_hold(s) for s in observed.strangers if not s.is_stock and s not in copies.of_strangers]
    if inventory.paused:
        held.insert(0, Hold.pause(inventory.paused))
    return Status(
        home=home,
        host=host or inventory.host_name(),
        inventory=inventory,
        ref=applied.ref if applied else None,
        generation=max(generation_numbers(store), default=None),
        attempt=attempt,
        drift=tuple(drift_of(KINDS, inventory, observed)),
        held=tuple(held),
        unmanaged=observed.unmanaged_skills,
        ad_hoc=tuple(read_ad_hoc(store).values()),
        rescued=tuple(Rescue(store).entries()),
        warnings=(*_of_the_store(home, stored, from_copy), *observed.warnings, *_clashes(targets, inventory, observed)),
        withheld=withheld,
        errors=tuple(map(str, (*errors, *copies.elsewhere.errors))),
        targets=targets,
        observed=observed,
        desired=desired,
        following=following,
    )


def _can_be_seen_now(hold: Hold) -> bool:
    """The other holds are as of the last apply."""
    return hold.code in ("paused", "unmanaged") or is_revoked_copy(hold)


def _unless_damaged(read: Callable[[Store], T], store: Store, errors: list[Fault]) -> T | None:
    try:
        return read(store)
    except DamagedError as error:
        errors += error.faults
        return None


def _of_the_store(home: Home, stored: Inventory, from_copy: bool) -> Iterator[str]:
    if not home.root.exists():
        yield f"{home.root} does not exist; check --home and HERMES_HOME"
    if stored.intent is not None:
        yield "an apply is running or was interrupted; the next one finishes it"
    if stored.restoring is not None:
        yield "a rollback is not complete; the next apply finishes it"
    if from_copy:
        yield "the inventory is damaged or missing, so a copy of it was read"


def _clashes(targets: Mapping[str, Target], inventory: Inventory, observed: Observed) -> Iterator[str]:
    for (name, kind), seen in observed.trees.items():
        if not tree_kind(kind).has_agents_rules:
            continue
        agent = targets[name].agent
        names = agent.names(seen.survey.claims)
        for tree in inventory.trees_on(name, kind).values():
            names.assign(tree.name, agent.claims(tree.folder, seen.folders.get(tree.folder, {}), None))
        yield from (reasons.standing_clash(clash, targets[name]) for clash in names.standing_clashes())
