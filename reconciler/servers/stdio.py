"""Our own standard input and output, as the way to the agent. Waiting on either can be cancelled."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import anyio

from reconciler.servers.lines import LineReader, LineWriter, TransportStreams

_STDIN, _STDOUT = 0, 1


@contextmanager
def agent_streams() -> Iterator[TransportStreams]:
    blocking = os.get_blocking(_STDOUT)
    os.set_blocking(_STDOUT, False)
    try:
        yield LineReader(_read), LineWriter(_Output().write)
    finally:
        os.set_blocking(_STDOUT, blocking)


async def _read() -> bytes:
    with suppress(PermissionError):  # Linux does not wait on a file or on /dev/null
        await anyio.wait_readable(_STDIN)
    with suppress(ConnectionError):
        if data := os.read(_STDIN, 1 << 16):
            return data
    raise anyio.EndOfStream


class _Output:
    def __init__(self) -> None:
        self._unsent = bytearray()  # the rest of a cancelled write goes out first, so that no line is torn

    async def write(self, data: bytes) -> None:
        self._unsent += data
        while self._unsent:
            try:
                del self._unsent[: os.write(_STDOUT, self._unsent)]
            except BlockingIOError:
                await anyio.wait_writable(_STDOUT)
