"""A running task's handle: it saves the task's progress, passes log entries on, and notices a cancellation."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from dataclasses import dataclass
from typing import Any, TypeVar

from reconciler.workers.roster import find_task
from reconciler.workers.store import TaskStore, now
from reconciler.workers.task import PAUSED, LogEntry, Status, Task, TaskOutcome, Turn

T = TypeVar("T")
Listener = Callable[[LogEntry], None]

_GLANCE_SECONDS = 0.25


class CancelledError(Exception):
    """The manager cancelled the task."""


@dataclass
class Journal:
    store: TaskStore
    task: Task
    listener: Listener | None = None
    _heeds: str | None = None

    def for_task(self, task_id: str) -> "Journal":
        """A journal for finishing another task's open turn. Cancelling this task also stops that work."""
        return Journal(self.store, find_task(self.store, None, task_id), None, self.task.id)

    def outcome(self) -> TaskOutcome:
        return self.store.outcome(self.task)

    def update(self, **fields: Any) -> None:
        self.task = self.task._replace(**fields)
        self.store.save_task(self.task)

    def finish(self, status: Status) -> None:
        """Record the final status. A write outside the roots makes it `scope_violation`, whatever else happened."""
        if self.outcome().manifest.standing:
            status = "scope_violation"
        self.update(status=status, ended_at=None if status in PAUSED else now())
        self.log("status", status)

    def save(self, turn: Turn) -> Turn:
        self.store.save_turn(self.task, turn)
        return turn

    def log(self, event: str, text: str) -> None:
        entry = self.store.add_to_log(self.task, event, text)
        if self.listener:
            self.listener(entry)

    def warn(self, text: str) -> None:
        if text not in self.task.warnings:
            self.update(warnings=(*self.task.warnings, text))
            self.log("warning", text)

    def check_cancelled(self) -> None:
        if self.store.is_cancelling(self._heeds or self.task.id):
            raise CancelledError

    def sleep(self, seconds: float) -> None:
        deadline = time.monotonic() + seconds
        while (left := deadline - time.monotonic()) > 0:
            time.sleep(min(left, _GLANCE_SECONDS))
            self.check_cancelled()

    def wait_for(self, call: Callable[[], T], check: Callable[[], None] = lambda: None) -> T:
        """Make a slow call in the background. Stop waiting for it if the task is cancelled or `check` raises."""
        future = in_background(call)
        while not wait([future], _GLANCE_SECONDS).done:
            self.check_cancelled()
            check()
        return future.result()


def in_background(call: Callable[[], T]) -> Future[T]:
    """Run `call` on a daemon thread. An executor's thread would keep the process from exiting."""
    future: Future[T] = Future()
    future.set_running_or_notify_cancel()

    def run() -> None:
        try:
            future.set_result(call())
        except BaseException as error:
            future.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return future
