"""Starting, continuing, judging and cancelling tasks.

The first three return an `AcceptedTask`, which the caller then runs.
"""

import contextlib
import os
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import NamedTuple

from reconciler.app.workers import open_store, require_ad_hoc_policy
from reconciler.hermes.api import Gateway
from reconciler.hermes.home import Home
from reconciler.host.inventory import read_inventory
from reconciler.model.address import HOME, SKILL
from reconciler.model.errors import InputError, RefusedError
from reconciler.model.worker import Worker
from reconciler.workers import lanes
from reconciler.workers.brief import Brief, brief_for, new_conversation
from reconciler.workers.claims import claim_worker
from reconciler.workers.journal import Journal, Listener
from reconciler.workers.loop import drive
from reconciler.workers.packet import packet
from reconciler.workers.request import TaskRequest
from reconciler.workers.roster import UnknownError, find_task, member, members
from reconciler.workers.store import TaskStore, now
from reconciler.workers.task import ACTIVE, PAUSED, Task, TaskOutcome, Verdict
from reconciler.workers.turns import hold_back

_CANCEL_SECONDS = 15


class AcceptedTask(NamedTuple):
    """A task that has been checked and stored, and that holds its worker's lock until `run` returns."""

    store: TaskStore
    task_id: str
    gateway: Gateway | None  # None when the task has already ended
    claim: ExitStack

    def run(self, listener: Listener | None = None) -> TaskOutcome:
        with self.claim:
            if self.gateway:
                drive(Journal(self.store, self.outcome().task, listener), self.gateway)
            return self.outcome()

    def outcome(self) -> TaskOutcome:
        return self.store.outcome(find_task(self.store, None, self.task_id))


Job = AcceptedTask  # the earlier name, which is public API


def task_prompt(home: Home, worker_id: str, request: TaskRequest) -> str:
    """The packet that `start_task` would send."""
    store = TaskStore(home)
    brief = _brief(store, _runnable(store, worker_id), request)
    return str(brief.redacted(packet(brief)))


def start_task(home: Home, worker_id: str, request: TaskRequest) -> AcceptedTask:
    store = TaskStore(home)
    worker = _runnable(store, worker_id)
    with _claimed(store, worker_id) as claim:
        _require_no_pending_judgment(store, worker_id)
        brief = _brief(store, worker, request)
        gateway = Gateway.of(worker)
        journal = Journal(store, Task(_new_id(), brief, "queued", now(), brief.max_turns))
        journal.update()
        journal.log("task", request.task)
        if brief.conversation and request.conversation_new and not request.conversation:
            store.set_conversation(worker, brief.conversation)
        inventory = read_inventory(home.store)
        installed = inventory.trees_on(worker.target if worker.target in inventory.targets else HOME, SKILL)
        if missing := sorted(set(worker.skills) - installed.keys()):
            journal.warn(f"these skills of the worker are not installed: {', '.join(missing)}")
        return AcceptedTask(store, journal.task.id, gateway, claim.pop_all())


def continue_task(home: Home, worker_id: str, task_id: str | None = None, message: str = "") -> AcceptedTask:
    """Resume a task.

    An interrupted task keeps the worker's definition that it began with. A task that has ended gets the current
    definition and a new budget of turns.
    """
    store = TaskStore(home)
    member(store, worker_id)
    with _claimed(store, worker_id) as claim:
        task = find_task(store, worker_id, task_id)
        _require_no_pending_judgment(store, worker_id)
        if task.status == "scope_violation" or (task.status == "complete" and not message):
            remedy = "Start a new task" + (", or give a message." if task.status == "complete" else ".")
            raise RefusedError("not_resumable", f"task {task.id} has ended as {task.status}", remedy)
        outcome = store.outcome(task)
        if task.status != "interrupted":
            task = _renewed(store, outcome)
        gateway = Gateway.of(task.brief.worker)
        if outcome.answered and (message or outcome.answered[-1].verdict == "blocked"):
            store.save_turn(task, outcome.answered[-1]._replace(verdict="continue", reason=""))
        journal = Journal(store, task)
        journal.update(status="queued", ended_at=None, failure=None, note=message or task.note)
        journal.log("continued", message)
        return AcceptedTask(store, task.id, gateway, claim.pop_all())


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
        with _claimed(store, worker_id):
            _cancel_paused(Journal(store, find_task(store, worker_id, task.id)))
    return store.outcome(find_task(store, worker_id, task.id))


