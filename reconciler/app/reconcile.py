"""`reconcile --plan` and `--apply`."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress

from reconciler.app.following import Followed, follow
from reconciler.app.planning import Planning, Proposal
from reconciler.app.preparation import fetch_ahead, has_new_revocations, revoke_at_once
from reconciler.app.requests import Outcome, Request, Revision
from reconciler.app.revision import revisions
from reconciler.hermes.home import Home
from reconciler.host.applied import applied_bytes, write_applied, write_snapshots
from reconciler.host.attempts import Attempt, read_attempt, record_attempt
from reconciler.host.fetcher import Fetcher
from reconciler.host.following import read_following, write_following
from reconciler.host.generations import record_generation
from reconciler.host.heads import Heads, write_heads
from reconciler.host.inventory import (
    read_inventory,
    read_inventory_checked,
    spare_file,
    store_lock,
    write_inventory,
)
from reconciler.host.recovery import finish_interrupted, recovered
from reconciler.host.rescue import Rescue
from reconciler.host.vault import Vault
from reconciler.host.withdrawal import Withdrawn
from reconciler.model.errors import Fault, ReconcilerError, disk_fault
from reconciler.model.inventory import Inventory
from reconciler.plan.changes import Notices
from reconciler.storage.store import Store


def plan(request: Request) -> Outcome:
    """What `apply` would do. Writes only to the cache."""
    home = Home.locate(request.home)
    followed = follow(request, home.store)
    request = followed.request
    with ExitStack() as resources:
        revision = followed.open_revision(home, resources)
        stored, from_copy = read_inventory_checked(home.store)
        inventory, fetcher = recovered(home.store, stored), _fetched_ahead(request, revision, home.store, resources)
        planning = Planning(request, home, inventory, resources, _notices(home.store, from_copy), fetcher)
        return planning.propose(revision).outcome


def apply(request: Request, on_change: Callable[[Outcome], Sequence[Fault]] | None = None) -> Outcome:
    """Plan under the store's lock, and carry out that very plan. `on_change` is called once the lock is free."""
    home = Home.locate(request.home)
    last, place = None, None
    with suppress(OSError):  # no revocation waits for it
        last = read_attempt(home.store)
    try:
        followed = follow(request, home.store)
        place = followed.request.report
        with ExitStack() as resources:
            outcome = _apply(followed, home, resources)
    except (ReconcilerError, OSError) as error:
        faults = error.faults if isinstance(error, ReconcilerError) else (disk_fault(error),)
        if faults[0].code not in ("busy", "usage"):
            # Nothing was planned, so whatever was held still is.
            attempt = Attempt(None, last.held if last else (), tuple(map(str, faults)))
            record_attempt(home.store, attempt, touch_store=False)
            _send_report(home, place, request)
        raise
    _record(outcome, touch_store=outcome.applied)
    if on_change and outcome.applied and outcome.changes:
        outcome = _failing(outcome, on_change(outcome))
    return _failing(outcome, _send_report(home, place, request))


def _record(outcome: Outcome, *, touch_store: bool) -> None:
    errors = tuple(map(str, (*outcome.faults, *outcome.degraded)))
    record_attempt(outcome.home.store, Attempt(outcome.attempted, outcome.plan.held, errors), touch_store=touch_store)


def _failing(outcome: Outcome, faults: Sequence[Fault]) -> Outcome:
    """With what went wrong after the apply itself."""
    if faults:
        outcome = outcome._replace(failures=(*outcome.failures, *faults))
        _record(outcome, touch_store=False)
    return outcome


def _send_report(home: Home, place: str | None, request: Request) -> tuple[Fault, ...]:
    if not place:
        return ()
    from reconciler.app.reporting import send_report

    return send_report(home, place, offline=request.offline)


