"""`reconcile --plan` and `--apply`."""

from contextlib import ExitStack

from reconciler.app.planning import Planning, Proposal
from reconciler.app.requests import Outcome, Request
from reconciler.app.revision import Revision, open_revision
from reconciler.hermes.home import Home
from reconciler.host.applied import write_applied, write_snapshots
from reconciler.host.attempts import Attempt, read_attempt, record_attempt
from reconciler.host.generations import record_generation
from reconciler.host.heads import write_history
from reconciler.host.inventory import (
    read_inventory,
    read_inventory_checked,
    spare_file,
    store_lock,
    write_inventory,
)
from reconciler.host.recovery import finish_interrupted, recovered
from reconciler.host.rescue import Rescue
from reconciler.model.errors import ReconcilerError, disk_fault
from reconciler.model.inventory import Inventory
from reconciler.plan.changes import Notices
from reconciler.storage.store import Store


def plan(request: Request) -> Outcome:
    """What `apply` would do. Writes only to the cache."""
    home = Home.locate(request.home)
    with ExitStack() as resources:
        revision = open_revision(request, home, resources)
        stored, from_copy = read_inventory_checked(home.store)
        planning = Planning(request, home, recovered(home.store, stored), resources, _notices(home.store, from_copy))
        return planning.propose(revision).outcome


def apply(request: Request) -> Outcome:
    """Plan under the store's lock, and carry out that very plan."""
    home = Home.locate(request.home)
    last = read_attempt(home.store)
    try:
        with ExitStack() as resources:
            outcome = _apply(request, home, resources)
    except (ReconcilerError, OSError) as error:
        faults = error.faults if isinstance(error, ReconcilerError) else (disk_fault(error),)
        if faults[0].code not in ("busy", "usage"):
            # Nothing was planned, so whatever was held still is.
            attempt = Attempt(None, last.held if last else (), tuple(map(str, faults)))
            record_attempt(home.store, attempt, touch_store=False)
        raise
    errors = tuple(map(str, (*outcome.faults, *outcome.degraded)))
    record_attempt(home.store, Attempt(outcome.attempted, outcome.plan.held, errors), touch_store=outcome.applied)
    return outcome


def _apply(request: Request, home: Home, resources: ExitStack) -> Outcome:
    def propose(inventory: Inventory, *, from_copy: bool) -> tuple[Revision, Proposal]:
        revision = open_revision(request, home, resources)
        planning = Planning(request, home, inventory, resources, _notices(home.store, from_copy))
        return revision, planning.propose(revision)

    # The lock is a file, and a run that is refused must leave a new home as it found it. So that is planned first.
    is_new = not home.store.root.exists()
    if is_new:
        revision, proposal = propose(Inventory(), from_copy=False)
        if proposal.refused:
            return proposal.outcome
    resources.enter_context(store_lock(home.store))
    rescue = Rescue(home.store)
    inventory, from_copy = open_inventory(home, rescue)
    if not is_new or inventory != Inventory():  # another run may have had the lock first
        revision, proposal = propose(inventory, from_copy=from_copy)
    if proposal.refused:
        return proposal.outcome
    if revision.history:
        write_history(home.store, revision.source, request.ref, revision.history)
    return carry_out(proposal, inventory, rescue)


def open_inventory(home: Home, rescue: Rescue) -> tuple[Inventory, bool]:
    """For a writer that holds the lock: the inventory once an interrupted apply is accounted for.

    Also says whether it had to be taken from a copy.
    """
    inventory, from_copy = read_inventory_checked(home.store)
    if from_copy:
        if (damaged := home.store.inventory_file).exists():
            rescue.keep_file(damaged)
        write_inventory(home.store, inventory)
    return finish_interrupted(home.store, inventory, rescue), from_copy


def carry_out(proposal: Proposal, inventory: Inventory, rescue: Rescue) -> Outcome:
    """`inventory` is the one on record."""
    outcome = proposal.outcome
    store, plan = outcome.home.store, outcome.plan
    # First, so that a revocation reaches dispatch even if nothing else works.
    if proposal.applied:
        write_applied(store, proposal.applied)
        write_snapshots(store, proposal.snapshots)
    if plan.is_empty:
        if plan.result != inventory or not spare_file(store).exists():
            record_generation(store, plan.result, inventory.restoring)
            write_inventory(store, plan.result)
        return outcome._replace(applied=True, rescued=rescue.saved)
    from reconciler.host.apply import Applier

    try:
        result = Applier(plan, store, proposal.library, rescue).apply()
        record_generation(store, result.inventory, inventory.restoring)
        # A target that was emptied stays on record until its staging directory is cleared.
        write_inventory(store, result.inventory._replace(targets=plan.before.targets))
    finally:
        # Also gives back the room that a staged copy took on a full disk.
        finish_interrupted(store, read_inventory(store), rescue)
    if result.inventory.targets != plan.before.targets:
        write_inventory(store, result.inventory)
    return outcome._replace(applied=True, failed=result.failed, failures=result.faults, rescued=rescue.saved)


def _notices(store: Store, from_copy: bool) -> Notices:
    if from_copy:
        return Notices(warnings=(f"{store.inventory_file} was damaged or missing, so a copy of it was used",))
    return Notices()
