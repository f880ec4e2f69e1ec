"""A `command` server: a child process, which ends with all that it started."""

import errno
import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

import anyio
from anyio.abc import ByteReceiveStream, Process
from mcp.client.stdio import get_default_environment
from mcp.os.posix.utilities import terminate_posix_process_tree

from reconciler.model.errors import DegradedError, InputError
from reconciler.model.text import printable
from reconciler.servers.lines import LineReader, LineWriter, TransportStreams
from reconciler.servers.startup import Startup
from reconciler.servers.stderr import Stderr

_GRACE_SECONDS = 0.5  # short, because an agent soon kills a proxy that it has asked to end
_PASSING = (errno.EAGAIN, errno.ENOMEM, errno.EMFILE, errno.ENFILE)


@asynccontextmanager
async def process_streams(startup: Startup, stderr: Stderr) -> AsyncIterator[TransportStreams]:
    async with anyio.create_task_group() as tasks:
        with anyio.CancelScope(shield=True):
            process = await _spawn(startup)
        assert process.stdin
        assert process.stdout
        assert process.stderr
        copying, copied = anyio.CancelScope(shield=True), anyio.Event()  # its last words say why it ended
        tasks.start_soon(_copy, process.stderr, stderr, copying, copied)
        tasks.start_soon(_end_orphans, process)
        try:
            yield LineReader(process.stdout.receive), LineWriter(process.stdin.send)
        finally:
            with anyio.CancelScope(shield=True):
                await _stop(process)
                with anyio.move_on_after(_GRACE_SECONDS):
                    await copied.wait()
                copying.cancel()
                await process.aclose()
            tasks.cancel_scope.cancel()


async def _spawn(startup: Startup) -> Process:
    server = startup.expanded
    command = [os.path.expanduser(server.command or ""), *server.args]
    environment = {**get_default_environment(), **server.env}
    try:
        return await anyio.open_process(command, env=environment, start_new_session=True)
    except (OSError, ValueError) as error:
        reason = error.strerror if isinstance(error, OSError) else error
        message = f"cannot start '{printable(startup.server.command or '')}': {reason}"
        if isinstance(error, OSError) and error.errno in _PASSING:
            raise DegradedError("server_start", message, "Try again.") from None
        remedy = "Install it, or correct `command`. It is one program, and its arguments go in `args`."
        raise InputError("server_start", message, remedy) from None


async def _copy(pipe: ByteReceiveStream, stderr: Stderr, scope: anyio.CancelScope, done: anyio.Event) -> None:
    with scope, suppress(anyio.ClosedResourceError):
        async for data in pipe:
            await stderr.add(data)
        await stderr.add(b"\n")
    done.set()


async def _end_orphans(process: Process) -> None:
    """While a child of the server holds its output open, we would not see that it has died."""
    await process.wait()
    await terminate_posix_process_tree(process, _GRACE_SECONDS)


async def _stop(process: Process) -> None:
    assert process.stdin
    with anyio.move_on_after(_GRACE_SECONDS):
        with suppress(OSError, anyio.BrokenResourceError):
            await process.stdin.aclose()
        await process.wait()
    await terminate_posix_process_tree(process, _GRACE_SECONDS)
