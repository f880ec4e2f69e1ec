"""Stores tasks, turns, manifests and logs.

Secrets are redacted on writing. Everything that is shown is read back from here, so it is redacted too.
"""

import json
import sqlite3
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, NamedTuple

from reconciler.hermes.home import Home
from reconciler.model.worker import Worker
from reconciler.storage.codec import decoded, encoded
from reconciler.workers.brief import Brief, Precedent
from reconciler.workers.claims import if_idle
from reconciler.workers.database import reading, transaction
from reconciler.workers.formats import SUM_UP_TURNS
from reconciler.workers.redaction import redacted
from reconciler.workers.task import ACTIVE, LogEntry, Manifest, Task, TaskOutcome, Turn
from reconciler.workers.tickets import Ticket, is_held, ticket_path

_IS_ACTIVE = f"status IN {ACTIVE}"
# Without the hint, SQLite may walk through all the tasks of a worker to find the few that have a status.
_BY_STATUS = "tasks INDEXED BY tasks_by_status"
_SAVE_TASK = f"""INSERT INTO tasks (id, worker, status, created_at, ended_at, conversation, data)
    VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO UPDATE
    SET cancelling = cancelling AND excluded.{_IS_ACTIVE} AND {_IS_ACTIVE}, status = excluded.status,
    ended_at = excluded.ended_at, conversation = excluded.conversation, data = excluded.data,
    orphaned = orphaned AND excluded.status = 'interrupted',
    ticket = CASE excluded.status WHEN 'queued' THEN ticket END"""
_ORPHAN = """UPDATE tasks SET status = 'interrupted', data = json_set(data, '$.status', 'interrupted'),
    orphaned = NOT cancelling, cancelling = 0, ticket = NULL"""


def now() -> str:
    return time_text(datetime.now(UTC))


def time_text(moment: datetime) -> str:
    """As times are stored, so that they sort as text. A time without a zone is local."""
    return moment.astimezone(UTC).isoformat(timespec="seconds").replace("+00:00", "Z")


