"""Audits a turn that was left running as soon as it ends, in a process of its own.

If this process is lost, or finds the worker or its workspace in use, the next task there does the audit.
"""

import subprocess
import sys
import threading
from contextlib import ExitStack, closing, suppress
from pathlib import Path

from reconciler.hermes.api import Gateway
from reconciler.hermes.api_replies import GatewayError
from reconciler.hermes.home import Home
from reconciler.model.errors import ReconcilerError
from reconciler.workers.baseline import drop_copies_for_diffs
from reconciler.workers.claims import claim_workspace, settling
from reconciler.workers.journal import CancelledError, Journal
from reconciler.workers.lanes import await_ending
from reconciler.workers.store import TaskStore
from reconciler.workers.turns import audit_open_turn

_CLAIM_SECONDS = 2  # the process that ran the task is just letting go


def settle_later(home: Home, task_id: str) -> None:
    # -P keeps the current directory off the module path, because a worker may have written to it.
    command = [sys.executable, "-P", "-m", __name__, str(home.root), task_id]
    quiet = subprocess.DEVNULL
    with suppress(OSError):
        process = subprocess.Popen(command, stdin=quiet, stdout=quiet, stderr=quiet, cwd="/", start_new_session=True)
        threading.Thread(target=process.wait, daemon=True).start()  # or a server would collect zombies


def settle(store: TaskStore, task_id: str) -> None:
    if (journal := _if_stopping(store, task_id)) is None:
        return
    brief = journal.task.brief
    gateway = Gateway.of(brief.worker)
    with closing(gateway.client), suppress(GatewayError):  # then the turn is over too
        await_ending(journal, gateway, journal.outcome().turns[-1])
    with settling(store.home, brief.worker.id, _CLAIM_SECONDS):
        watched = brief.scope.watched
        claim = claim_workspace(watched, only_reads=brief.only_reads) if watched else ExitStack()
        if claim is None:
            return
        with claim:
            if journal := _if_stopping(store, task_id):
                audit_open_turn(journal)
                drop_copies_for_diffs(store.home, brief)


def _if_stopping(store: TaskStore, task_id: str) -> Journal | None:
    task = store.task(task_id)
    return Journal(store, task) if task and store.outcome(task).is_stopping else None


if __name__ == "__main__":
    with suppress(ReconcilerError, CancelledError):
        settle(TaskStore(Home(Path(sys.argv[1]))), sys.argv[2])
