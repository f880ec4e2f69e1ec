"""A `url` server, over streamable HTTP or SSE. The SDK follows a redirect only within the URL's origin."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import anyio
import httpx2
from anyio.abc import TaskGroup
from mcp.client.sse import sse_client
from mcp.client.streamable_http import streamable_http_client

from reconciler.http_proxy import proxy_for, unusable_settings
from reconciler.model.errors import DegradedError, InputError, ReconcilerError
from reconciler.model.server import Server
from reconciler.servers import limits
from reconciler.servers.lines import TransportStreams
from reconciler.servers.startup import Startup

_CONNECT_SECONDS = 30
_FAREWELL_SECONDS = 1
_LOGIN = "Give it a valid token in `headers`. For a login, declare `auth: oauth` with `proxy: false`."
_ADDRESS = "Check `url`. An older server needs `type: sse`, and a newer one must not have it."


@asynccontextmanager
async def remote_streams(startup: Startup) -> AsyncIterator[TransportStreams]:
    server = startup.expanded
    async with anyio.create_task_group() as tasks:
        client = _client(server, _Responses(tasks, sse=server.type == "sse"))
        async with _transport(server, client) as streams:
            yield streams


def http_failure(error: BaseException, startup: Startup) -> ReconcilerError | None:
    match error:
        case httpx2.HTTPStatusError():
            return _status_failure(error.response.status_code)
        case httpx2.InvalidURL() | httpx2.UnsupportedProtocol() | httpx2.LocalProtocolError():
            return _malformed()
        case httpx2.SSEError():
            return InputError(
                "server_http", f"the server's events cannot be read: {startup.shown(str(error))}", _ADDRESS
            )
        case httpx2.HTTPError():
            reason = startup.shown(str(error)) or type(error).__name__
            remedy = "Check `url` and the network, then try again."
            return DegradedError("server_unreachable", f"the connection to the server failed: {reason}", remedy)
    return None


def _malformed() -> InputError:
    return InputError("server_http", "`url` or `headers` is not valid in HTTP", "Check them and their variables.")


def _status_failure(status: int) -> ReconcilerError:
    message = f"the server answered with HTTP {status}"
    if status in (401, 403):
        return InputError("server_login", message, _LOGIN)
    if _is_passing(status):
        return DegradedError("server_http", message, "Try again later.")
    return InputError("server_http", message, _ADDRESS)


def _is_passing(status: int) -> bool:
    return status in (408, 429) or status >= 500


def _client(server: Server, responses: "_Responses") -> httpx2.AsyncClient:
    try:
        return httpx2.AsyncClient(
            headers={name: value.strip() for name, value in server.headers.items()},  # "Bearer ${UNSET}"
            timeout=httpx2.Timeout(None, connect=_CONNECT_SECONDS),
            transport=_connections(httpx2.URL(server.url or "")),
            event_hooks={"request": [_hurry_farewell], "response": [responses.check]},
        )
    except UnicodeError:
        raise _malformed() from None


def _connections(url: httpx2.URL) -> httpx2.AsyncHTTPTransport:
    try:
        proxy = proxy_for(url.scheme, url.host, url.port)
        return httpx2.AsyncHTTPTransport(proxy=proxy, limits=httpx2.Limits(max_connections=None))
    except (ImportError, OSError, ValueError, httpx2.InvalidURL) as error:
        raise DegradedError(*unusable_settings("server_unreachable", url.host, error)) from None


@asynccontextmanager
async def _transport(server: Server, client: httpx2.AsyncClient) -> AsyncIterator[TransportStreams]:
    url, most = server.url or "", limits.MESSAGE_BYTES
    if server.type == "sse":
        async with sse_client(url, httpx_client_factory=lambda *_, **__: client, max_sse_event_size=most) as streams:
            yield streams
    else:
        async with client, streamable_http_client(url, http_client=client, max_sse_event_size=most) as streams:
            yield streams


async def _hurry_farewell(request: httpx2.Request) -> None:
    if request.method == "DELETE":
        request.extensions["timeout"] = httpx2.Timeout(_FAREWELL_SECONDS).as_dict()


class _Responses:
    """Ends the connection at a status that it cannot outlive. The SDK would hide which one it was."""

    def __init__(self, tasks: TaskGroup, *, sse: bool) -> None:
        self._tasks = tasks
        self._sse = sse
        self._accepted = False

    async def check(self, response: httpx2.Response) -> None:
        if response.request.method != "POST":
            return
        if response.is_error and self._is_final(response):
            # Raised here, it would be caught by the SDK.
            self._tasks.start_soon(_fail, _status_failure(response.status_code))
            await anyio.sleep_forever()
        self._accepted |= response.is_success
        if _is_json(response) and isinstance(response.stream, httpx2.AsyncByteStream):
            response.stream = _Bounded(response.stream)

    def _is_final(self, response: httpx2.Response) -> bool:
        status = response.status_code
        if self._sse or status == 401:
            return True
        if self._accepted:
            return False
        # This is how a server of the newer protocol turns down the handshake.
        return not (status in (400, 404) and _is_json(response))


def _is_json(response: httpx2.Response) -> bool:
    return str(response.headers.get("content-type", "")).lower().startswith("application/json")


async def _fail(error: ReconcilerError) -> None:
    raise error


class _Bounded(httpx2.AsyncByteStream):
    def __init__(self, stream: httpx2.AsyncByteStream) -> None:
        self._stream = stream

    async def __aiter__(self) -> AsyncIterator[bytes]:
        size = 0
        async for data in self._stream:
            size += len(data)
            limits.check_message_size(size)
            yield data

    async def aclose(self) -> None:
        await self._stream.aclose()
