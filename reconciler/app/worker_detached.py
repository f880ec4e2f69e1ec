"""The process of a detached task. `worker_queue.hand_over` starts it."""

import sys
from pathlib import Path

from reconciler.app.worker_queue import run_queued
from reconciler.hermes.home import Home
from reconciler.workers.journal import Journal
from reconciler.workers.roster import find_task
from reconciler.workers.store import TaskStore
from reconciler.workers.tickets import Ticket


def main(home: str, task_id: str, ticket: str, descriptor: str) -> None:
    store = TaskStore(Home(Path(home)))
    run_queued(Journal(store, find_task(store, None, task_id)), Ticket(Path(ticket), int(descriptor)))


if __name__ == "__main__":
    main(*sys.argv[1:])
