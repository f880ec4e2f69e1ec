"""A host's workers: those declared in Git, those created through the API, and removed ones that have a history."""

from typing import Literal, NamedTuple

from reconciler.hermes.workers import all_workers
from reconciler.model.errors import InputError, did_you_mean
from reconciler.model.worker import Worker
from reconciler.workers.store import TaskStore
from reconciler.workers.task import ACTIVE, PAUSED, Task, TaskOutcome

_LISTED_TASKS = 20


class UnknownError(InputError):
    """No such worker, or no such task."""


class RosterMember(NamedTuple):
    worker: Worker
    source: Literal["declared", "ad_hoc", "removed"]


class WorkerState(NamedTuple):
    member: RosterMember
    conversation: str
    current: TaskOutcome | None
    tasks: tuple[Task, ...]  # the latest first
    last: Task | None = None  # the one that ended last
    queued: int = 0  # how many tasks wait for the worker

    @property
    def status(self) -> str:
        if self.current and self.current.is_stopping:
            return "stopping"
        status = self.current.task.status if self.current else None
        return status if status and status in ACTIVE + PAUSED else "idle"


def members(store: TaskStore) -> dict[str, RosterMember]:
    found = {name: RosterMember(worker, "ad_hoc") for name, worker in store.ad_hoc_workers().items()}
    found |= {name: RosterMember(worker, "declared") for name, worker in all_workers(store.home).items()}
    for name in set(store.worker_ids()) - found.keys():
        found[name] = RosterMember(store.tasks_of(name, 1)[0].brief.worker, "removed")
    return dict(sorted(found.items()))


def member(store: TaskStore, worker_id: str) -> RosterMember:
    found = members(store)
    if worker_id not in found:
        remedy = did_you_mean(worker_id, found, "Declare it under `workers`, and run `reconcile --apply`.")
        raise UnknownError("unknown_worker", f"this host has no worker '{worker_id}'", remedy)
    return found[worker_id]


def find_task(store: TaskStore, worker_id: str | None, task_id: str | None) -> Task:
    """The named task, or else the worker's current one."""
    if task_id is None:
        task = _current_task(store, member(store, worker_id or "").worker.id)
        if task is None:
            remedy = f"Give it one with `reconcile worker run {worker_id} --task TEXT`."
            raise UnknownError("unknown_task", f"worker '{worker_id}' has had no task", remedy)
        return task
    task = store.task(task_id) if task_id.isascii() else None
    if task is None or worker_id not in (None, task.brief.worker.id):
        whose = f"worker '{worker_id}'" if worker_id else "this host"
        remedy = "`reconcile worker tasks` lists the tasks."
        raise UnknownError("unknown_task", f"{whose} has no task '{task_id}'", remedy)
    return task


def state_of(store: TaskStore, member: RosterMember) -> WorkerState:
    worker = member.worker
    current = _current_task(store, worker.id)
    tasks = tuple(store.tasks_of(worker.id, _LISTED_TASKS))
    return WorkerState(
        member=member,
        conversation=store.conversation(worker),
        current=current and store.outcome(current),
        tasks=tasks,
        last=store.last_ended(worker.id),
        queued=len(list(store.queue(worker.id))),
    )


def _current_task(store: TaskStore, worker_id: str) -> Task | None:
    """The task that is unfinished, or else one whose turn was left running, or else the latest."""
    if unfinished := store.unfinished_task(worker_id):
        return unfinished
    unsettled = [task for task in store.tasks_with_open_turns() if task.brief.worker.id == worker_id]
    return next(iter(unsettled or store.tasks_of(worker_id, 1)), None)
