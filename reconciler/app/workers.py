"""Looking at workers and their tasks, and managing ad hoc workers. None of this calls Hermes."""

import json
from contextlib import AbstractContextManager
from functools import cache
from typing import Any

from reconciler.desired.shipped import schema_file
from reconciler.hermes.home import Home
from reconciler.host.applied import read_applied
from reconciler.model.errors import InputError, RefusedError
from reconciler.model.spec import Policy
from reconciler.model.worker import Worker
from reconciler.storage.codec import decoded
from reconciler.storage.locks import locked
from reconciler.workers.brief import check_worker
from reconciler.workers.claims import claim_worker
from reconciler.workers.database import upgrade
from reconciler.workers.request import checked
from reconciler.workers.roster import RosterMember, UnknownError, WorkerState, find_task, member, members, state_of
from reconciler.workers.store import TaskStore
from reconciler.workers.task import LogEntry, Task, TaskOutcome


class PolicyError(RefusedError):
    """`policy.ad_hoc_workers` is off."""


def open_store(home: Home) -> TaskStore:
    store = TaskStore(home)
    upgrade(store.path)
    store.notice_kills()
    return store


def list_workers(home: Home) -> list[WorkerState]:
    store = open_store(home)
    return [state_of(store, found) for found in members(store).values()]


def show_worker(home: Home, worker_id: str) -> WorkerState:
    store = open_store(home)
    return state_of(store, member(store, worker_id))


def show_task(home: Home, worker_id: str, task_id: str) -> TaskOutcome:
    store = open_store(home)
    return store.outcome(find_task(store, worker_id, task_id))


def task_log(home: Home, worker_id: str | None, task_id: str | None) -> tuple[Task, list[LogEntry]]:
    store = open_store(home)
    task = find_task(store, worker_id, task_id)
    return task, store.log(task.id)


def named_log(home: Home, name: str, task_id: str | None) -> tuple[Task, list[LogEntry]]:
    store = open_store(home)
    task = named_task(store, name, task_id)
    return task, store.log(task.id)


def named_task(store: TaskStore, name: str, task_id: str | None) -> Task:
    """`name` is a task's id or a worker's."""
    if task_id is None and name.isascii() and (task := store.task(name)):
        return task
    return find_task(store, name, task_id)


def require_ad_hoc_policy(home: Home, what: str) -> None:
    applied = read_applied(home.store)
    if not (applied.desired.policy if applied else Policy()).ad_hoc_workers:
        remedy = "Declare it in Git, or set `policy.ad_hoc_workers: true` and apply."
        raise PolicyError("ad_hoc_workers", f"the policy does not allow {what}", remedy)


@cache
def worker_schema() -> dict[str, Any]:
    """A declared worker's fields, with its id and without `groups` and `targets`."""
    definitions = json.loads(schema_file("desired-state").read_bytes())["$defs"]
    declared = definitions["worker"]["properties"]
    fields = {name: rule for name, rule in declared.items() if name not in ("groups", "targets")}
    properties = {"worker_id": definitions["name"], **fields}
    return {**definitions["worker"], "properties": properties, "required": ["worker_id"]}


@cache
def change_schema() -> dict[str, Any]:
    """The fields that `change_worker` takes."""
    fields = {name: rule for name, rule in worker_schema()["properties"].items() if name != "worker_id"}
    nullable = {name: {"anyOf": [rule, {"type": "null"}]} for name, rule in fields.items()}
    return {**worker_schema(), "properties": nullable, "required": []}


def create_worker(home: Home, data: Any) -> RosterMember:
    require_ad_hoc_policy(home, "a worker that Git does not declare")
    worker, store = _worker_from(data), TaskStore(home)
    with _roster_lock(store):
        found = members(store).get(worker.id)
        if found and found.source != "removed":
            raise RefusedError("exists", f"worker '{worker.id}' has that id", "Choose another.")
        _save(store, worker)
    return member(store, worker.id)


def change_worker(home: Home, worker_id: str, changes: Any) -> RosterMember:
    """Set the given fields of an ad hoc worker. A null restores the default. A running task keeps its definition."""
    require_ad_hoc_policy(home, "a worker that Git does not declare")
    if not isinstance(changes, dict) or changes.get("worker_id", worker_id) != worker_id:
        raise InputError("bad_worker", "that is no change to this worker", "Send an object with the fields to set.")
    store = TaskStore(home)
    with _roster_lock(store):
        old = _ad_hoc(store, worker_id)
        entry = old.to_data()
        del entry["groups"], entry["toolsets" if old.preset else "preset"]
        if old.preset == "repo-read":
            del entry["write_roots"]  # they follow from that preset
        if changes.keys() & {"preset", "toolsets"}:
            entry |= {"preset": None, "toolsets": None}
        defaults = Worker(worker_id, "", "", "").to_data()
        entry = {name: value for name, value in entry.items() if value != defaults.get(name) or name == "toolsets"}
        _save(store, _worker_from({**entry, **changes, "worker_id": worker_id}))
    return member(store, worker_id)


def delete_worker(home: Home, worker_id: str) -> None:
    """Delete an ad hoc worker, whatever the policy. Its tasks stay until `gc` drops them."""
    store = open_store(home)
    _ad_hoc(store, worker_id)
    with _roster_lock(store), claim_worker(home, worker_id):
        store.mark_interrupted(worker_id)
        if task := store.unfinished_task(worker_id):
            remedy = f"Cancel it with `reconcile worker cancel {worker_id}`."
            raise RefusedError("unfinished", f"task {task.id} is {task.status}", remedy)
        store.delete_ad_hoc_worker(worker_id)


def _ad_hoc(store: TaskStore, worker_id: str) -> Worker:
    worker, source = member(store, worker_id)
    if source == "removed":
        raise UnknownError("unknown_worker", f"worker '{worker_id}' has been removed", "Only its history is left.")
    if source == "declared":
        remedy = "Edit it under `workers`, and run `reconcile --apply`."
        raise RefusedError("declared", f"worker '{worker_id}' is declared in Git", remedy)
    return worker


def _worker_from(data: Any) -> Worker:
    entry = checked(data, worker_schema())
    worker_id = entry.pop("worker_id")
    worker = decoded(Worker, {"id": worker_id, **Worker.from_data(worker_id, entry).to_data()})
    if "preset" in entry and "toolsets" in entry:
        raise InputError("bad_worker", "a worker has a preset or toolsets, not both", "Leave one out.")
    if entry.get("write_roots") and not worker.write_roots:
        raise InputError("bad_worker", f"the preset {worker.preset} writes nothing", "Use repo-edit.")
    check_worker(worker)
    return worker


def _save(store: TaskStore, worker: Worker) -> None:
    for other, source in members(store).values():
        if source != "removed" and other.id != worker.id and other.conversation == worker.conversation:
            raise RefusedError("exists", f"worker '{other.id}' has that conversation", "Choose another.")
    store.save_ad_hoc_worker(worker)


def _roster_lock(store: TaskStore) -> AbstractContextManager[None]:
    return locked(store.path.with_name("roster.lock"), "the list of workers", timeout=30)
