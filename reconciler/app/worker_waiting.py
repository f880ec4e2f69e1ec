"""Waiting for a task and following its log, whichever process runs it."""

import time
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from reconciler.app.workers import named_task, open_store
from reconciler.hermes.home import Home
from reconciler.workers.roster import find_task
from reconciler.workers.store import time_text
from reconciler.workers.task import ACTIVE, LogEntry, TaskOutcome

GLANCE_SECONDS = 0.2


class TaskProgress(NamedTuple):
    outcome: TaskOutcome
    entries: list[LogEntry]


def is_under_way(outcome: TaskOutcome) -> bool:
    return outcome.task.status in ACTIVE or outcome.is_stopping


def wait_for_task(home: Home, name: str, task_id: str | None = None, timeout: float | None = None) -> TaskOutcome:
    """`name` is a task's id or a worker's. After `timeout` seconds the task is returned while it `is_under_way`."""
    started = time.monotonic()
    task = named_task(open_store(home), name, task_id)
    while is_under_way(outcome := current_outcome(home, task.id)):
        if timeout is not None and time.monotonic() - started >= timeout:
            break
        time.sleep(GLANCE_SECONDS)
    return outcome


def current_outcome(home: Home, task_id: str) -> TaskOutcome:
    store = open_store(home)
    return store.outcome(find_task(store, None, task_id))


def progress_of(home: Home, task_id: str, seen: int) -> TaskProgress:
    """The task, and its log after the first `seen` entries."""
    outcome = current_outcome(home, task_id)
    just_now = time_text(datetime.now(UTC) - timedelta(seconds=2))
    if not is_under_way(outcome) and (outcome.task.ended_at or just_now) >= just_now:
        time.sleep(GLANCE_SECONDS)  # a task's last entry is written just after its status
    return TaskProgress(outcome, open_store(home).log(task_id, seen))


def follow_log(home: Home, task_id: str, seen: int = 0) -> Iterator[LogEntry]:
    """The log after its first `seen` entries, as it grows, until the task ends or pauses."""
    while True:
        outcome, entries = progress_of(home, task_id, seen)
        yield from entries
        if not is_under_way(outcome):
            return
        seen += len(entries)
        time.sleep(GLANCE_SECONDS)