def _cancel_paused(journal: Journal) -> None:
    if journal.task.status not in PAUSED:
        return
    for turn in (turn for turn in journal.outcome().turns if turn.open):
        hold_back(journal, turn)
        with contextlib.suppress(InputError):  # without the key, the next task has to stop the run
            lanes.stop(Gateway.of(journal.task.brief.worker), turn)
        journal.warn(f"turn {turn.number} has not been audited; the next task does that")
    journal.finish("cancelled")


@contextmanager
def _claimed(store: TaskStore, worker_id: str) -> Iterator[ExitStack]:
    with claim_worker(store.home, worker_id) as claim:
        store.mark_interrupted(worker_id)
        yield claim


def _runnable(store: TaskStore, worker_id: str) -> Worker:
    worker, source = member(store, worker_id)
    if source == "removed":
        remedy = "Declare it again; its history and its conversation are kept."
        raise UnknownError("unknown_worker", f"worker '{worker_id}' is no longer declared", remedy)
    if source == "ad_hoc":
        require_ad_hoc_policy(store.home, f"the ad hoc worker '{worker_id}'")
    return worker


def _require_no_pending_judgment(store: TaskStore, worker_id: str) -> None:
    if pending := store.unfinished_task(worker_id):
        remedy = f"Give a verdict with `reconcile worker judge {worker_id}`, or cancel it."
        raise RefusedError("awaiting_judgment", f"task {pending.id} awaits judgment", remedy)


def _require_allowed_verify(store: TaskStore, worker: Worker, request: TaskRequest) -> None:
    if request.verify_command not in (None, worker.verify_command):
        require_ad_hoc_policy(store.home, "a verify command that Git does not declare")


def _brief(store: TaskStore, worker: Worker, request: TaskRequest) -> Brief:
    _require_allowed_verify(store, worker, request)
    conversation = _conversation(store, worker, request)
    brief = brief_for(store.home, worker, request, conversation, store.precedent(worker.id))
    packet(brief)  # raises if the packet is too long
    return brief._replace(key_variables=_key_variables(store))


def _key_variables(store: TaskStore) -> tuple[str, ...]:
    return tuple(sorted({worker.api_key_env for worker, _ in members(store).values()}))


def _conversation(store: TaskStore, worker: Worker, request: TaskRequest) -> str | None:
    if request.stateless:
        return None
    if request.conversation_new:
        return new_conversation(request.conversation or worker.conversation)
    name = request.conversation or store.conversation(worker)
    if request.conversation and name != worker.conversation:
        users = store.workers_in(name)
        for other, _ in members(store).values():
            if other.id != worker.id and (other.id in users or other.conversation == name):
                message = f"the conversation '{name}' belongs to worker '{other.id}'"
                raise InputError("widens_rights", message, "Choose another name.")
    return name


def _renewed(store: TaskStore, outcome: TaskOutcome) -> Task:
    task, old = outcome.task, outcome.task.brief
    worker = _runnable(store, old.worker.id)
    _require_allowed_verify(store, worker, old.request)
    brief = old
    if worker != old.worker:
        brief = brief_for(store.home, worker, old.request, old.conversation, store.precedent(worker.id))
    moved = outcome.turns and brief.scope.watched != old.scope.watched
    # A turn that was left running would run a second time if it were requested with another model or lane.
    rerouted = any(turn.open for turn in outcome.turns) and _route(worker) != _route(old.worker)
    if moved or rerouted:
        message = f"the {'workspace' if moved else 'model or lane'} has changed since task {task.id}"
        raise RefusedError("not_resumable", message, "Start a new task.")
    brief = brief._replace(key_variables=_key_variables(store))
    return task._replace(brief=brief, budget=len(outcome.answered) + brief.max_turns)


def _route(worker: Worker) -> tuple[object, ...]:
    return worker.model, worker.persistent_transport, worker.execution_required


def _new_id() -> str:
    return time.strftime("%Y%m%d-%H%M%S-", time.gmtime()) + os.urandom(4).hex()
