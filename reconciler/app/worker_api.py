"""The Worker API's routes: HTTP around the same use cases that the command line calls."""

import asyncio
import json
from collections.abc import Callable
from concurrent.futures import Future
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Header, HTTPException, Path, Query, Request
from fastapi.responses import Response, StreamingResponse
from starlette.concurrency import run_in_threadpool

from reconciler.app import worker_history, worker_tasks, workers
from reconciler.app.worker_events import task_events
from reconciler.app.worker_idempotency import Attempt, once
from reconciler.app.worker_queue import QUEUEABLE_TASK, queueable_request
from reconciler.app.worker_responses import answer
from reconciler.app.worker_waiting import GLANCE_SECONDS, current_outcome
from reconciler.hermes.home import Home
from reconciler.workers import documents
from reconciler.workers.journal import in_background
from reconciler.workers.listing import LARGEST_PAGE, USUAL_PAGE
from reconciler.workers.request import CANCEL, CONTINUE, JUDGE, checked
from reconciler.workers.task import ACTIVE, TaskOutcome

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
Key = Annotated[str | None, Header(alias="Idempotency-Key", description="A repeated request takes effect once.")]


def _takes(schema: dict[str, Any]) -> dict[str, Any]:
    content = {"application/json": {"schema": schema}}
    return {"requestBody": {"required": bool(schema["required"]), "content": content}}


def _gives(name: str, description: str) -> dict[int | str, dict[str, Any]]:
    return {200: answer(name, description)}


_RUNS = {
    **_gives("Task", "The task has ended or paused, with any status."),
    202: answer("Task", "With `wait: false`: the task has begun, or is queued."),
}
_EVENTS: dict[int | str, dict[str, Any]] = {
    200: {
        "description": "A `log` event for each entry of the log, numbered from 1, and then `end` with the task.",
        "content": {"text/event-stream": {"schema": {"type": "string"}}},
    }
}


@router.get("/workers", responses=_gives("Workers", "The workers."))
def list_workers(home: HomeOf) -> JsonResponse:
    """Every worker, with its status."""
    return JsonResponse({"workers": [documents.listed_worker_data(w) for w in workers.list_workers(home)]})


@router.post(
    "/workers",
    status_code=201,
    responses={201: answer("Definition", "The new worker.")},
    openapi_extra=_takes(workers.worker_schema()),
)
def create_worker(home: HomeOf, body: Body, key: Key = None) -> JsonResponse:
    """Create a worker that Git does not declare. Needs `policy.ad_hoc_workers`."""
    worker_id = once(home, Attempt(key, "create", None, body), lambda: workers.create_worker(home, body).worker.id)
    return JsonResponse(documents.worker_data(workers.show_worker(home, worker_id).member), 201)


@router.get("/workers/{id}", responses=_gives("Worker", "The worker."))
def show_worker(home: HomeOf, worker_id: WorkerId) -> JsonResponse:
    """A worker's definition."""
    return JsonResponse(documents.listed_worker_data(workers.show_worker(home, worker_id)))


@router.patch(
    "/workers/{id}",
    responses=_gives("Definition", "The changed worker."),
    openapi_extra=_takes(workers.change_schema()),
)
def change_worker(home: HomeOf, worker_id: WorkerId, body: Body) -> JsonResponse:
    """Set fields of an ad hoc worker. A null restores the default. Needs `policy.ad_hoc_workers`."""
    return JsonResponse(documents.worker_data(workers.change_worker(home, worker_id, body)))


@router.delete("/workers/{id}", status_code=204, response_description="The worker is deleted.")
def delete_worker(home: HomeOf, worker_id: WorkerId) -> Response:
    """Delete an ad hoc worker. Its tasks are kept."""
    workers.delete_worker(home, worker_id)
    return Response(status_code=204)


@router.get("/workers/{id}/state", responses=_gives("WorkerState", "The worker and its tasks."))
def show_state(home: HomeOf, worker_id: WorkerId) -> JsonResponse:
    """A worker's conversation, its current task and its latest tasks."""
    return JsonResponse(documents.state_data(workers.show_worker(home, worker_id)))


@router.post("/workers/{id}/tasks", responses=_RUNS, openapi_extra=_takes(QUEUEABLE_TASK))
async def submit_task(home: HomeOf, worker_id: WorkerId, body: Body, key: Key = None) -> JsonResponse:
    """Give a worker a goal."""
    request, queue = queueable_request(body)
    attempt = Attempt(key, "start", worker_id, body)
    return await _run(home, attempt, lambda: worker_tasks.start_task(home, worker_id, request, queue))


