"""An `image` server: a confined container, which is removed however we end."""

import socket
import threading
from collections.abc import AsyncIterator, Iterator
from contextlib import ExitStack, asynccontextmanager, contextmanager, suppress
from functools import partial

import anyio
from anyio import to_thread
from docker.errors import APIError
from docker.utils.socket import STDERR

from reconciler.containers.attachment import Attachment, Channel, attached
from reconciler.containers.confined import LABEL, confinement, short_lived_name
from reconciler.containers.engine import engine
from reconciler.containers.images import NoSuchImageError, pull_if_absent
from reconciler.containers.limits import creation_warnings
from reconciler.model.errors import DegradedError, InputError
from reconciler.servers.lines import LineReader, LineWriter, TransportStreams
from reconciler.servers.startup import Startup
from reconciler.servers.stderr import Stderr


async def pull(startup: Startup) -> None:
    await to_thread.run_sync(_pull, startup, abandon_on_cancel=True)


@asynccontextmanager
async def container_streams(startup: Startup, stderr: Stderr) -> AsyncIterator[TransportStreams]:
    stack = ExitStack()
    try:
        attachment, warnings = await to_thread.run_sync(lambda: stack.enter_context(_running(startup)))
        for warning in warnings:
            await stderr.add(f"warning: {warning}\n".encode())
        yield LineReader(partial(_read, attachment, stderr)), LineWriter(_Input(attachment.stdin).write)
    finally:
        with anyio.CancelScope(shield=True):
            await to_thread.run_sync(stack.close)


@contextmanager
def _engine_errors_shown(startup: Startup) -> Iterator[None]:
    """The engine quotes a container's arguments, and what a registry told it."""
    try:
        yield
    except DegradedError as error:
        raise DegradedError.of(fault._replace(message=startup.shown(fault.message)) for fault in error.faults) from None


def _pull(startup: Startup) -> None:
    image = startup.server.image or ""
    with _engine_errors_shown(startup), engine() as api:
        try:
            pull_if_absent(api, image)
        except NoSuchImageError:
            remedy = "Correct `image`, or log in to its registry."
            raise InputError("server_start", f"there is no image {startup.shown(image)}", remedy) from None


@contextmanager
def _running(startup: Startup) -> Iterator[tuple[Attachment, list[str]]]:
    """With the warnings of the engine."""
    server, sandbox = startup.expanded, startup.sandbox
    memory = sandbox.memory if sandbox else None
    with _engine_errors_shown(startup), engine() as api, short_lived_name(api, None) as name:
        created = api.create_container(
            server.image or "",
            name=name,
            command=list(server.args) or None,
            environment=dict(server.env),
            stdin_open=True,
            labels={LABEL: "1"},
            host_config=confinement(api, network=sandbox is None, memory=memory),
            use_config_proxy=False,
        )
        warnings = creation_warnings(api, name, created, memory=memory)
        with attached(api, name) as attachment:
            api.start(name)
            try:
                yield attachment, warnings
            finally:
                with suppress(OSError):
                    attachment.stdin.shutdown(socket.SHUT_RDWR)  # wakes the threads that read and write
                with suppress(APIError):
                    api.kill(name)  # or Podman's removal waits ten seconds for it


async def _read(attachment: Attachment, stderr: Stderr) -> bytes:
    while frame := await to_thread.run_sync(_next_frame, attachment, abandon_on_cancel=True):
        stream, data = frame
        if stream != STDERR:
            return data
        await stderr.add(data)
    raise anyio.EndOfStream


def _next_frame(attachment: Attachment) -> tuple[int, bytes] | None:
    try:
        return next(attachment.frames, None)
    except (OSError, ValueError):
        return None


class _Input:
    def __init__(self, connection: Channel) -> None:
        self._connection = connection
        self._turn = threading.Lock()  # a cancelled write goes on in its thread

    async def write(self, data: bytes) -> None:
        await to_thread.run_sync(self._send, data, abandon_on_cancel=True)

    def _send(self, data: bytes) -> None:
        with self._turn:
            self._connection.sendall(data)
