"""What `serve` does as it starts: it resumes the tasks whose process died."""

import time
from contextlib import closing, suppress
from functools import partial

from reconciler.app.worker_briefs import runnable
from reconciler.app.worker_queue import run_queued
from reconciler.app.workers import open_store
from reconciler.hermes.api import Gateway
from reconciler.hermes.api_replies import UnreachableError
from reconciler.hermes.home import Home
from reconciler.model.errors import ReconcilerError
from reconciler.workers.journal import CancelledError, Journal, in_background
from reconciler.workers.settling import settle_later
from reconciler.workers.tickets import Ticket

_RETRY_SECONDS = 1


def resume_orphans(home: Home) -> None:
    """Queue each in its earlier order, and run it on a thread. One that cannot run here stays interrupted."""
    store = open_store(home)
    for task in store.tasks_with_open_turns():
        if store.outcome(task).is_stopping:  # the process that waited for its turn may have died too
            settle_later(home, task.id)
    for task in store.orphans():
        try:
            runnable(store, task.brief.worker.id)
            gateway = Gateway.of(task.brief.worker)
        except ReconcilerError as error:
            store.add_to_log(task, "warning", f"the server did not resume it: {error}")
            continue
        ticket = Ticket.take(home)
        if store.enqueue_orphan(task, ticket):
            store.add_to_log(task, "continued", "by the server, as it started")
            in_background(partial(_resume, Journal(store, task._replace(status="queued")), gateway, ticket))
        else:
            gateway.client.close()
            ticket.discard()


def _resume(journal: Journal, gateway: Gateway, ticket: Ticket) -> None:
    # The task meets a cancellation or an error again as it runs, and records it then.
    with closing(gateway.client), suppress(CancelledError, ReconcilerError):
        _await_gateway(journal, gateway)
    run_queued(journal, ticket)


def _await_gateway(journal: Journal, gateway: Gateway) -> None:
    """After a reboot, the server may be up before the gateway is."""
    deadline = time.monotonic() + journal.task.brief.timeout
    while time.monotonic() < deadline:
        with suppress(UnreachableError):
            gateway.process()
            return
        journal.sleep(_RETRY_SECONDS)
