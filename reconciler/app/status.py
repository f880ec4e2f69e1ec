"""`status`: what a host holds, from its own records and its disk. It needs no desired state."""

from collections.abc import Iterator
from pathlib import Path
from typing import Literal, NamedTuple

from reconciler.hermes.home import Home
from reconciler.host.ad_hoc import AdHocSkill, read_ad_hoc
from reconciler.host.applied import read_applied_if_whole
from reconciler.host.attempts import Attempt, read_attempt
from reconciler.host.generations import generation_numbers
from reconciler.host.inventory import read_inventory_checked
from reconciler.host.observe import observe
from reconciler.host.rescue import Rescue, Rescued
from reconciler.host.settle import settle
from reconciler.model.inventory import Installed, Inventory, canonical
from reconciler.model.litter import without_litter
from reconciler.model.names import claims_of_listing
from reconciler.model.tree import FileChange, compare
from reconciler.plan.changes import Hold
from reconciler.plan.inputs import Observed, Stranger
from reconciler.plan.namespace import Namespace


class Drift(NamedTuple):
    kind: str  # skill, pin, config, worker or hook
    name: str
    state: Literal["edited", "missing"]
    files: tuple[FileChange, ...] = ()


class Status(NamedTuple):
    home: Home
    host: str
    inventory: Inventory  # its `revision` is the one applied, and its `digest` that of the managed state
    ref: str | None
    generation: int | None
    attempt: Attempt | None  # the last apply, however it ended
    drift: tuple[Drift, ...]
    held: tuple[Hold, ...]  # as of the last apply
    unmanaged: tuple[Stranger, ...]
    ad_hoc: tuple[AdHocSkill, ...]
    rescued: tuple[Rescued, ...]
    warnings: tuple[str, ...]
    errors: tuple[str, ...]  # what this look at the host could not check


def status(home_folder: Path | str | None = None, host: str | None = None) -> Status:
    home = Home.locate(home_folder)
    stored, from_spare = read_inventory_checked(home)
    inventory = settle(home, stored)
    observed, attempt = observe(home, inventory), read_attempt(home)
    held = [hold for hold in (attempt.held if attempt else ()) if hold.code != "paused"]
    if inventory.paused:
        held.insert(0, Hold.pause(inventory.paused))
    notes = ["an apply is running or was interrupted; the next one finishes it"] * (stored.intent is not None)
    notes += ["a rollback is not complete; the next apply finishes it"] * (inventory.restoring is not None)
    notes += ["the inventory is damaged or missing, so a copy of it was read"] * from_spare
    return Status(
        home=home,
        host=host or inventory.host_name(),
        inventory=inventory,
        ref=applied.ref if (applied := read_applied_if_whole(home)) else None,
        generation=max(generation_numbers(home), default=None),
        attempt=attempt,
        drift=tuple(_drift(inventory, observed)),
        held=tuple(held),
        unmanaged=observed.strangers,
        ad_hoc=tuple(read_ad_hoc(home).values()),
        rescued=tuple(Rescue(home).entries()),
        warnings=(*notes, *observed.warnings, *_names(inventory, observed).warnings()),
        errors=tuple(map(str, observed.errors)),
    )


def _names(inventory: Inventory, observed: Observed) -> Namespace:
    names = Namespace(observed.claims)
    for skill in inventory.skills.values():
        names.assign(skill.name, claims_of_listing(skill.folder, observed.folders.get(skill.folder, {})))
    return names


def _drift(inventory: Inventory, observed: Observed) -> Iterator[Drift]:
    for _, skill in sorted(inventory.skills.items()):
        yield from _skill_drift(skill, observed)
    for kind, owned, live in (
        ("config", inventory.config, observed.config),
        ("worker", inventory.workers, observed.workers),
    ):
        for name, value in sorted(owned.items()):
            if live is not None and canonical(live.get(name)) != canonical(value):
                yield Drift(kind, name, "edited" if name in live else "missing")
    if inventory.hook and observed.config is not None and not observed.hook_installed:
        yield Drift("hook", "firewall", "missing")


def _skill_drift(skill: Installed, observed: Observed) -> Iterator[Drift]:
    live = observed.folders.get(skill.folder)
    if not live:
        yield Drift("skill", skill.name, "missing")
    elif edits := compare(skill.files, without_litter(live, skill.files)):
        yield Drift("skill", skill.name, "edited", edits)
    elif not observed.pins.get(skill.name):
        yield Drift("pin", skill.name, "missing")
