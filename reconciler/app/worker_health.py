"""How the gateways and the tasks are doing, for `doctor`, the metrics and `/health`."""

from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import httpx

from reconciler.app.workers import open_store
from reconciler.hermes.home import Home
from reconciler.http_proxy import proxy_for
from reconciler.workers.listing import TaskFilter, TaskTotal, task_totals
from reconciler.workers.roster import WorkerState, members, state_of

_SECONDS = 3


class WorkersHealth(NamedTuple):
    workers: tuple[WorkerState, ...] = ()
    totals: tuple[TaskTotal, ...] = ()
    gateways: tuple[tuple[str, bool], ...] = ()  # each worker that has had a task, and whether its gateway is up


def workers_health(home: Home) -> WorkersHealth:
    """A gateway is asked only once it has been given a task: many hosts declare a worker and never start one."""
    store = open_store(home)
    states = tuple(state_of(store, found) for found in members(store).values())
    in_use = [state.member.worker for state in states if state.tasks and state.member.source != "removed"]
    answers = gateways_up(worker.endpoint for worker in in_use)
    gateways = tuple((worker.id, answers[worker.endpoint]) for worker in in_use)
    return WorkersHealth(states, task_totals(store, TaskFilter()), gateways)


def gateways_up(endpoints: Iterable[str]) -> dict[str, bool]:
    distinct = sorted(set(endpoints))
    with ThreadPoolExecutor(16) as pool:
        return dict(zip(distinct, pool.map(_is_up, distinct), strict=True))


def _is_up(endpoint: str) -> bool:
    """Hermes answers `/health` without a key, which a scheduled job does not have. A proxy may want one."""
    try:
        url = httpx.URL(endpoint.rstrip("/").removesuffix("/v1") + "/health")
        transport = httpx.HTTPTransport(proxy=proxy_for(url.scheme, url.host, url.port), verify=url.scheme == "https")
        with httpx.Client(transport=transport, timeout=_SECONDS) as client, client.stream("GET", url) as response:
            return not response.is_server_error
    except (httpx.HTTPError, httpx.InvalidURL, ImportError, OSError, ValueError):
        return False
