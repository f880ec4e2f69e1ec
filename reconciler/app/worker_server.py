"""Builds the Worker API's application: authentication, error responses and the OpenAPI description."""

import hmac
from typing import Annotated, Any

from fastapi import Depends, FastAPI, Request
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from reconciler import __version__
from reconciler.app.worker_api import JsonResponse, router
from reconciler.app.workers import PolicyError
from reconciler.hermes.home import Home
from reconciler.model.errors import Fault, InputError, ReconcilerError, RefusedError
from reconciler.workers.claims import WorkerBusyError
from reconciler.workers.roster import UnknownError

_STATUSES = ((UnknownError, 404), (InputError, 422), (PolicyError, 403), (RefusedError, 409), (WorkerBusyError, 409))
_RESPONSES: dict[int | str, dict[str, Any]] = {
    400: {"description": "The body is not JSON."},
    401: {"description": "The bearer key is missing or wrong."},
    403: {"description": "It needs `policy.ad_hoc_workers`."},
    404: {"description": "No such worker or task."},
    409: {"description": "The worker is busy, or the task's status does not allow it."},
    413: {"description": "The body is too large."},
    422: {"description": "The input is wrong, or would widen the worker's rights."},
    503: {"description": "The disk or the database failed."},
}
_Bearer = Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))]


def build_app(home: Home, key: str) -> FastAPI:
    async def require_key(given: _Bearer) -> None:
        if not given or not hmac.compare_digest(given.credentials.encode("latin-1"), key.encode()):
            raise HTTPException(401, "send WORKER_API_KEY as a bearer token", {"WWW-Authenticate": "Bearer"})

    # There is no /docs page: it would load scripts from the internet into a page where the user types the key.
    app = FastAPI(title="Worker API", version=__version__, docs_url=None, redoc_url=None)
    app.state.home = home
    app.add_api_route("/health", health)
    app.include_router(router, dependencies=[Depends(require_key)], responses=_RESPONSES)
    for kind in (ReconcilerError, HTTPException, OSError, ClientDisconnect):
        app.add_exception_handler(kind, _error_response)
    return app


async def health() -> JsonResponse:
    """Whether the server is up. It needs no key."""
    return JsonResponse({"status": "ok", "version": __version__})


async def _error_response(_request: Request, error: Exception) -> JsonResponse:
    faults: tuple[Fault, ...] = (Fault("disk", str(error)),)
    status, headers = 503, None
    if isinstance(error, HTTPException):
        faults, status, headers = (Fault("http", error.detail),), error.status_code, error.headers
    elif isinstance(error, ReconcilerError):
        faults = error.faults
        status = next((status for kind, status in _STATUSES if isinstance(error, kind)), status)
    errors = [{"code": fault.code, "message": str(fault), "remedy": fault.remedy} for fault in faults]
    return JsonResponse({"errors": errors}, status, headers)
