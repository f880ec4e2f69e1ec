"""What a server writes to its standard error."""

import os
from collections import deque
from contextlib import suppress

from anyio import to_thread

from reconciler.servers.startup import Startup

_KEPT_LINES = 5
_KEPT_CHARACTERS = 300
_LONGEST_LINE = 1 << 16


class Stderr:
    """Keeps the last lines for an error message, and with `echo` passes every line on."""

    def __init__(self, startup: Startup, *, echo: bool) -> None:
        self._startup = startup
        self._echo = echo
        self._unfinished = b""
        self._last: deque[str] = deque(maxlen=_KEPT_LINES)

    async def add(self, data: bytes) -> None:
        *lines, self._unfinished = (self._unfinished + data).split(b"\n")
        if len(self._unfinished) > _LONGEST_LINE:
            lines.append(self._unfinished)
            self._unfinished = b""
        shown = [self._shown(line) for line in lines if line.strip()]
        self._last.extend(shown)
        if shown and self._echo:
            # In a thread, because an agent that never reads our stderr must not hold up a revocation.
            await to_thread.run_sync(_write, shown, abandon_on_cancel=True)

    def last_lines(self) -> str:
        lines = [line for line in (*self._last, self._shown(self._unfinished)) if line]
        return " | ".join(line.strip()[:_KEPT_CHARACTERS] for line in lines[-_KEPT_LINES:])

    def _shown(self, line: bytes) -> str:
        return self._startup.shown(line.decode(errors="replace").rstrip())


def _write(lines: list[str]) -> None:
    data = "".join(f"{line}\n" for line in lines).encode()
    with suppress(OSError):
        while data:
            data = data[os.write(2, data) :]