def _apply(followed: Followed, home: Home, resources: ExitStack) -> Outcome:
    """The lock is never held while an upstream is awaited, so that a rollback can always have it."""
    request, store, rescue = followed.request, home.store, Rescue(home.store)
    last_applied = applied_bytes(store)
    withdrawn: list[Withdrawn] = []
    for revision in revisions(request, home, resources):
        if has_new_revocations(request, revision, store):
            with store_lock(store):
                if applied_bytes(store) == last_applied:
                    withdrawn += revoke_at_once(revision, store, rescue, request.ref)
                    last_applied = applied_bytes(store)
    revision = followed.checked(revision)
    fetcher = _fetched_ahead(request, revision, store, resources)

    def propose(inventory: Inventory, notices: Notices) -> Proposal:
        return Planning(request, home, inventory, resources, notices, fetcher, withdrawn).propose(revision)

    # The lock is a file, and a run that is refused must leave a new home as it found it. So that is planned first.
    proposal = None if store.root.exists() else propose(Inventory(), Notices())
    if proposal and proposal.refused:
        return proposal.outcome
    resources.enter_context(store_lock(store))
    inventory, from_copy = open_inventory(home, rescue)
    if applied_bytes(store) != last_applied or read_following(store) != followed.before:
        # Another apply came between, perhaps of a newer revision or with signers.
        followed = follow(followed.asked, store)
        request, proposal = followed.request, None
        revision, fetcher = followed.open_revision(home, resources), None
    if proposal is None or inventory != Inventory():
        proposal = propose(inventory, _notices(store, from_copy))
    if proposal.refused:
        return proposal.outcome
    write_heads(store, Heads(revision.source, request.ref, revision.history, revision.tag))
    write_following(store, followed.after(revision))
    return carry_out(proposal, inventory, rescue, withdrawn)


def _fetched_ahead(request: Request, revision: Revision, store: Store, resources: ExitStack) -> Fetcher | None:
    if revision.state is None or revision.error:
        return None
    fetcher = resources.enter_context(Fetcher(Vault(store), revision.state, offline=request.offline))
    fetch_ahead(request, revision.state, store, fetcher)
    return fetcher


def open_inventory(home: Home, rescue: Rescue) -> tuple[Inventory, bool]:
    """For a writer that holds the lock: the inventory once an interrupted apply is accounted for.

    Also says whether it had to be taken from a copy.
    """
    inventory, from_copy = read_inventory_checked(home.store)
    if from_copy:
        if (damaged := home.store.inventory_file).exists():
            rescue.keep_file(damaged)
        write_inventory(home.store, inventory)
    inventory, _ = finish_interrupted(home.store, inventory, rescue)
    return inventory, from_copy


def carry_out(proposal: Proposal, inventory: Inventory, rescue: Rescue, withdrawn: Sequence[Withdrawn] = ()) -> Outcome:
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
        _, leftovers = finish_interrupted(store, plan.result, rescue)
        return outcome._replace(applied=True, rescued=rescue.saved, leftovers=leftovers)
    from reconciler.host.apply import Applier

    try:
        result = Applier(plan, store, proposal.library, rescue, withdrawn).apply()
        record_generation(store, result.inventory, inventory.restoring)
        # A target that was emptied stays on record until its staging directory is cleared.
        write_inventory(store, result.inventory._replace(targets=plan.before.targets))
    finally:
        # Also gives back the room that a staged copy took on a full disk.
        _, leftovers = finish_interrupted(store, read_inventory(store), rescue)
    if result.inventory.targets != plan.before.targets:
        write_inventory(store, result.inventory)
    return outcome._replace(
        applied=True,
        failed=result.failed,
        failures=result.faults,
        rescued=rescue.saved,
        unswept=result.unswept,
        leftovers=leftovers,
    )


def _notices(store: Store, from_copy: bool) -> Notices:
    if from_copy:
        return Notices(warnings=(f"{store.inventory_file} was damaged or missing, so a copy of it was used",))
    return Notices()
