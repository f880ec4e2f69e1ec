"""Starting, continuing, judging and cancelling tasks.

The first three return an `AcceptedTask`, which the caller then runs or detaches.
"""

import os
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import NamedTuple

from reconciler.app.worker_briefs import begin, new_brief, renewed, runnable
from reconciler.app.worker_queue import abandon_turns, hand_over, run_queued
from reconciler.app.workers import open_store
from reconciler.hermes.api import Gateway
from reconciler.hermes.home import Home
from reconciler.model.errors import RefusedError
from reconciler.model.text import some
from reconciler.workers.brief import Brief
from reconciler.workers.claims import WorkerBusyError, claim_worker
from reconciler.workers.journal import Journal, Listener
from reconciler.workers.loop import drive
from reconciler.workers.packet import packet
from reconciler.workers.request import TaskRequest
from reconciler.workers.roster import find_task, member
from reconciler.workers.settling import settle_later
from reconciler.workers.store import TaskStore, now
from reconciler.workers.task import ACTIVE, PAUSED, Manifest, Task, TaskOutcome, Verdict
from reconciler.workers.tickets import Ticket

_CANCEL_SECONDS = 15
_PATIENCE = 0.5  # in seconds; looking at a worker also holds its lock for a moment


class AcceptedTask(NamedTuple):
    """A task that has been checked and stored, and that holds its worker's lock or a place in its queue."""

    store: TaskStore
    task_id: str
    gateway: Gateway | None  # None when the task is in the queue, or has already ended
    claim: ExitStack
    ticket: Ticket | None = None  # when it is in the queue

    def run(self, listener: Listener | None = None) -> TaskOutcome:
        with self.claim:
            journal = Journal(self.store, self.outcome().task, listener)
            if self.ticket:
                run_queued(journal, self.ticket)
            elif self.gateway:
                drive(journal, self.gateway)
            return self.outcome()

    def detach(self) -> TaskOutcome:
        """Instead of `run`: leave the task to a process that outlives this one, and return it as it is now."""
        with self.claim:
            outcome, ticket = self.outcome(), self.ticket
            if self.gateway:
                self.gateway.client.close()
                ticket = Ticket.take(self.store.home)
                self.store.enqueue(outcome.task, ticket, first=True)
            if ticket:
                hand_over(self.store.home, self.task_id, ticket)
            return outcome

    def outcome(self) -> TaskOutcome:
        return self.store.outcome(find_task(self.store, None, self.task_id))


Job = AcceptedTask  # the earlier name, which is public API


def task_prompt(home: Home, worker_id: str, request: TaskRequest) -> str:
    """The packet that `start_task` would send."""
    store = TaskStore(home)
    brief = new_brief(store, runnable(store, worker_id), request)
    return str(brief.redacted(packet(brief)))


def start_task(home: Home, worker_id: str, request: TaskRequest, queue: bool = False) -> AcceptedTask:
    """With `queue`, a worker that is busy or awaits judgment takes the task after those that came before it."""
    store = TaskStore(home)
    worker = runnable(store, worker_id)
    with ExitStack() as claim:
        try:
            claim.enter_context(_claimed(store, worker_id, patience=0 if queue else _PATIENCE))
            _require_free(store, worker_id)
        except (WorkerBusyError, RefusedError):
            if not queue:
                raise
            claim.close()
            return _queue_task(store, new_brief(store, worker, request))
        brief = new_brief(store, worker, request)
        gateway = Gateway.of(worker)
        journal = Journal(store, _new_task(brief))
        journal.update()
        journal.log("task", request.task)
        store.give_up_orphans(worker_id)
        begin(journal)
        return AcceptedTask(store, journal.task.id, gateway, claim.pop_all())


def _queue_task(store: TaskStore, brief: Brief) -> AcceptedTask:
    Gateway.of(brief.worker).client.close()  # a missing key is reported now, to whoever gives the task
    task, ticket = _new_task(brief), Ticket.take(store.home)
    store.enqueue(task, ticket)
    store.add_to_log(task, "task", brief.request.task)
    store.add_to_log(task, "waiting", f"in the queue of {brief.worker.id}")
    return AcceptedTask(store, task.id, None, ExitStack(), ticket)


def continue_task(home: Home, worker_id: str, task_id: str | None = None, message: str = "") -> AcceptedTask:
    """Resume a task.

    An interrupted task keeps the worker's definition that it began with. A task that has ended gets the current
    definition and a new budget of turns.
    """
    store = TaskStore(home)
    member(store, worker_id)
    with _claimed(store, worker_id) as claim:
        task = find_task(store, worker_id, task_id)
        _require_free(store, worker_id)
        outcome = store.outcome(task)
        _require_resumable(outcome, message)
        if task.status != "interrupted":
            task = renewed(store, outcome)
        gateway = Gateway.of(task.brief.worker)
        if task.status == "scope_violation":
            message = f"{_reverted_note(outcome.manifest)}\n\n{message}".strip()
            store.save_manifest(task, outcome.manifest._replace(forgiven=len(outcome.manifest.violations)))
        if outcome.answered and (message or outcome.answered[-1].verdict == "blocked"):
            store.save_turn(task, outcome.answered[-1]._replace(verdict="continue", reason=""))
        journal = Journal(store, task)
        journal.update(status="queued", ended_at=None, failure=None, note=message or task.note)
        journal.log("continued", message)
        return AcceptedTask(store, task.id, gateway, claim.pop_all())


