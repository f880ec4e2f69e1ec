"""Passing messages between an agent and a server, and stopping those that were not approved."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

import anyio
from mcp import MCPError, SessionNotFoundError, types
from mcp.shared.dispatcher import DispatchContext, Outbound
from mcp.shared.jsonrpc_dispatcher import progress_token_from_params
from mcp.types.version import HANDSHAKE_PROTOCOL_VERSIONS, LATEST_HANDSHAKE_VERSION

from reconciler import __version__
from reconciler.model.errors import ReconcilerError
from reconciler.model.server import Definition, ServerPin
from reconciler.servers import features
from reconciler.servers.connection import connect
from reconciler.servers.failures import GONE
from reconciler.servers.offer import UNCHECKED, ToolOffer
from reconciler.servers.startup import Startup
from reconciler.servers.upstream import Params, Upstream, refuse

_TOOLS_CHANGED = "notifications/tools/list_changed"
_LISTENING = "notifications/subscriptions/acknowledged"  # a change before this one went unannounced
_LISTEN_AGAIN_SECONDS = 1
_WAITING_NOTIFICATIONS = 256


class Relay:
    _upstream: Upstream  # once `_connected` is set, unless `_is_down`

    def __init__(
        self, startup: Startup, pin: ServerPin, offer: ToolOffer, agent: Outbound, refusal: Callable[[], str | None]
    ) -> None:
        self._startup = startup
        self._server = startup.server
        self._pin = pin
        self._offer = offer
        self._agent = agent
        self._refusal = refusal
        self._connected = anyio.Event()
        self._is_down = False
        self._agent_ready = False
        self._agent_samples = False
        self._post, self._posted = anyio.create_memory_object_stream[tuple[str, Params]](_WAITING_NOTIFICATIONS)

    async def run(self, outlasts_failure: bool) -> None:
        """Keep the server until this is cancelled. Raises when it goes."""
        try:
            self._startup.require_values()
            await self._keep_server()
        except ReconcilerError as error:
            if self._connected.is_set():
                raise
            self._offer.give_up(error)
            if not outlasts_failure:
                raise
            self._is_down = True
            self._connected.set()

    async def _keep_server(self) -> None:
        with self._post, self._posted:
            async with (
                connect(self._startup, self._answer_server, self._hear_server, echo=True) as self._upstream,
                anyio.create_task_group() as tasks,
            ):
                self._connected.set()
                tasks.start_soon(self._offer.follow, self._upstream, lambda: self._tell(_TOOLS_CHANGED))
                if self._upstream.stateless:
                    tasks.start_soon(self._listen)
                async for method, params in self._posted:
                    await self._tell(method, params)

    async def answer_agent(self, call: DispatchContext[Any], method: str, params: Params | None) -> dict[str, Any]:
        self._check()
        try:
            result = await self._route(call, method, params or {})
        except MCPError as error:
            if isinstance(error, SessionNotFoundError):
                self._offer.doubt()  # that listing fails too, and ends the proxy
            self._check()
            raise
        self._check()
        return result

    async def hear_agent(self, _: object, method: str, params: Params | None) -> None:
        """Nothing is forwarded. The SDK turns a cancellation into one of our own request."""
        self._agent_ready |= method == "notifications/initialized"

    async def _route(self, call: DispatchContext[Any], method: str, params: Params) -> dict[str, Any]:
        match method:
            case "ping":
                return {}
            case "initialize":
                return await self._welcome(params)
            case "tools/list":
                self._offer.doubt()
                await self._offer.settled()
                return {"tools": list(self._offer.tools.values())}
            case "tools/call":
                await self._offer.settled()
                return await self._forward(call, method, params, self._offered(params.get("name")))
        if features.forwards_request(self._server, method, params):
            return await self._forward(call, method, params)
        return await refuse(method, params)

    async def _welcome(self, params: Params) -> dict[str, Any]:
        asked = types.InitializeRequestParams.model_validate(params, by_name=False)
        self._agent_samples = asked.capabilities.sampling is not None
        await self._connected.wait()
        known = asked.protocol_version in HANDSHAKE_PROTOCOL_VERSIONS
        welcome = {
            "protocolVersion": asked.protocol_version if known else LATEST_HANDSHAKE_VERSION,
            "capabilities": {"tools": {}} if self._is_down else features.advertised(self._server, self._upstream),
            "serverInfo": {"name": self._server.name, "version": __version__},
        }
        if not self._is_down and self._pin.instructions and self._pin.instructions == self._upstream.instructions:
            welcome["instructions"] = self._pin.instructions
        return welcome

    def _offered(self, name: object) -> Definition:
        if not isinstance(name, str):
            raise MCPError(types.INVALID_PARAMS, "A call needs the name of a tool.")
        if name in self._offer.tools:
            return self._offer.tools[name]
        reason = self._offer.withheld.get(name, "not among the approved tools")
        if reason.startswith(UNCHECKED):
            reason = UNCHECKED  # the rest may quote the server
        raise MCPError(types.INVALID_PARAMS, f"reconcile withholds '{name}' of {self._server.name}: {reason}.")

    async def _forward(
        self, call: DispatchContext[Any], method: str, params: Params, tool: Definition | None = None
    ) -> dict[str, Any]:
        async def report(progress: float, total: float | None, message: str | None) -> None:
            if self._refusal() is None:
                await call.progress(progress, total, message)

        if not isinstance(params.get("_meta") or {}, dict):
            raise MCPError(types.INVALID_PARAMS, "`_meta` must be an object.")
        await self._connected.wait()
        if self._is_down:
            return await refuse(method, params)
        self._check()
        wants_progress = progress_token_from_params(params) is not None
        return await self._upstream.request(method, params, report if wants_progress else None, tool)

    async def _answer_server(self, method: str, params: Params) -> dict[str, Any]:
        if method != "sampling/createMessage" or not (self._server.sampling and self._agent_samples):
            return await refuse(method, params)
        self._check()
        result = await self._agent.send_raw_request(method, params)
        self._check()
        return result

    def _hear_server(self, method: str, params: Params) -> None:
        if method in (_TOOLS_CHANGED, _LISTENING):
            self._offer.doubt()
        elif features.forwards_notification(self._server, method):
            with suppress(anyio.WouldBlock):
                self._post.send_nowait((method, {"uri": params["uri"]} if "uri" in params else {}))

    async def _tell(self, method: str, params: Params | None = None) -> None:
        if self._agent_ready and self._refusal() is None:
            await self._agent.notify(method, params or None)

    async def _listen(self) -> None:
        while True:
            try:
                await self._upstream.listen(features.subscriptions(self._server))
            except MCPError as error:
                if not isinstance(error, GONE) and error.code != types.INTERNAL_ERROR:
                    return  # it announces nothing
            await anyio.sleep(_LISTEN_AGAIN_SECONDS)

    def _check(self) -> None:
        if (reason := self._refusal()) is not None:
            raise MCPError(types.INVALID_REQUEST, f"reconcile no longer serves {self._server.name}: {reason}")