class TaskStore(NamedTuple):
    home: Home

    @property
    def path(self) -> Path:
        return self.home.ours / "tasks" / "tasks.db"

    def save_task(self, task: Task) -> None:
        """Insert or update a task. A request to cancel it is cleared once the task is no longer active."""
        self._write(_SAVE_TASK, *_row(task))

    def save_turn(self, task: Task, turn: Turn) -> None:
        with transaction(self.path) as connection:
            row = (task.id, turn.number, turn.open, _stored(turn, task))
            connection.execute("REPLACE INTO turns VALUES (?, ?, ?, ?)", row)
            connection.execute(f"{SUM_UP_TURNS} WHERE id = ?", (task.id,))

    def save_manifest(self, task: Task, manifest: Manifest) -> None:
        self._write("REPLACE INTO manifests VALUES (?, ?)", task.id, _stored(manifest, task))

    def add_to_log(self, task: Task, event: str, text: str) -> LogEntry:
        data = _stored(LogEntry(now(), event, text), task)
        self._write("INSERT INTO log (task, data) VALUES (?, ?)", task.id, data)
        return decoded(LogEntry, json.loads(data))

    def log(self, task_id: str, skip: int = 0) -> list[LogEntry]:
        rows = self._read("SELECT data FROM log WHERE task = ? ORDER BY number LIMIT -1 OFFSET ?", task_id, skip)
        return [decoded(LogEntry, json.loads(data)) for (data,) in rows]

    def task(self, task_id: str) -> Task | None:
        return next(iter(self._tasks("id = ?", task_id)), None)

    def tasks_of(self, worker_id: str, most: int) -> list[Task]:
        """A worker's tasks, the latest first."""
        return self._tasks("worker = ? ORDER BY number DESC LIMIT ?", worker_id, most)

    def unfinished_task(self, worker_id: str) -> Task | None:
        """The worker's task that is active or awaits judgment, or else the first in its queue."""
        condition = f"""worker = ? AND status IN {(*ACTIVE, "awaiting_judgment")}
            ORDER BY ticket IS NOT NULL, place LIMIT 1"""
        return next(iter(self._tasks(condition, worker_id, source=_BY_STATUS)), None)

    def awaiting_judgment(self, worker_id: str) -> Task | None:
        condition = "worker = ? AND status = 'awaiting_judgment'"
        return next(iter(self._tasks(condition, worker_id, source=_BY_STATUS)), None)

    def last_ended(self, worker_id: str) -> Task | None:
        condition = "worker = ? AND ended_at IS NOT NULL ORDER BY ended_at DESC, number DESC LIMIT 1"
        return next(iter(self._tasks(condition, worker_id)), None)

    def tasks_with_open_turns(self) -> list[Task]:
        return self._tasks("id IN (SELECT task FROM turns WHERE open)")

    def outcome(self, task: Task) -> TaskOutcome:
        turns = self._read("SELECT data FROM turns WHERE task = ? ORDER BY number", task.id)
        manifest = self._read("SELECT data FROM manifests WHERE task = ?", task.id)
        return TaskOutcome(
            task,
            tuple(decoded(Turn, json.loads(data)) for (data,) in turns),
            decoded(Manifest, json.loads(manifest[0][0])) if manifest else Manifest(),
        )

    def precedent(self, worker_id: str) -> Precedent:
        """The worker's last goal and result, with the files of the latest task that produced any.

        The files of `artifact_only` tasks do not count, since those tasks only rework earlier files.
        """
        precedent = Precedent()
        for task in self._tasks("worker = ? AND ticket IS NULL ORDER BY number DESC LIMIT 50", worker_id):
            outcome, scope = self.outcome(task), task.brief.scope
            if outcome.answered and task.brief.conversation and not precedent.goal:
                precedent = Precedent(task.brief.request.task[:2_000], outcome.result[-4_000:])
            files = [c.path for c in outcome.manifest.artifacts if c.kind == "file" and c.now]
            if files and scope.search_policy != "artifact_only":
                return precedent._replace(artifacts=tuple(f"{scope.watched}/{name}" for name in files))
        return precedent

    def worker_ids(self) -> list[str]:
        """The id of every worker that has had a task."""
        return [worker for (worker,) in self._read("SELECT DISTINCT worker FROM totals WHERE tasks")]

    def notice_kills(self) -> None:
        """Mark a task as interrupted if it is stored as active but no process holds its worker's lock or its ticket."""
        for worker_id, ticket in self._read(f"SELECT DISTINCT worker, ticket FROM {_BY_STATUS} WHERE {_IS_ACTIVE}"):
            if ticket:
                self._is_waited_for(ticket)
                continue
            with if_idle(self.home, worker_id) as idle:
                if idle:
                    self.mark_interrupted(worker_id)

    def workers_with_dead_tasks(self) -> Iterator[str]:
        """Those for which `notice_kills` would mark a task. This writes nothing."""
        for worker_id, ticket in self._read(f"SELECT DISTINCT worker, ticket FROM {_BY_STATUS} WHERE {_IS_ACTIVE}"):
            with if_idle(self.home, worker_id) as idle:
                is_dead = not is_held(self.home, ticket) if ticket else idle
            if is_dead:
                yield worker_id

    def mark_interrupted(self, worker_id: str) -> None:
        """Mark the worker's active tasks as interrupted, but for its queue. The caller must hold the worker's lock."""
        query = f"SELECT id FROM {_BY_STATUS} WHERE worker = ? AND {_IS_ACTIVE} AND ticket IS NULL"
        for (task_id,) in self._read(query, worker_id):
            self._write(f"{_ORPHAN} WHERE id = ? AND {_IS_ACTIVE} AND ticket IS NULL", task_id)

    def enqueue(self, task: Task, ticket: Ticket, *, first: bool = False) -> None:
        """Save a task whose status is `queued`, and give it the last place in its worker's queue, or the first."""
        with transaction(self.path) as connection:
            connection.execute(_SAVE_TASK, _row(task))
            _give_place(connection, task, ticket, first=first)

    def enqueue_orphan(self, task: Task, ticket: Ticket) -> bool:
        """Queue one of `orphans`. False if another process has dealt with it in the meantime."""
        statement = """UPDATE tasks SET status = 'queued', data = json_set(data, '$.status', 'queued'), orphaned = 0
            WHERE id = ? AND orphaned"""
        with transaction(self.path) as connection:
            is_ours = connection.execute(statement, (task.id,)).rowcount > 0
            if is_ours:
                _give_place(connection, task, ticket, first=False)
        return is_ours

    def dequeue(self, task_id: str) -> None:
        """The caller must hold the worker's lock, or the task would be taken for killed."""
        self._write("UPDATE tasks SET place = NULL, ticket = NULL WHERE id = ?", task_id)

    def queue(self, worker_id: str) -> Iterator[str]:
        """The ids of the tasks that wait for the worker, the next one first."""
        query = f"""SELECT id, ticket FROM {_BY_STATUS}
            WHERE status = 'queued' AND worker = ? AND ticket IS NOT NULL ORDER BY place"""
        return (task_id for task_id, ticket in self._read(query, worker_id) if self._is_waited_for(ticket))

    def _is_waited_for(self, ticket: str) -> bool:
        """Whether a process holds the ticket. If none does, its task is marked as interrupted."""
        if is_held(self.home, ticket):
            return True
        self._write(f"{_ORPHAN} WHERE status = 'queued' AND ticket = ?", ticket)
        ticket_path(self.home, ticket).unlink(missing_ok=True)
        return False

    def orphans(self) -> list[Task]:
        """The tasks that were interrupted by their process's death: those that ran, and then each queue in order."""
        return self._tasks("status = 'interrupted' AND orphaned ORDER BY place, number", source=_BY_STATUS)

    def give_up_orphans(self, worker_id: str) -> None:
        """From now on only `continue` resumes the worker's interrupted tasks."""
        query = f"SELECT id FROM {_BY_STATUS} WHERE status = 'interrupted' AND worker = ? AND orphaned"
        for (task_id,) in self._read(query, worker_id):
            self._write("UPDATE tasks SET orphaned = 0 WHERE id = ?", task_id)

    def ask_to_cancel(self, task_id: str) -> None:
        self._write(f"UPDATE tasks SET cancelling = 1 WHERE id = ? AND {_IS_ACTIVE}", task_id)

    def is_cancelling(self, task_id: str) -> bool:
        return bool(self._read("SELECT 1 FROM tasks WHERE id = ? AND cancelling", task_id))

    def conversation(self, worker: Worker) -> str:
        """The worker's current conversation: the declared one, or the latest one started with `conversation_new`."""
        query = "SELECT current FROM conversations WHERE worker = ? AND declared = ?"
        return next((name for (name,) in self._read(query, worker.id, worker.conversation)), worker.conversation)

    def set_conversation(self, worker: Worker, name: str) -> None:
        self._write("REPLACE INTO conversations VALUES (?, ?, ?)", worker.id, worker.conversation, name)

    def workers_in(self, conversation: str) -> list[str]:
        query = """SELECT DISTINCT worker FROM totals
            WHERE EXISTS (SELECT 1 FROM tasks WHERE conversation = ? AND worker = totals.worker)"""
        return [worker for (worker,) in self._read(query, conversation)]

    def session_id(self, brief: Brief) -> str | None:
        """The session id that Hermes last reported for the conversation."""
        query = "SELECT id FROM sessions WHERE conversation = ? AND transport = ?"
        rows = self._read(query, brief.conversation, brief.worker.persistent_transport)
        return rows[0][0] if rows else None

    def set_session_id(self, brief: Brief, session_id: str) -> None:
        transport = brief.worker.persistent_transport
        self._write("REPLACE INTO sessions VALUES (?, ?, ?)", brief.conversation, transport, session_id)

    def ad_hoc_workers(self) -> dict[str, Worker]:
        rows = self._read("SELECT id, data FROM ad_hoc_workers")
        return {worker_id: Worker.from_data(worker_id, json.loads(data)) for worker_id, data in rows}

    def save_ad_hoc_worker(self, worker: Worker) -> None:
        data = json.dumps(redacted(worker.to_data(), worker))
        self._write("REPLACE INTO ad_hoc_workers VALUES (?, ?)", worker.id, data)

    def delete_ad_hoc_worker(self, worker_id: str) -> None:
        self._write("DELETE FROM ad_hoc_workers WHERE id = ?", worker_id)

    def _tasks(self, condition: str, *values: object, source: str = "tasks") -> list[Task]:
        rows = self._read(f"SELECT data FROM {source} WHERE {condition}", *values)
        return [decoded(Task, json.loads(data)) for (data,) in rows]

    def _read(self, query: str, *values: object) -> list[Any]:
        with reading(self.path) as connection:
            return connection.execute(query, values).fetchall() if connection else []

    def _write(self, statement: str, *values: object) -> None:
        with transaction(self.path) as connection:
            connection.execute(statement, values)


def _row(task: Task) -> tuple[object, ...]:
    conversation = task.brief.redacted(task.brief.conversation)
    return task.id, task.brief.worker.id, task.status, task.created_at, task.ended_at, conversation, _stored(task, task)


def _give_place(connection: sqlite3.Connection, task: Task, ticket: Ticket, *, first: bool) -> None:
    query = f"""SELECT coalesce({"min(place) - 1" if first else "max(place) + 1"}, 0) FROM {_BY_STATUS}
        WHERE status = 'queued' AND worker = ?"""
    (place,) = connection.execute(query, (task.brief.worker.id,)).fetchone()
    connection.execute("UPDATE tasks SET place = ?, ticket = ? WHERE id = ?", (place, ticket.path.name, task.id))


def _stored(record: object, task: Task) -> str:
    return json.dumps(task.brief.redacted(encoded(record)))
