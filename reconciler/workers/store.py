"""Stores tasks, turns, manifests and logs.

Secrets are redacted on writing. Everything that is shown is read back from here, so it is redacted too.
"""

import json
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, NamedTuple

from reconciler.hermes.home import Home
from reconciler.model.worker import Worker
from reconciler.storage.codec import decoded, encoded
from reconciler.workers.brief import Brief, Precedent
from reconciler.workers.claims import if_idle
from reconciler.workers.database import reading, transaction
from reconciler.workers.redaction import redacted
from reconciler.workers.task import ACTIVE, LogEntry, Manifest, Task, TaskOutcome, Turn

_IS_ACTIVE = f"status IN {ACTIVE}"


def now() -> str:
    return datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


class TaskStore(NamedTuple):
    home: Home

    @property
    def path(self) -> Path:
        return self.home.ours / "tasks" / "tasks.db"

    def save_task(self, task: Task) -> None:
        """Insert or update a task. A request to cancel it is cleared once the task is no longer active."""
        self._write(
            f"""INSERT INTO tasks (id, worker, status, data) VALUES (?, ?, ?, ?) ON CONFLICT (id) DO UPDATE
            SET cancelling = cancelling AND excluded.{_IS_ACTIVE} AND {_IS_ACTIVE}, status = excluded.status,
            data = excluded.data""",
            task.id,
            task.brief.worker.id,
            task.status,
            _stored(task, task),
        )

    def save_turn(self, task: Task, turn: Turn) -> None:
        self._write("REPLACE INTO turns VALUES (?, ?, ?, ?)", task.id, turn.number, turn.open, _stored(turn, task))

    def save_manifest(self, task: Task, manifest: Manifest) -> None:
        self._write("REPLACE INTO manifests VALUES (?, ?)", task.id, _stored(manifest, task))

    def add_to_log(self, task: Task, event: str, text: str) -> LogEntry:
        data = _stored(LogEntry(now(), event, text), task)
        self._write("INSERT INTO log (task, data) VALUES (?, ?)", task.id, data)
        return decoded(LogEntry, json.loads(data))

    def log(self, task_id: str) -> list[LogEntry]:
        rows = self._read("SELECT data FROM log WHERE task = ? ORDER BY number", task_id)
        return [decoded(LogEntry, json.loads(data)) for (data,) in rows]

    def task(self, task_id: str) -> Task | None:
        return next(iter(self._tasks("id = ?", task_id)), None)

    def tasks_of(self, worker_id: str, most: int) -> list[Task]:
        """A worker's tasks, the latest first."""
        return self._tasks("worker = ? ORDER BY number DESC LIMIT ?", worker_id, most)

    def unfinished_task(self, worker_id: str) -> Task | None:
        """The worker's task that is active or awaits judgment. It need not be the newest task."""
        condition = f"worker = ? AND ({_IS_ACTIVE} OR status = 'awaiting_judgment')"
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
        for task in self.tasks_of(worker_id, 50):
            outcome, scope = self.outcome(task), task.brief.scope
            if outcome.answered and task.brief.conversation and not precedent.goal:
                precedent = Precedent(task.brief.request.task[:2_000], outcome.result[-4_000:])
            files = [c.path for c in outcome.manifest.artifacts if c.kind == "file" and c.now]
            if files and scope.search_policy != "artifact_only":
                return precedent._replace(artifacts=tuple(f"{scope.watched}/{name}" for name in files))
        return precedent

    def worker_ids(self) -> list[str]:
        """The id of every worker that has had a task."""
        return [worker for (worker,) in self._read("SELECT DISTINCT worker FROM tasks")]

    def notice_kills(self) -> None:
        """Mark a task as interrupted if it is stored as active but no process holds its worker's lock."""
        for (worker_id,) in self._read(f"SELECT DISTINCT worker FROM tasks WHERE {_IS_ACTIVE}"):
            with if_idle(self.home, worker_id) as idle:
                if idle:
                    self.mark_interrupted(worker_id)

    def mark_interrupted(self, worker_id: str) -> None:
        """Mark the worker's active tasks as interrupted. The caller must hold the worker's lock."""
        for task in self._tasks(f"worker = ? AND {_IS_ACTIVE}", worker_id):
            self.save_task(task._replace(status="interrupted"))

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
        query = "SELECT DISTINCT worker FROM tasks WHERE json_extract(data, '$.brief.conversation') = ?"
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

    def add_ad_hoc_worker(self, worker: Worker) -> None:
        data = json.dumps(redacted(worker.to_data(), worker))
        self._write("INSERT INTO ad_hoc_workers VALUES (?, ?)", worker.id, data)

    def _tasks(self, condition: str, *values: object) -> list[Task]:
        rows = self._read(f"SELECT data FROM tasks WHERE {condition}", *values)
        return [decoded(Task, json.loads(data)) for (data,) in rows]

    def _read(self, query: str, *values: object) -> list[Any]:
        with reading(self.path) as connection:
            return connection.execute(query, values).fetchall() if connection else []

    def _write(self, statement: str, *values: object) -> None:
        with transaction(self.path) as connection:
            connection.execute(statement, values)


def _stored(record: object, task: Task) -> str:
    return json.dumps(task.brief.redacted(encoded(record)))
