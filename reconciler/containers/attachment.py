"""A container's standard streams, which the engine carries over one connection."""

import ssl
import struct
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Any, NamedTuple, Protocol

from docker import APIClient

from reconciler.containers.tls_channel import TlsChannel

_HEADER = struct.Struct(">BxxxL")  # the number of a stream, and the size of what follows
_MOST_BYTES = 65536


class Channel(Protocol):
    def recv(self, size: int, /) -> bytes: ...

    def sendall(self, data: bytes, /) -> None: ...

    def shutdown(self, how: int, /) -> None: ...


class Attachment(NamedTuple):
    stdin: Channel
    frames: Iterator[tuple[int, bytes]]  # the number of a stream, and what was written to it


@contextmanager
def attached(api: APIClient, name: str) -> Iterator[Attachment]:
    """Attach before the container starts, or its first output is lost."""
    stream: Any = api.attach_socket(name, {"stdin": 1, "stdout": 1, "stderr": 1, "stream": 1})
    with closing(stream._response):
        connection = getattr(stream, "_sock", stream)
        connection.settimeout(None)
        channel = TlsChannel(connection) if isinstance(connection, ssl.SSLSocket) else connection
        yield Attachment(channel, _frames(channel))


def _frames(channel: Channel) -> Iterator[tuple[int, bytes]]:
    """The SDK's reader waits for the socket, even when TLS already holds the rest of a frame."""
    while len(header := b"".join(_pieces(channel, _HEADER.size))) == _HEADER.size:
        stream, size = _HEADER.unpack(header)
        for piece in _pieces(channel, size):
            yield stream, piece


def _pieces(channel: Channel, size: int) -> Iterator[bytes]:
    while size and (piece := channel.recv(min(size, _MOST_BYTES))):
        size -= len(piece)
        yield piece