@router.get("/workers/{id}/tasks/{task_id}", responses=_gives("Task", "The task."))
def show_task(home: HomeOf, worker_id: WorkerId, task_id: str) -> JsonResponse:
    """A task's status, turns, artifacts and usage."""
    return JsonResponse(documents.task_data(workers.show_task(home, worker_id, task_id)))


@router.post("/workers/{id}/continue", responses=_RUNS, openapi_extra=_takes(CONTINUE))
async def continue_task(home: HomeOf, worker_id: WorkerId, body: Body, key: Key = None) -> JsonResponse:
    """Resume a task that was interrupted or did not complete."""
    given = checked(body, CONTINUE)
    arguments = (home, worker_id, given.get("task_id"), given.get("message", ""))
    return await _run(home, Attempt(key, "continue", worker_id, body), lambda: worker_tasks.continue_task(*arguments))


@router.post("/workers/{id}/judge", responses=_RUNS, openapi_extra=_takes(JUDGE))
async def judge_task(home: HomeOf, worker_id: WorkerId, body: Body, key: Key = None) -> JsonResponse:
    """Give the verdict on a task that awaits judgment."""
    given = checked(body, JUDGE)
    arguments = (home, worker_id, given.get("task_id"), given["verdict"], given.get("feedback", ""))
    return await _run(home, Attempt(key, "judge", worker_id, body), lambda: worker_tasks.judge_task(*arguments))


@router.post("/workers/{id}/cancel", responses=_gives("Task", "The task."), openapi_extra=_takes(CANCEL))
def cancel_task(home: HomeOf, worker_id: WorkerId, body: Body, key: Key = None) -> JsonResponse:
    """Cancel a task that is queued, running or paused."""
    named = checked(body, CANCEL).get("task_id")
    attempt = Attempt(key, "cancel", worker_id, body)
    task_id = once(home, attempt, lambda: worker_tasks.cancel_task(home, worker_id, named).task.id)
    return JsonResponse(documents.task_data(current_outcome(home, task_id)))


@router.get("/tasks", responses=_gives("TaskPage", "One page of tasks, and the totals of all pages."))
def list_tasks(
    home: HomeOf,
    worker: Annotated[list[str] | None, Query(description="Only these workers' tasks.")] = None,
    status: Annotated[list[str] | None, Query(description="Statuses, or `failed`.")] = None,
    since: Annotated[str | None, Query(description="Given since then: an age such as 12h, or an ISO time.")] = None,
    until: Annotated[str | None, Query(description="Given before then.")] = None,
    limit: Annotated[int, Query(ge=1, le=LARGEST_PAGE)] = USUAL_PAGE,
    before: Annotated[str | None, Query(description="The `next_before` of the previous page.")] = None,
) -> JsonResponse:
    """Tasks, the latest first, with each worker's totals."""
    page = worker_history.list_tasks(home, worker or (), status or (), since, until, limit, before)
    return JsonResponse(documents.page_data(page))


@router.get("/tasks/{task_id}/log", responses=_gives("TaskLog", "The log."))
def show_log(home: HomeOf, task_id: str) -> JsonResponse:
    """All that happened in a task, in order."""
    return JsonResponse(documents.log_data(*workers.task_log(home, None, task_id)))


@router.get("/tasks/{task_id}/events", responses=_EVENTS, response_class=StreamingResponse)
def follow_task(
    home: HomeOf,
    task_id: str,
    seen: Annotated[int, Header(alias="Last-Event-ID", ge=0, le=1 << 31, description="Go on after this event.")] = 0,
) -> StreamingResponse:
    """A task's log as server-sent events, until the task ends or pauses."""
    current_outcome(home, task_id)  # an unknown task is an error now, while a status can still be sent
    headers = {"Cache-Control": "no-store"}
    return StreamingResponse(task_events(home, task_id, seen), media_type="text/event-stream", headers=headers)


async def _run(home: Home, attempt: Attempt, accept: Callable[[], worker_tasks.AcceptedTask]) -> JsonResponse:
    """Run a task on its own thread, so that it continues if the client disconnects and holds no thread of the pool."""
    running: list[Future[TaskOutcome]] = []  # stays empty when the request is a repetition

    def begin() -> str:
        job = accept()
        running.append(in_background(job.run))
        return job.task_id

    task_id = await run_in_threadpool(once, home, attempt, begin)
    if attempt.body.get("wait") is False:
        return JsonResponse(documents.task_data(await run_in_threadpool(current_outcome, home, task_id)), 202)
    if running:
        return JsonResponse(documents.task_data(await asyncio.wrap_future(running[0])))
    while (outcome := await run_in_threadpool(current_outcome, home, task_id)).task.status in ACTIVE:
        await asyncio.sleep(GLANCE_SECONDS)
    return JsonResponse(documents.task_data(outcome))
