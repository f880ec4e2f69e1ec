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

    @property
    def status(self) -> str:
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
        remedy = "`reconcile worker show ID` lists a worker's tasks."
        raise UnknownError("unknown_task", f"{whose} has no task '{task_id}'", remedy)
    return task


def state_of(store: TaskStore, member: RosterMember) -> WorkerState:
    worker = member.worker
    current = _current_task(store, worker.id)
    tasks = tuple(store.tasks_of(worker.id, _LISTED_TASKS))
    return WorkerState(member, store.conversation(worker), current and store.outcome(current), tasks)


def _current_task(store: TaskStore, worker_id: str) -> Task | None:
    return store.unfinished_task(worker_id) or next(iter(store.tasks_of(worker_id, 1)), None)
