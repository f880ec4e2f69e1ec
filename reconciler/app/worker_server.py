"""Builds the Worker API's application: authentication, error responses and the OpenAPI description."""

import asyncio
import hmac
import time
from dataclasses import dataclass, field
from typing import Annotated, Any

from fastapi import Depends, FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from reconciler import __version__
from reconciler.app.worker_api import JsonResponse, router
from reconciler.app.worker_health import workers_health
from reconciler.app.worker_responses import SCHEMAS, answer
from reconciler.app.workers import PolicyError
from reconciler.hermes.home import Home
from reconciler.model.errors import Fault, InputError, ReconcilerError, RefusedError
from reconciler.workers.claims import WorkerBusyError
from reconciler.workers.roster import UnknownError
from reconciler.workers.task import ACTIVE, PAUSED

_HEALTH_SECONDS = 2
_STATUSES = ((UnknownError, 404), (InputError, 422), (PolicyError, 403), (RefusedError, 409), (WorkerBusyError, 409))
_RESPONSES: dict[int | str, dict[str, Any]] = {
    400: answer("Errors", "The body is not JSON."),
    401: answer("Errors", "The bearer key is missing or wrong."),
    403: answer("Errors", "It needs `policy.ad_hoc_workers`."),
    404: answer("Errors", "No such worker or task."),
    409: answer("Errors", "The worker is busy, or the task's status does not allow it."),
    413: answer("Errors", "The body is too large."),
    422: answer("Errors", "The input is wrong, or would widen the worker's rights."),
    503: answer("Errors", "The disk or the database failed."),
}
_Bearer = Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))]


def build_app(home: Home, key: str) -> FastAPI:
    async def require_key(given: _Bearer) -> None:
        if not given or not hmac.compare_digest(given.credentials.encode("latin-1"), key.encode()):
            raise HTTPException(401, "send WORKER_API_KEY as a bearer token", {"WWW-Authenticate": "Bearer"})

    # There is no /docs page: it would load scripts from the internet into a page where the user types the key.
    app = FastAPI(title="Worker API", version=__version__, docs_url=None, redoc_url=None)
    app.state.home = home
    app.state.health = _RecentHealth(home)
    app.add_api_route("/health", health, responses={200: answer("Health", "The server is up.")})
    app.include_router(router, dependencies=[Depends(require_key)], responses=_RESPONSES)
    for kind in (ReconcilerError, HTTPException, OSError, ClientDisconnect, RequestValidationError):
        app.add_exception_handler(kind, _error_response)
    app.openapi()["components"]["schemas"] = SCHEMAS  # FastAPI keeps the document that it has made
    return app


@dataclass
class _RecentHealth:
    """Anyone may ask, so an answer is reused for a moment, and has only counts: no name, address or goal."""

    home: Home
    _counts: dict[str, Any] = field(default_factory=dict)
    _expires: float = 0
    _lock: asyncio.Lock = field(default_factory=asyncio.Lock)

    async def counts(self) -> dict[str, Any]:
        async with self._lock:
            if time.monotonic() >= self._expires:
                self._counts = await run_in_threadpool(self._count)
                self._expires = time.monotonic() + _HEALTH_SECONDS
            return self._counts

    def _count(self) -> dict[str, Any]:
        try:
            found = workers_health(self.home)
        except (ReconcilerError, OSError):
            return {"gateways": None, "tasks": None}
        endpoints = {state.member.worker.id: state.member.worker.endpoint for state in found.workers}
        answers = list({endpoints[worker_id]: is_up for worker_id, is_up in found.gateways}.values())
        tasks = dict.fromkeys(ACTIVE + PAUSED, 0)
        for status in tasks:
            tasks[status] = sum(total.tasks for total in found.totals if total.status == status)
        return {"gateways": {"up": answers.count(True), "down": answers.count(False)}, "tasks": tasks}


async def _counts(request: Request) -> dict[str, Any]:
    recent: _RecentHealth = request.app.state.health
    return await recent.counts()


async def health(counts: Annotated[dict[str, Any] | None, Depends(_counts)] = None) -> JsonResponse:
    """Whether the server is up, with counts of gateways and of unfinished tasks. It needs no key."""
    return JsonResponse({"status": "ok", "version": __version__, **(counts or {})})


async def _error_response(_request: Request, error: Exception) -> JsonResponse:
    faults: tuple[Fault, ...] = (Fault("disk", str(error)),)
    status, headers = 503, None
    if isinstance(error, HTTPException):
        faults, status, headers = (Fault("http", error.detail),), error.status_code, error.headers
    elif isinstance(error, RequestValidationError):
        remedy = "/openapi.json describes the parameters."
        faults = tuple(Fault("schema", f"{each['loc'][-1]}: {each['msg']}", remedy) for each in error.errors())
        status = 422
    elif isinstance(error, ReconcilerError):
        faults = error.faults
        status = next((status for kind, status in _STATUSES if isinstance(error, kind)), status)
    errors = [{"code": fault.code, "message": str(fault), "remedy": fault.remedy} for fault in faults]
    return JsonResponse({"errors": errors}, status, headers)
