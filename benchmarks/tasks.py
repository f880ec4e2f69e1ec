"""python -m benchmarks.tasks

What an operator's commands take with 20 workers and 100,000 stored tasks, beside 1,000. The tasks arrive at the same
rate in both, so the larger home has the longer history. Calls are timed in this process, without Python's start.
"""

import os
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from pathlib import Path

from reconciler.app.worker_briefs import new_brief
from reconciler.app.worker_history import list_tasks
from reconciler.app.worker_tasks import start_task
from reconciler.app.workers import list_workers
from reconciler.hermes.api_replies import Usage
from reconciler.hermes.home import Home
from reconciler.hermes.workers import write_workers
from reconciler.model.worker import Worker
from reconciler.workers.database import transaction
from reconciler.workers.request import TaskRequest
from reconciler.workers.store import TaskStore, time_text
from reconciler.workers.task import Task, Turn
from tests.support.gateway import DONE, StandIn

WORKERS, SIZES, ROUNDS = 20, (1_000, 100_000), 15
MOST_RATIO = 2
_APART = timedelta(minutes=5)
_COPY_TASK = """INSERT INTO tasks (id, worker, status, created_at, ended_at, conversation, tokens, cost_usd, data)
    SELECT :id, worker, :status, :at, :at, conversation, tokens, cost_usd,
    json_set(data, '$.id', :id, '$.status', :status, '$.created_at', :at, '$.ended_at', :at)
    FROM tasks WHERE id = :model"""
_COPY_TURN = "INSERT INTO turns SELECT :id, number, open, data FROM turns WHERE task = :model"
_COPY_LOG = "INSERT INTO log (task, data) SELECT :id, data FROM log WHERE task = :model"


def filled_home(root: Path, size: int, endpoint: str) -> Home:
    home, start = Home(root), datetime.now(UTC) - size * _APART
    store = TaskStore(home)
    workers = {f"w{number}": Worker.from_data(f"w{number}", {"endpoint": endpoint}) for number in range(WORKERS)}
    write_workers(home, workers)
    for name, worker in workers.items():
        brief = new_brief(store, worker, TaskRequest("Review the retries. " * 10))
        task = Task(name, brief, "complete", time_text(start), 6, time_text(start))
        store.save_task(task)
        turn = Turn(1, "work", "A packet. " * 100, None, 0, None, open=False, reply=DONE, usage=Usage(7, 3, 10))
        store.save_turn(task, turn._replace(cost_usd=0.01))
        for event in ("task", "turn", "reply", "status"):
            store.add_to_log(task, event, "Some text.")
    copies = [
        {
            "id": f"task-{number}",
            "model": f"w{number % WORKERS}",
            "status": "error" if number % 7 == 0 else "complete",
            "at": time_text(start + number * _APART),
        }
        for number in range(WORKERS, size)
    ]
    with transaction(store.path) as connection:
        for statement in (_COPY_TASK, _COPY_TURN, _COPY_LOG):
            connection.executemany(statement, copies)
    return home


def _run_task(home: Home) -> None:
    outcome = start_task(home, "w0", TaskRequest("Go")).run()
    assert outcome.task.status == "complete", outcome.task.failure


QUESTIONS: dict[str, Callable[[Home], object]] = {
    "`worker list`": list_workers,
    "`worker tasks`, with the totals": list_tasks,
    "`worker tasks w3 --status failed --limit 5`": lambda home: list_tasks(home, ["w3"], ["failed"], limit=5),
    "`worker tasks --since 1d`": lambda home: list_tasks(home, since="1d"),
    "`worker tasks --before TASK`": lambda home: list_tasks(home, before="task-500"),
    "A task of one turn, from start to end": _run_task,
}
UNBOUNDED: dict[str, Callable[[Home], object]] = {
    "`worker tasks --since 30d`, which sums 8,640 tasks": lambda home: list_tasks(home, since="30d"),
}


def medians(question: Callable[[Home], object], homes: list[Home]) -> list[float]:
    """In milliseconds. The homes take turns, so that both meet the same load."""
    times: list[list[float]] = [[] for _ in homes]
    for _ in range(ROUNDS):
        for home, taken in zip(homes, times, strict=True):
            started = time.perf_counter()
            question(home)
            taken.append((time.perf_counter() - started) * 1000)
    return [statistics.median(taken) for taken in times]


def main() -> int:
    missed = False
    with tempfile.TemporaryDirectory() as scratch, StandIn() as gateway:
        os.environ.update(HOME=scratch, XDG_CACHE_HOME=f"{scratch}/cache", API_SERVER_KEY="key-of-the-benchmark")
        homes = [filled_home(Path(scratch, str(size)), size, gateway.url) for size in SIZES]
        print(f"| | {SIZES[0]:,} tasks | {SIZES[1]:,} tasks | Ratio |\n|---|---|---|---|")
        for name, question in (QUESTIONS | UNBOUNDED).items():
            small, large = medians(question, homes)
            print(f"| {name} | {small:.1f} ms | {large:.1f} ms | {large / small:.1f} |")
            missed |= name in QUESTIONS and large > MOST_RATIO * small
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
