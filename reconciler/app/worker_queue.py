"""A worker's queue. Each task in it has a process that holds its ticket, and runs it when its time comes.

A detached task passes through the queue too, so that nothing takes its worker while its process starts.
"""

import contextlib
import os
import subprocess
import sys
from contextlib import ExitStack
from typing import Any

from reconciler.app.worker_briefs import begin_after_waiting
from reconciler.hermes.api import Gateway
from reconciler.hermes.home import Home
from reconciler.model.errors import InputError, Place, ReconcilerError
from reconciler.workers import lanes
from reconciler.workers.claims import WorkerBusyError, claim_worker
from reconciler.workers.journal import CancelledError, Journal, in_background
from reconciler.workers.loop import drive, record_failure
from reconciler.workers.request import TASK, TaskRequest, checked
from reconciler.workers.roster import find_task
from reconciler.workers.settling import settle_later
from reconciler.workers.tickets import Ticket
from reconciler.workers.turns import hold_back

_RETRY_SECONDS = 0.25
_QUEUE = {"type": "boolean", "description": "If the worker is busy, wait in its queue."}
QUEUEABLE_TASK = {**TASK, "properties": {**TASK["properties"], "queue": _QUEUE}}


def queueable_request(data: Any, place: Place | None = None) -> tuple[TaskRequest, bool]:
    """The request, and whether it asks to be queued."""
    given = checked(data, QUEUEABLE_TASK, place)
    queue = given.pop("queue", False)
    return TaskRequest.from_data(given, place), queue


def run_queued(journal: Journal, ticket: Ticket) -> None:
    with ExitStack() as claim:
        try:
            gateway = _await_worker(journal, claim)
        except CancelledError:
            _cancel_waiting(journal)
            return
        except KeyboardInterrupt:
            journal.finish("interrupted")
            raise
        except ReconcilerError as error:
            journal.finish(record_failure(journal, error))
            return
        finally:
            ticket.discard()
        if gateway:
            drive(journal, gateway)


def hand_over(home: Home, task_id: str, ticket: Ticket) -> None:
    """Start a process, in a session of its own, that takes the ticket over and runs the task."""
    arguments = (str(home.root), task_id, str(ticket.path), str(ticket.descriptor))
    try:
        process = subprocess.Popen(
            (sys.executable, "-P", "-m", "reconciler.app.worker_detached", *arguments),
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            pass_fds=(ticket.descriptor,),
            start_new_session=True,
        )
    finally:
        os.close(ticket.descriptor)
    in_background(process.wait)  # or a caller that lives long would collect zombies


def _cancel_waiting(journal: Journal) -> None:
    """End a task that nothing drives. It may have left a turn running when it was interrupted."""
    abandon_turns(journal)
    journal.finish("cancelled")
    if journal.outcome().is_stopping:
        settle_later(journal.store.home, journal.task.id)


def abandon_turns(journal: Journal) -> None:
    for turn in (turn for turn in journal.outcome().turns if turn.open):
        hold_back(journal, turn)
        with contextlib.suppress(InputError):  # without the key, the next task has to stop the run
            lanes.stop(Gateway.of(journal.task.brief.worker), turn)


def _await_worker(journal: Journal, claim: ExitStack) -> Gateway | None:
    """Wait for the worker, and put its lock on `claim`. None if another task's audit ended this task meanwhile."""
    store, worker_id = journal.store, journal.task.brief.worker.id
    while True:
        journal.check_cancelled()
        journal.task = find_task(store, None, journal.task.id)
        if journal.task.status != "queued":
            return None
        if _is_next(journal):
            with contextlib.suppress(WorkerBusyError), claim_worker(store.home, worker_id) as held:
                if _is_next(journal):  # the task that just let go may have paused for a verdict
                    claim.enter_context(held.pop_all())
                    break
        journal.sleep(_RETRY_SECONDS)
    store.mark_interrupted(worker_id)
    store.dequeue(journal.task.id)
    journal.check_cancelled()
    if not journal.outcome().turns:
        begin_after_waiting(journal)
    return Gateway.of(journal.task.brief.worker)


def _is_next(journal: Journal) -> bool:
    store, worker_id = journal.store, journal.task.brief.worker.id
    return next(store.queue(worker_id), None) == journal.task.id and not store.awaiting_judgment(worker_id)