def _require_resumable(outcome: TaskOutcome, message: str) -> None:
    task = outcome.task
    ended = f"task {task.id} has ended as {task.status}"
    if task.status == "complete" and not message:
        raise RefusedError("not_resumable", ended, "Start a new task, or give a message.")
    if task.status == "scope_violation" and not outcome.manifest.is_reverted:
        remedy = "Undo the changes that are out of scope, and start a new task."
        raise RefusedError("not_resumable", f"{ended}, and not all of it was reverted", remedy)


def _reverted_note(manifest: Manifest) -> str:
    paths = some(list(dict.fromkeys(violation.path for violation in manifest.standing)), 20)
    return f"Your changes to these paths were out of scope and have been reverted. Leave them alone: {paths}"


def judge_task(home: Home, worker_id: str, task_id: str | None, verdict: Verdict, feedback: str = "") -> AcceptedTask:
    store = TaskStore(home)
    member(store, worker_id)
    with _claimed(store, worker_id) as claim:
        task = find_task(store, worker_id, task_id)
        if task.status != "awaiting_judgment":
            remedy = "Only a worker with `judgment_mode: manager` pauses for a verdict."
            raise RefusedError("not_awaiting", f"task {task.id} is {task.status}, not awaiting_judgment", remedy)
        gateway = None if verdict == "blocked" else Gateway.of(task.brief.worker)
        journal = Journal(store, task)
        journal.update(status="queued", note=feedback if verdict == "continue" else "")
        journal.save(journal.outcome().answered[-1]._replace(verdict=verdict, reason=""))
        journal.log("judged", f"{verdict}, says the manager" + (f": {feedback}" if feedback else ""))
        if gateway is None:
            journal.finish("blocked")
        return AcceptedTask(store, task.id, gateway, claim.pop_all())


def cancel_task(home: Home, worker_id: str, task_id: str | None = None) -> TaskOutcome:
    """Ask the process that runs the task to stop it. If that takes too long, the task is returned still active."""
    store = open_store(home)
    task = find_task(store, worker_id, task_id)
    if task.status not in ACTIVE + PAUSED:
        raise RefusedError(
            "not_running", f"task {task.id} has already ended as {task.status}", "There is nothing to do."
        )
    store.ask_to_cancel(task.id)
    deadline = time.monotonic() + _CANCEL_SECONDS
    while task.status in ACTIVE and time.monotonic() < deadline:
        time.sleep(0.05)
        task = find_task(open_store(home), worker_id, task.id)
    if task.status in PAUSED:
        _cancel_paused(store, task)
    return store.outcome(find_task(store, worker_id, task.id))


def _cancel_paused(store: TaskStore, task: Task) -> None:
    with ExitStack() as claim:
        try:
            claim.enter_context(_claimed(store, task.brief.worker.id))
        except WorkerBusyError:
            if store.outcome(task).turns:  # one that never left the queue is no concern of the running task
                raise
        journal = Journal(store, find_task(store, None, task.id))
        if journal.task.status not in PAUSED:
            return
        abandon_turns(journal)
        journal.finish("cancelled")
    if journal.outcome().is_stopping:
        settle_later(store.home, task.id)


@contextmanager
def _claimed(store: TaskStore, worker_id: str, patience: float = _PATIENCE) -> Iterator[ExitStack]:
    with claim_worker(store.home, worker_id, patience) as claim:
        store.mark_interrupted(worker_id)
        yield claim


def _require_free(store: TaskStore, worker_id: str) -> None:
    if pending := store.awaiting_judgment(worker_id):
        remedy = f"Give a verdict with `reconcile worker judge {worker_id}`, or cancel it."
        raise RefusedError("awaiting_judgment", f"task {pending.id} awaits judgment", remedy)
    if any(store.queue(worker_id)):
        remedy = f"Wait for it with `reconcile worker wait {worker_id}`. A new task can join the queue with --queue."
        raise WorkerBusyError("busy", f"worker '{worker_id}' has another task queued", remedy)


def _new_task(brief: Brief) -> Task:
    return Task(_new_id(), brief, "queued", now(), brief.max_turns)


def _new_id() -> str:
    return time.strftime("%Y%m%d-%H%M%S-", time.gmtime()) + os.urandom(4).hex()
