"""Serving one approved server to an agent, on standard input and output, for as long as it stays approved."""

import signal
from collections.abc import Mapping
from typing import Any, Protocol

import anyio
from mcp.shared.jsonrpc_dispatcher import JSONRPCDispatcher

from reconciler.model.errors import RefusedError
from reconciler.model.server import Server, ServerPin
from reconciler.servers.failures import run
from reconciler.servers.offer import ToolOffer
from reconciler.servers.relay import Relay
from reconciler.servers.startup import Startup, values_here
from reconciler.servers.stdio import agent_streams

_POLL_SECONDS = 0.5


class Watch(Protocol):
    def refusal(self) -> str | None:
        """Why the server may no longer be served. It is asked several times a call, so it must be cheap."""

    def record(self, withheld: Mapping[str, str]) -> None:
        """Take all that is withheld now, by name and with the reason: at the start, and whenever that changes."""


def serve(server: Server, pin: ServerPin, watch: Watch, *, outlasts_failure: bool = False) -> None:
    """Returns when the agent closes stdin or signals us. Call it in the main thread.

    With `outlasts_failure`, a server that cannot start is served with no tools, so that the agent still starts.
    """
    approval = _Approval(watch)
    approval.require()
    try:
        run(lambda: _serve(Startup(server, values_here(server)), pin, watch, approval, outlasts_failure))
    finally:
        approval.raise_if_withdrawn()


class _Approval:
    """Once withdrawn, it stays so, whatever the watch says later."""

    def __init__(self, watch: Watch) -> None:
        self._watch = watch
        self._reason: str | None = None

    def refusal(self) -> str | None:
        if self._reason is None:
            self._reason = self._watch.refusal()
        return self._reason

    def require(self) -> None:
        self.refusal()
        self.raise_if_withdrawn()

    def raise_if_withdrawn(self) -> None:
        if self._reason is not None:
            raise RefusedError("revoked", self._reason)


async def _serve(startup: Startup, pin: ServerPin, watch: Watch, approval: _Approval, outlasts_failure: bool) -> None:
    # Signals are caught until the server has been stopped: an agent may send several.
    with (
        anyio.open_signal_receiver(signal.SIGTERM, signal.SIGINT, signal.SIGHUP) as signals,
        agent_streams() as streams,
    ):
        agent: JSONRPCDispatcher[Any] = JSONRPCDispatcher(*streams, raise_handler_exceptions=True)
        relay = Relay(startup, pin, ToolOffer(startup, pin, watch.record), agent, approval.refusal)
        async with anyio.create_task_group() as tasks:

            async def end_at_signal() -> None:
                await anext(signals)
                tasks.cancel_scope.cancel()

            tasks.start_soon(end_at_signal)
            tasks.start_soon(_poll, approval)
            tasks.start_soon(relay.run, outlasts_failure)
            await agent.run(relay.answer_agent, relay.hear_agent)
            tasks.cancel_scope.cancel()


async def _poll(approval: _Approval) -> None:
    while True:
        await anyio.sleep(_POLL_SECONDS)
        approval.require()
