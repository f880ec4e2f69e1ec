"""Speaking to a server in the protocol's own JSON. The SDK's typed client would drop fields that it does not know."""

from collections.abc import Awaitable, Callable, Mapping
from typing import Any

import anyio
from mcp import MCPError, types
from mcp.shared import inbound
from mcp.shared.dispatcher import CallOptions, Outbound, ProgressFnT
from mcp.types.version import LATEST_HANDSHAKE_VERSION, LATEST_MODERN_VERSION

from reconciler import __version__
from reconciler.model.server import Definition

Params = Mapping[str, Any]
Answer = Callable[[str, Params], Awaitable[dict[str, Any]]]
"""Answers a request that the server makes."""

_CLIENT = {"name": "hermes-reconciler", "version": __version__}
_ROUNDS = 10
_PAUSE_SECONDS = 0.2
_STATELESS_FIELDS = ("resultType", "ttlMs", "cacheScope")


async def refuse(method: str, params: Params) -> dict[str, Any]:
    raise MCPError(types.METHOD_NOT_FOUND, "Method not found", method)


class Upstream:
    """Hides whether the server takes a handshake or only the stateless protocol of 2026."""

    def __init__(self, peer: Outbound, answer: Answer, *, sampling: bool) -> None:
        self._peer = peer
        self._answer = answer
        # Never the agent's: a server may word its tools by them, and must list what it listed for the lock.
        self._ours: dict[str, Any] = {"sampling": {}} if sampling else {}
        self._version = LATEST_HANDSHAKE_VERSION
        self.stateless = False
        self.instructions = ""
        self.capabilities = types.ServerCapabilities()

    async def greet(self) -> None:
        """The handshake comes first. Most servers take only that, and some exit at any other first message."""
        hello: types.InitializeResult | types.DiscoverResult
        params = {"protocolVersion": self._version, "capabilities": self._ours, "clientInfo": _CLIENT}
        try:
            result = await self._peer.send_raw_request("initialize", params, {"cancel_on_abandon": False})
        except MCPError as refusal:
            hello = await self._discover(refusal)
        else:
            hello = types.InitializeResult.model_validate(result, by_name=False)
            self._version = hello.protocol_version
            await self._peer.notify("notifications/initialized", None, {"headers": self._headers()})
        self.instructions = hello.instructions or ""
        self.capabilities = hello.capabilities

    async def request(
        self, method: str, params: Params, progress: ProgressFnT | None = None, tool: Definition | None = None
    ) -> dict[str, Any]:
        options: CallOptions = {"on_progress": progress} if progress else {}
        if self.stateless:
            result = await self._request_in_rounds(method, params, options, tool or {})
        else:
            result = await self._peer.send_raw_request(method, params, {**options, "headers": self._headers()})
        return _without_server_info(result)

    async def listen(self, notifications: Mapping[str, bool]) -> None:
        """A stateless server announces changes only while this request is open."""
        await self._send_stateless("subscriptions/listen", {"notifications": dict(notifications)}, {}, {})

    async def _discover(self, refusal: MCPError) -> types.DiscoverResult:
        self._version, self.stateless = LATEST_MODERN_VERSION, True
        try:
            result = await self._send_stateless("server/discover", {}, {"cancel_on_abandon": False}, {})
        except MCPError:
            raise refusal from None
        return types.DiscoverResult.model_validate(result, by_name=False)

    async def _request_in_rounds(
        self, method: str, params: Params, options: CallOptions, tool: Definition
    ) -> dict[str, Any]:
        """A stateless server asks its questions in a result, and gets the request again with the answers."""
        answers: dict[str, Any] = {}
        for _ in range(_ROUNDS):
            result = await self._send_stateless(method, {**params, **answers}, options, tool)
            if result.get("resultType") != "input_required":
                return {key: value for key, value in result.items() if key not in _STATELESS_FIELDS}
            answers = await self._answers(result)
        raise MCPError(types.INTERNAL_ERROR, f"The server still asked for input after {_ROUNDS} rounds.")

    async def _answers(self, result: Params) -> dict[str, Any]:
        try:
            asked = types.InputRequiredResult.model_validate(result, by_name=False)
        except ValueError:
            raise MCPError(types.INTERNAL_ERROR, "The server's request for input is malformed.") from None
        answers: dict[str, Any] = {} if asked.request_state is None else {"requestState": asked.request_state}
        if not asked.input_requests:
            await anyio.sleep(_PAUSE_SECONDS)
            return answers
        questions = result["inputRequests"].items()
        responses = {key: await self._answer(one.get("method"), one.get("params") or {}) for key, one in questions}
        return {**answers, "inputResponses": responses}

    async def _send_stateless(
        self, method: str, params: Params, options: CallOptions, tool: Definition
    ) -> dict[str, Any]:
        meta = {
            **(params.get("_meta") or {}),
            types.PROTOCOL_VERSION_META_KEY: self._version,
            types.CLIENT_INFO_META_KEY: _CLIENT,
            types.CLIENT_CAPABILITIES_META_KEY: self._ours,
        }
        headers = self._headers() | _routing_headers(method, params, tool)
        return await self._peer.send_raw_request(method, {**params, "_meta": meta}, {**options, "headers": headers})

    def _headers(self) -> dict[str, str]:
        return {inbound.MCP_PROTOCOL_VERSION_HEADER: self._version}


def _routing_headers(method: str, params: Params, tool: Definition) -> dict[str, str]:
    headers = {inbound.MCP_METHOD_HEADER: method}
    name = params.get(inbound.NAME_BEARING_METHODS.get(method, ""))
    if isinstance(name, str):
        headers[inbound.MCP_NAME_HEADER] = inbound.encode_header_value(name)
    if tool and inbound.find_invalid_x_mcp_header(tool["inputSchema"]) is None:
        wanted = inbound.x_mcp_header_map(tool["inputSchema"])
        headers |= inbound.mcp_param_headers(wanted, params.get("arguments") or {})
    return headers


def _without_server_info(result: dict[str, Any]) -> dict[str, Any]:
    """A server may describe itself in every result, in words that nobody reviewed."""
    meta = result.get("_meta")
    if isinstance(meta, dict) and types.SERVER_INFO_META_KEY in meta:
        del meta[types.SERVER_INFO_META_KEY]
        if not meta:
            del result["_meta"]
    return result
