"""The part of `gc` that drops old tasks, and the baselines that no task needs."""

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from reconciler.hermes.home import Home
from reconciler.storage.folders import delete
from reconciler.workers.baseline import BaselineFiles
from reconciler.workers.claims import if_idle
from reconciler.workers.database import reading, transaction
from reconciler.workers.roster import members
from reconciler.workers.store import TaskStore, time_text
from reconciler.workers.task import ACTIVE, PAUSED

_BATCH = 500  # running tasks can write between two batches
_IS_SETTLED = f"status NOT IN {ACTIVE + PAUSED} AND id NOT IN (SELECT task FROM turns WHERE open)"
_IS_OLD = f"ended_at < ? AND {_IS_SETTLED}"
_OLDEST = timedelta(days=365 * 1000)


class TaskGarbage(NamedTuple):
    tasks: int = 0
    baselines: Sequence[Path] = ()


def find_task_garbage(home: Home, older_than: float) -> TaskGarbage:
    store, cutoff = TaskStore(home), _cutoff(older_than)
    baselines = [BaselineFiles.of(home, worker_id).directory for worker_id in _with_old_baselines(store, cutoff)]
    return TaskGarbage(len(_old_tasks(store, cutoff)), baselines)


def collect_task_garbage(home: Home, older_than: float) -> TaskGarbage:
    store, cutoff = TaskStore(home), _cutoff(older_than)
    baselines = []
    for worker_id in _with_old_baselines(store, cutoff):
        with if_idle(home, worker_id) as idle:
            if idle and _is_settled(store, worker_id):
                baselines.append(BaselineFiles.of(home, worker_id).directory)
                delete(baselines[-1])
    old = _old_tasks(store, cutoff)
    dropped = sum(_drop(store, old[start : start + _BATCH], cutoff) for start in range(0, len(old), _BATCH))
    return TaskGarbage(dropped, baselines)


def _cutoff(older_than: float) -> datetime:
    return datetime.now(UTC) - min(timedelta(seconds=older_than), _OLDEST)


def _old_tasks(store: TaskStore, cutoff: datetime) -> list[str]:
    """A worker that is still there keeps its last task, which `worker list` shows and its next task builds on."""
    with reading(store.path) as connection:
        if connection is None:
            return []
        rows = connection.execute(f"SELECT id FROM tasks WHERE {_IS_OLD}", (time_text(cutoff),)).fetchall()
    last = (store.last_ended(name) for name, found in members(store).items() if found.source != "removed")
    kept = {task.id for task in last if task}
    return [task_id for (task_id,) in rows if task_id not in kept]


def _drop(store: TaskStore, task_ids: list[str], cutoff: datetime) -> int:
    """Each task is checked again, since it may have been continued in the meantime."""
    dropped = 0
    with transaction(store.path) as connection:
        for task_id in task_ids:
            statement = f"DELETE FROM tasks WHERE id = ? AND {_IS_OLD}"
            if connection.execute(statement, (task_id, time_text(cutoff))).rowcount:
                dropped += 1
                for table in ("turns", "manifests", "log"):
                    connection.execute(f"DELETE FROM {table} WHERE task = ?", (task_id,))
    return dropped


def _with_old_baselines(store: TaskStore, cutoff: datetime) -> list[str]:
    found = []
    for worker_id, (_, source) in members(store).items() if store.path.exists() else ():
        directory = BaselineFiles.of(store.home, worker_id).directory
        if not directory.is_dir():
            continue
        is_old = source == "removed" or directory.stat().st_mtime < cutoff.timestamp()
        if is_old and _is_settled(store, worker_id):
            found.append(worker_id)
    return found


def _is_settled(store: TaskStore, worker_id: str) -> bool:
    query = f"SELECT 1 FROM tasks WHERE worker = ? AND NOT ({_IS_SETTLED})"
    with reading(store.path) as connection:
        return connection is None or connection.execute(query, (worker_id,)).fetchone() is None
