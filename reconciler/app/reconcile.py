"""`reconcile --plan` and `--apply`."""

import os
from contextlib import ExitStack

from reconciler.app.planning import Planning, Proposal
from reconciler.app.requests import Outcome, Request
from reconciler.app.revision import Revision, open_revision
from reconciler.hermes.home import Home
from reconciler.host import inventory as stored
from reconciler.host.applied import write_applied, write_snapshots
from reconciler.host.attempts import Attempt, read_attempt, record_attempt
from reconciler.host.generations import record_generation
from reconciler.host.rescue import Rescue
from reconciler.host.settle import finish_interrupted, settle
from reconciler.model.errors import ReconcilerError, disk_fault
from reconciler.model.inventory import Inventory
from reconciler.plan.changes import HOST, Hold


def plan(request: Request) -> Outcome:
    """What `apply` would do. Writes only to the cache."""
    home = Home.locate(request.home)
    with ExitStack() as resources:
        revision = open_revision(request, home, resources)
        inventory, from_spare = stored.read_inventory_checked(home)
        outcome = _propose(request, home, revision, settle(home, inventory), resources).outcome
    return _noting_spare(outcome) if from_spare else outcome


def apply(request: Request) -> Outcome:
    """Plan under the home's lock, and carry out that very plan."""
    home = Home.locate(request.home)
    last = read_attempt(home)
    try:
        with ExitStack() as resources:
            outcome = _apply(request, home, resources)
    except (ReconcilerError, OSError) as error:
        faults = error.faults if isinstance(error, ReconcilerError) else (disk_fault(error),)
        if faults[0].code not in ("busy", "usage"):
            # Nothing was planned, so whatever was held still is.
            record_attempt(home, Attempt(None, last.held if last else (), tuple(map(str, faults))), touch_home=False)
        raise
    errors = tuple(map(str, (*outcome.faults, *outcome.degraded)))
    record_attempt(home, Attempt(outcome.attempted, outcome.plan.held, errors), touch_home=outcome.applied)
    return outcome


def _apply(request: Request, home: Home, resources: ExitStack) -> Outcome:
    proposal = None
    if not home.ours.exists():
        # The lock is a file, and a run that is refused must leave a new home as it found it.
        revision = open_revision(request, home, resources)
        proposal = _propose(request, home, revision, Inventory(), resources)
        if proposal.refused:
            return proposal.outcome
    resources.enter_context(stored.home_lock(home))
    rescue = Rescue(home)
    inventory, from_spare = open_inventory(home, rescue)
    if proposal is None or os.listdir(home.ours) != ["lock"]:
        revision = open_revision(request, home, resources)
        proposal = _propose(request, home, revision, inventory, resources)
    if revision.history and not proposal.refused:
        from reconciler.host.heads import write_history

        write_history(home, revision.source, request.ref, revision.history)
    outcome = proposal.outcome if proposal.refused else carry_out(proposal, inventory, rescue)
    return _noting_spare(outcome) if from_spare else outcome


def open_inventory(home: Home, rescue: Rescue) -> tuple[Inventory, bool]:
    """For a writer that holds the lock: the inventory once an interrupted apply is accounted for."""
    inventory, from_spare = stored.read_inventory_checked(home)
    if from_spare:
        if (damaged := home.ours / stored.FILE).exists():
            rescue.keep_file(damaged)
        stored.write_inventory(home, inventory)
    return finish_interrupted(home, inventory, rescue), from_spare


def carry_out(proposal: Proposal, inventory: Inventory, rescue: Rescue) -> Outcome:
    outcome, home = proposal.outcome._replace(applied=True, rescued=rescue.saved), proposal.outcome.home
    # First, so that a revocation reaches dispatch even if nothing else works.
    if proposal.applied:
        write_applied(home, proposal.applied)
        write_snapshots(home, proposal.snapshots)
    if outcome.plan.is_empty:
        if outcome.plan.result != inventory or not (home.ours / stored.SPARE).exists():
            _record(home, outcome.plan.result, inventory)
        return outcome
    from reconciler.host.apply import Applier

    applier = Applier(home, proposal.library, rescue)
    try:
        _record(home, applier.apply(outcome.plan, inventory), inventory)
    finally:
        # Also gives back the room that a staged copy took on a full disk.
        finish_interrupted(home, stored.read_inventory(home), rescue)
    failed = [change for failure in applier.failures for change in failure.changes]
    return outcome._replace(failed=failed, failures=[f.fault for f in applier.failures if f.fault])


def _record(home: Home, result: Inventory, before: Inventory) -> None:
    record_generation(home, result, before.restoring)
    stored.write_inventory(home, result)


def _propose(request: Request, home: Home, revision: Revision, inventory: Inventory, resources: ExitStack) -> Proposal:
    proposal = Planning(request, home, inventory, resources).propose(revision)
    plan = proposal.outcome.plan
    if request.diff:
        from reconciler.host.diffs import plan_diffs

        proposal = proposal.having(diffs=plan_diffs(home, plan, proposal.library))
    if request.expect is None or request.expect == plan.id:
        return proposal
    reason = f"the plan is now {plan.id}, and --expect asked for {request.expect}"
    hold = Hold(HOST, "guard", reason, f"Read this plan, and if it is right use --expect {plan.id}.", "plan")
    return proposal.noting(hold=hold)._replace(refused=True)


def _noting_spare(outcome: Outcome) -> Outcome:
    warning = f"{outcome.home.ours / stored.FILE} was damaged or missing, so a copy of it was used"
    return outcome._replace(plan=outcome.plan.noting(warning=warning))
