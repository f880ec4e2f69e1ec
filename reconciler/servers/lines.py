"""JSON-RPC messages, one to a line, over any pair of byte streams.

The SDK's stdio transports cannot be used: they read a line of any length, cannot be stopped while stdin is idle,
and leave a server's own children running.
"""

import json
from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

import anyio
from anyio.abc import ObjectReceiveStream, ObjectSendStream
from mcp.client._transport import TransportStreams as TransportStreams
from mcp.shared.message import SessionMessage
from mcp.types import jsonrpc_message_adapter

from reconciler.servers.limits import check_message_size


class LineReader(ObjectReceiveStream[SessionMessage | Exception]):
    def __init__(self, read: Callable[[], Awaitable[bytes]]) -> None:
        self._read = read  # raises EndOfStream at the end
        self._lines: deque[bytearray] = deque()
        self._unfinished = bytearray()

    async def receive(self) -> SessionMessage:
        while True:
            if not self._lines:
                await self._fill()
                continue
            await anyio.lowlevel.checkpoint()
            line = self._lines.popleft().decode(errors="replace")
            with suppress(ValueError, RecursionError):  # many servers print a banner
                # Unlike pydantic's parser, this one takes the half characters that JavaScript leaves in cut text.
                return SessionMessage(jsonrpc_message_adapter.validate_python(json.loads(line), by_name=False))

    async def _fill(self) -> None:
        data = await self._read()
        self._unfinished += data
        check_message_size(len(self._unfinished))
        if b"\n" in data:
            *lines, self._unfinished = self._unfinished.split(b"\n")
            self._lines.extend(lines)

    async def aclose(self) -> None:
        """The bytes belong to the caller."""


class LineWriter(ObjectSendStream[SessionMessage]):
    def __init__(self, write: Callable[[bytes], Awaitable[None]]) -> None:
        self._write = write
        self._turn = anyio.Lock(fast_acquire=True)

    async def send(self, item: SessionMessage) -> None:
        line = json.dumps(item.message, default=_fields, separators=(",", ":")) + "\n"
        async with self._turn:
            try:
                await self._write(line.encode())
            except OSError as error:
                raise anyio.BrokenResourceError from error

    async def aclose(self) -> None:
        """The bytes belong to the caller."""


def _fields(model: Any) -> dict[str, Any]:
    return {name: value for name, value in model if name in model.model_fields_set}
