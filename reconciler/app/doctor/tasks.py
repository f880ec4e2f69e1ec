"""Checks of the workers' gateways and tasks."""

from collections.abc import Iterator
from contextlib import closing
from datetime import UTC, datetime, timedelta
from typing import TYPE_CHECKING

from reconciler.app.doctor.checks import Result, ok, warning
from reconciler.hermes.home import Home
from reconciler.model.errors import InputError, ReconcilerError
from reconciler.model.text import count, some
from reconciler.model.worker import Worker

if TYPE_CHECKING:
    from reconciler.workers.listing import TaskTotal


def gateways(home: Home) -> Iterator[Result]:
    """A gateway is asked if its worker has a key here, or has had a task."""
    from reconciler.app.worker_health import gateways_up
    from reconciler.workers.roster import members
    from reconciler.workers.store import TaskStore

    store = TaskStore(home)
    used = store.worker_ids()
    present = [worker for worker, source in members(store).values() if source != "removed"]
    asked = [worker for worker in present if worker.id in used or _has_key(worker)]
    for endpoint, is_up in gateways_up(worker.endpoint for worker in asked).items():
        served = [worker for worker in asked if worker.endpoint == endpoint]
        whose = f"the gateway of {some([worker.id for worker in served], 3)}"
        if not is_up:
            remedy = "Start it with `hermes gateway run` and API_SERVER_ENABLED=true, or correct `endpoint`."
            yield warning(f"{whose} does not answer", remedy)
            continue
        with_key = {worker.api_key_env: worker for worker in served if _has_key(worker)}
        refusals = [refusal for worker in with_key.values() if (refusal := _refusal(worker))]
        yield from refusals or [ok(f"{whose} is up")]


def tasks(home: Home) -> Iterator[Result]:
    from reconciler.app.worker_history import FAILED
    from reconciler.workers.listing import TaskFilter, task_totals
    from reconciler.workers.store import TaskStore, time_text

    store = TaskStore(home)
    totals = task_totals(store, TaskFilter())
    if not totals:
        return
    found = []
    if waiting := _workers(totals, "awaiting_judgment"):
        found.append(warning(f"a task of {some(waiting)} awaits judgment", "Answer with `reconcile worker judge`."))
    if stopped := sorted({*_workers(totals, "interrupted"), *store.workers_with_dead_tasks()}):
        remedy = "`reconcile worker tasks --status interrupted` lists them. Continue or cancel each."
        found.append(warning(f"a task of {some(stopped)} was interrupted", remedy))
    yesterday = time_text(datetime.now(UTC) - timedelta(days=1))
    if failed := sum(total.tasks for total in task_totals(store, TaskFilter(statuses=FAILED, since=yesterday))):
        remedy = "`reconcile worker tasks --status failed --since 1d` lists them."
        found.append(warning(f"{count(failed, 'task')} of the last day failed", remedy))
    yield from found or [ok(f"{count(sum(total.tasks for total in totals), 'task')} stored, and none needs attention")]


def _workers(totals: "tuple[TaskTotal, ...]", status: str) -> list[str]:
    return [total.worker_id for total in totals if total.status == status]


def _has_key(worker: Worker) -> bool:
    from reconciler.hermes.api import Gateway

    try:
        Gateway.of(worker).client.close()
    except InputError:
        return False
    return True


def _refusal(worker: Worker) -> Result | None:
    from reconciler.hermes.api import Gateway

    gateway = Gateway.of(worker)
    try:
        with closing(gateway.client):
            gateway.process()
    except ReconcilerError as error:
        return warning(f"{worker.id}: {error}", error.faults[0].remedy)
    return None
