"""A task's log as server-sent events."""

import asyncio
import json
import time
from collections.abc import AsyncIterator

from starlette.concurrency import run_in_threadpool

from reconciler.app.worker_waiting import GLANCE_SECONDS, is_under_way, progress_of
from reconciler.hermes.home import Home
from reconciler.workers.documents import task_data

_KEEP_ALIVE_SECONDS = 15  # a proxy closes a connection that stays silent


async def task_events(home: Home, task_id: str, seen: int) -> AsyncIterator[str]:
    last_comment = time.monotonic()
    while True:
        outcome, entries = await run_in_threadpool(progress_of, home, task_id, seen)
        for entry in entries:
            seen += 1
            yield f"id: {seen}\nevent: log\ndata: {json.dumps(entry._asdict())}\n\n"
        if not is_under_way(outcome):
            yield f"event: end\ndata: {json.dumps(task_data(outcome))}\n\n"
            return
        if time.monotonic() - last_comment > _KEEP_ALIVE_SECONDS:
            last_comment = time.monotonic()
            yield ":\n\n"
        await asyncio.sleep(GLANCE_SECONDS)
