"""Makes a task wait until its workspace is free: no other task uses it, and no abandoned turn still runs in it."""

import time
from contextlib import ExitStack

from reconciler.model.errors import DegradedError
from reconciler.workers.claims import WorkerBusyError, claim_worker, claim_workspace
from reconciler.workers.journal import Journal
from reconciler.workers.scope import overlap
from reconciler.workers.task import Task
from reconciler.workers.turns import audit_open_turn

_RETRY_SECONDS = 0.1


def admit(journal: Journal) -> ExitStack:
    """Wait for the workspace, and return the claim on it."""
    if claim := _try(journal):
        return claim
    brief = journal.task.brief
    journal.log("waiting", f"another task is using {brief.scope.watched}")
    deadline = time.monotonic() + brief.timeout
    while (claim := _try(journal)) is None:
        if time.monotonic() > deadline:
            message = f"another task has been using {brief.scope.watched} for {brief.timeout} seconds"
            raise DegradedError("busy", message, "Continue this task when that one has ended.")
        journal.sleep(_RETRY_SECONDS)
    return claim


def _try(journal: Journal) -> ExitStack | None:
    brief = journal.task.brief
    workspace = brief.scope.watched
    claim = claim_workspace(workspace, only_reads=brief.only_reads) if workspace else ExitStack()
    if claim is None:
        return None
    with claim:
        unsettled = journal.store.tasks_with_open_turns()
        for task in unsettled:
            if task.brief.worker.id == brief.worker.id:
                _settle(journal, task.id)
        for task in unsettled:
            theirs = task.brief.scope.watched
            near = workspace and theirs and task.brief.worker.id != brief.worker.id and overlap(workspace, theirs)
            if near and not _settle_neighbour(journal, task):
                return None
        return claim.pop_all()


def _settle_neighbour(journal: Journal, task: Task) -> bool:
    """Wait for and audit another worker's open turn in an overlapping workspace.

    If that worker is still running, it has to do this itself. The result is then False, so that the caller releases
    the workspace, unless both tasks only read.
    """
    try:
        claim = claim_worker(journal.store.home, task.brief.worker.id, patience=0)
    except WorkerBusyError:
        return task.status == "running" and task.brief.only_reads and journal.task.brief.only_reads
    with claim:
        journal.store.mark_interrupted(task.brief.worker.id)
        _settle(journal, task.id)
    return True


def _settle(journal: Journal, task_id: str) -> None:
    theirs = journal if task_id == journal.task.id else journal.for_task(task_id)
    if theirs.outcome().turns[-1].open:
        journal.log("waiting", f"for the turn that task {task_id} left running")
        audit_open_turn(theirs)
        is_in_a_queue = theirs is not journal and theirs.task.status == "queued"  # the audit ends no active task
        if is_in_a_queue and theirs.outcome().manifest.standing:
            theirs.finish("scope_violation")
