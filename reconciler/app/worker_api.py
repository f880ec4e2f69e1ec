"""The Worker API's routes: HTTP around the same use cases that the command line calls."""

import asyncio
import json
from collections.abc import Callable
from typing import Annotated, Any

from fastapi import APIRouter, Depends, HTTPException, Path, Request
from fastapi.responses import Response
from starlette.concurrency import run_in_threadpool

from reconciler.app import worker_tasks, workers
from reconciler.app.worker_queue import QUEUEABLE_TASK, queueable_request
from reconciler.hermes.home import Home
from reconciler.workers import documents
from reconciler.workers.journal import in_background
from reconciler.workers.request import CANCEL, CONTINUE, JUDGE, checked

LARGEST_BODY = 1 << 20

router = APIRouter()


class JsonResponse(Response):
    """JSON that is escaped to ASCII, because a file's name may not be valid Unicode."""

    media_type = "application/json"

    def render(self, content: Any) -> bytes:
        return json.dumps(content).encode()


async def _home(request: Request) -> Home:
    home: Home = request.app.state.home
    return home


async def _body(request: Request) -> Any:
    """Parse the body, after the key has been checked.

    Its size is counted as it arrives, because Content-Length may be missing or false.
    """
    received = bytearray()
    async for chunk in request.stream():
        received += chunk
        if len(received) > LARGEST_BODY:
            raise HTTPException(413, f"the body is larger than {LARGEST_BODY:,} bytes")
    try:
        return json.loads(received or "{}")
    except (ValueError, RecursionError):
        raise HTTPException(400, "the body is not JSON") from None


HomeOf = Annotated[Home, Depends(_home)]
Body = Annotated[Any, Depends(_body)]
WorkerId = Annotated[str, Path(alias="id", description="The worker's id.")]


def _takes(schema: dict[str, Any]) -> dict[str, Any]:
    content = {"application/json": {"schema": schema}}
    return {"requestBody": {"required": bool(schema["required"]), "content": content}}


_ACCEPTED: dict[int | str, dict[str, Any]] = {202: {"description": "With `wait: false`: the task has begun."}}


@router.get("/workers")
def list_workers(home: HomeOf) -> JsonResponse:
    """Every worker, with its status."""
    return JsonResponse({"workers": [documents.listed_worker_data(w) for w in workers.list_workers(home)]})


@router.post("/workers", status_code=201, openapi_extra=_takes(workers.worker_schema()))
def create_worker(home: HomeOf, body: Body) -> JsonResponse:
    """Create a worker that Git does not declare. Needs `policy.ad_hoc_workers`."""
    return JsonResponse(documents.worker_data(workers.create_worker(home, body)), 201)


@router.get("/workers/{id}")
def show_worker(home: HomeOf, worker_id: WorkerId) -> JsonResponse:
    """A worker's definition."""
    return JsonResponse(documents.listed_worker_data(workers.show_worker(home, worker_id)))


@router.get("/workers/{id}/state")
def show_state(home: HomeOf, worker_id: WorkerId) -> JsonResponse:
    """A worker's conversation, its current task and its latest tasks."""
    return JsonResponse(documents.state_data(workers.show_worker(home, worker_id)))


@router.post("/workers/{id}/tasks", responses=_ACCEPTED, openapi_extra=_takes(QUEUEABLE_TASK))
async def submit_task(home: HomeOf, worker_id: WorkerId, body: Body) -> JsonResponse:
    """Give a worker a goal."""
    return await _run(body, lambda: worker_tasks.start_task(home, worker_id, *queueable_request(body)))


@router.get("/workers/{id}/tasks/{task_id}")
def show_task(home: HomeOf, worker_id: WorkerId, task_id: str) -> JsonResponse:
    """A task's status, turns, artifacts and usage."""
    return JsonResponse(documents.task_data(workers.show_task(home, worker_id, task_id)))


@router.post("/workers/{id}/continue", responses=_ACCEPTED, openapi_extra=_takes(CONTINUE))
async def continue_task(home: HomeOf, worker_id: WorkerId, body: Body) -> JsonResponse:
    """Resume a task that was interrupted or did not complete."""
    given = checked(body, CONTINUE)
    arguments = (home, worker_id, given.get("task_id"), given.get("message", ""))
    return await _run(given, lambda: worker_tasks.continue_task(*arguments))


@router.post("/workers/{id}/judge", responses=_ACCEPTED, openapi_extra=_takes(JUDGE))
async def judge_task(home: HomeOf, worker_id: WorkerId, body: Body) -> JsonResponse:
    """Give the verdict on a task that awaits judgment."""
    given = checked(body, JUDGE)
    arguments = (home, worker_id, given.get("task_id"), given["verdict"], given.get("feedback", ""))
    return await _run(given, lambda: worker_tasks.judge_task(*arguments))


@router.post("/workers/{id}/cancel", openapi_extra=_takes(CANCEL))
def cancel_task(home: HomeOf, worker_id: WorkerId, body: Body) -> JsonResponse:
    """Cancel a task that is running or paused."""
    task_id = checked(body, CANCEL).get("task_id")
    return JsonResponse(documents.task_data(worker_tasks.cancel_task(home, worker_id, task_id)))


@router.get("/tasks/{task_id}/log")
def show_log(home: HomeOf, task_id: str) -> JsonResponse:
    """All that happened in a task, in order."""
    return JsonResponse(documents.log_data(*workers.task_log(home, None, task_id)))


async def _run(body: Any, accept: Callable[[], worker_tasks.AcceptedTask]) -> JsonResponse:
    """Run a task on its own thread, so that it continues if the client disconnects and holds no thread of the pool."""

    def begin() -> tuple[Any, Any]:
        job = accept()
        return job, in_background(job.run)

    job, running = await run_in_threadpool(begin)
    if body.get("wait") is False:
        return JsonResponse(documents.task_data(await run_in_threadpool(job.outcome)), 202)
    return JsonResponse(documents.task_data(await asyncio.wrap_future(running)))
