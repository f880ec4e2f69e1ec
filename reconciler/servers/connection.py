"""Starting or reaching a server, whatever its transport, and saying why that failed."""

import logging
import math
from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from typing import Any

import anyio
from anyio.abc import TaskStatus
from mcp import ConnectionClosedError, types
from mcp.shared.jsonrpc_dispatcher import JSONRPCDispatcher

from reconciler.servers import limits
from reconciler.servers.failures import explained
from reconciler.servers.lines import TransportStreams
from reconciler.servers.process import process_streams
from reconciler.servers.remote import remote_streams
from reconciler.servers.startup import Startup
from reconciler.servers.stderr import Stderr
from reconciler.servers.upstream import Answer, Params, Upstream, refuse

Hear = Callable[[str, Params], None]
"""Takes a server's notification, before any message that came after it is handled."""


@asynccontextmanager
async def connect(
    startup: Startup, answer: Answer = refuse, hear: Hear | None = None, *, echo: bool = False
) -> AsyncIterator[Upstream]:
    """The block is cancelled if the server goes. `echo` passes on its stderr."""
    logging.getLogger("mcp").setLevel(logging.CRITICAL + 1)  # its log quotes URLs and servers as they are
    stderr = Stderr(startup, echo=echo)
    greeted = False
    try:
        transport = await _transport(startup, stderr)
        with anyio.move_on_after(limits.SECONDS) as starting:
            async with transport as streams, anyio.create_task_group() as tasks:
                peer: JSONRPCDispatcher[Any] = JSONRPCDispatcher(*streams)
                await tasks.start(_receive, peer, answer, hear)
                upstream = Upstream(peer, answer, sampling=startup.server.sampling)
                await upstream.greet()
                starting.deadline, greeted = math.inf, True
                yield upstream
                tasks.cancel_scope.cancel()
        if starting.cancel_called:
            raise TimeoutError
    except Exception as error:
        if failure := explained(error, startup, stderr, greeted=greeted):
            raise failure from None
        raise


async def _transport(startup: Startup, stderr: Stderr) -> AbstractAsyncContextManager[TransportStreams]:
    if startup.server.url is not None:
        return remote_streams(startup)
    if startup.server.image is None:
        return process_streams(startup, stderr)
    from reconciler.servers.container import container_streams, pull  # docker would slow every other start

    await pull(startup)
    return container_streams(startup, stderr)


async def _receive(
    peer: JSONRPCDispatcher[Any], answer: Answer, hear: Hear | None, *, task_status: TaskStatus[None]
) -> None:
    async def on_request(_: object, method: str, params: Params | None) -> dict[str, Any]:
        return {} if method == "ping" else await answer(method, params or {})

    def intercept(method: str, params: Params | None) -> bool:
        if hear:
            hear(method, params or {})
        return True

    async def on_notify(*_: object) -> None:
        """`intercept` has taken them all."""

    await peer.run(on_request, on_notify, intercept, task_status=task_status)
    raise ConnectionClosedError(types.CONNECTION_CLOSED, "Connection closed")
