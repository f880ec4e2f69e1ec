"""A TLS connection that one thread can read while another writes to it, and then half closes it."""

import select
import socket
import ssl
import threading
from collections.abc import Callable
from functools import partial
from typing import TypeVar

T = TypeVar("T")

_RETRY_MILLISECONDS = 1000  # the other thread may have taken the record that this one waits for


class TlsChannel:
    """OpenSSL serves one thread at a time, so each waits for the socket outside its turn."""

    def __init__(self, connection: ssl.SSLSocket) -> None:
        connection.setblocking(False)
        self._connection = connection
        self._turn = threading.Lock()

    def recv(self, size: int, /) -> bytes:
        return self._when_ready(partial(self._connection.recv, size))

    def sendall(self, data: bytes, /) -> None:
        rest = memoryview(data)
        while rest:
            rest = rest[self._when_ready(partial(self._connection.send, rest)) :]

    def shutdown(self, how: int, /) -> None:
        # `SSLSocket.shutdown` drops the TLS layer, and every later read would return ciphertext.
        socket.socket.shutdown(self._connection, how)

    def _when_ready(self, attempt: Callable[[], T]) -> T:
        while True:
            try:
                with self._turn:
                    return attempt()
            except ssl.SSLWantReadError:
                self._wait_for(select.POLLIN)
            except ssl.SSLWantWriteError:
                self._wait_for(select.POLLOUT)

    def _wait_for(self, event: int) -> None:
        if (descriptor := self._connection.fileno()) >= 0:
            poll = select.poll()
            poll.register(descriptor, event)
            poll.poll(_RETRY_MILLISECONDS)
