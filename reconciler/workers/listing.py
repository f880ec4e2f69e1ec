"""Stored tasks by the page, and their totals. Neither reads a task that the question does not cover."""

import heapq
import json
import sqlite3
from itertools import islice
from typing import NamedTuple

from reconciler.model.errors import InputError
from reconciler.storage.codec import decoded
from reconciler.workers.database import reading
from reconciler.workers.store import TaskStore
from reconciler.workers.task import Task

USUAL_PAGE, LARGEST_PAGE = 50, 1000
_END_OF_TIME = "~"  # sorts after every time


class TaskFilter(NamedTuple):
    workers: tuple[str, ...] = ()  # none: all
    statuses: tuple[str, ...] = ()
    since: str | None = None  # given at this time or later, in the store's format
    until: str | None = None  # given before this time

    def covers(self, worker_id: str, status: str) -> bool:
        if self.workers and worker_id not in self.workers:
            return False
        return not self.statuses or status in self.statuses


class ListedTask(NamedTuple):
    task: Task
    tokens: int
    cost_usd: float | None


class TaskTotal(NamedTuple):
    """Of one worker's tasks that have one status."""

    worker_id: str
    status: str
    tasks: int
    tokens: int
    cost_usd: float | None  # None when no task's cost is known


class TaskPage(NamedTuple):
    tasks: tuple[ListedTask, ...] = ()  # the latest first
    totals: tuple[TaskTotal, ...] = ()  # of all the pages
    next_before: str | None = None  # the `before` of the next page


def task_page(store: TaskStore, wanted: TaskFilter, limit: int = USUAL_PAGE, before: str | None = None) -> TaskPage:
    with reading(store.path) as connection:
        if connection is None:
            return TaskPage()
        totals = _totals(connection, wanted)
        bound = (wanted.until or _END_OF_TIME, 0)
        if before is not None:
            bound = min(bound, _position(connection, before))
        # The index has each worker's tasks of one status in order, so merging reads little more than one page.
        query = """SELECT created_at, number FROM tasks INDEXED BY tasks_by_status
            WHERE status = ? AND worker = ? AND created_at BETWEEN ? AND ? AND (created_at, number) < (?, ?)
            ORDER BY created_at DESC, number DESC"""
        span = (wanted.since or "", bound[0], *bound)
        runs = [connection.execute(query, (total.status, total.worker_id, *span)) for total in totals]
        numbers = [number for _, number in islice(heapq.merge(*runs, reverse=True), limit + 1)]
        tasks = tuple(_listed(connection, number) for number in numbers[:limit])
    return TaskPage(tasks, totals, tasks[-1].task.id if len(numbers) > limit else None)


def task_totals(store: TaskStore, wanted: TaskFilter) -> tuple[TaskTotal, ...]:
    with reading(store.path) as connection:
        return _totals(connection, wanted) if connection else ()


def total_cost(totals: list[TaskTotal]) -> float | None:
    costs = [total.cost_usd for total in totals if total.cost_usd is not None]
    return round(sum(costs), 6) if costs else None


def by_worker(totals: tuple[TaskTotal, ...]) -> dict[str, list[TaskTotal]]:
    grouped: dict[str, list[TaskTotal]] = {}
    for total in totals:
        grouped.setdefault(total.worker_id, []).append(total)
    return grouped


def _totals(connection: sqlite3.Connection, wanted: TaskFilter) -> tuple[TaskTotal, ...]:
    if wanted.since or wanted.until:
        query = """SELECT worker, status, count(*), sum(tokens), sum(cost_usd) FROM tasks INDEXED BY tasks_by_time
            WHERE created_at >= ? AND created_at < ? GROUP BY worker, status ORDER BY worker, status"""
        rows = connection.execute(query, (wanted.since or "", wanted.until or _END_OF_TIME))
    else:
        query = """SELECT worker, status, tasks, tokens, CASE WHEN priced THEN cost_usd END FROM totals
            WHERE tasks ORDER BY worker, status"""
        rows = connection.execute(query)
    return tuple(TaskTotal(*row) for row in rows if wanted.covers(*row[:2]))


def _position(connection: sqlite3.Connection, task_id: str) -> tuple[str, int]:
    query = "SELECT created_at, number FROM tasks WHERE id = ?"
    row = connection.execute(query, (task_id,)).fetchone() if task_id.isascii() else None
    if row is None:
        raise InputError("unknown_task", f"this host has no task '{task_id}'", "Start again from the first page.")
    return row[0], row[1]


def _listed(connection: sqlite3.Connection, number: int) -> ListedTask:
    query = "SELECT data, tokens, cost_usd FROM tasks WHERE number = ?"
    data, tokens, cost_usd = connection.execute(query, (number,)).fetchone()
    return ListedTask(decoded(Task, json.loads(data)), tokens, cost_usd)
