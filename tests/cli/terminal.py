"""A real pseudo-terminal."""

import contextlib
import os
import pty
import re
import subprocess
import sys
import termios
from dataclasses import dataclass

RECONCILE = (sys.executable, "-m", "reconciler")
COLOR = re.compile(r"\x1b\[(\d+;)*[39][0-7]m")
_CONTROL = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")


@dataclass
class Session:
    code: int
    raw: str  # all that the terminal got
    out: str  # standard output, unless that was the terminal too

    @property
    def text(self):
        return _CONTROL.sub("", self.raw)

    @property
    def screen(self):
        """The lines that are left once the cursor has moved and erased."""
        rows, row = {}, 0
        for part in re.split(f"({_CONTROL.pattern}|\r|\n)", self.raw):
            if part == "\n":
                row += 1
            elif part == "\x1b[1A":
                row -= 1
            elif part == "\x1b[2K":
                rows[row] = ""
            elif part != "\r" and not _CONTROL.match(part):
                rows[row] = rows.get(row, "") + part
            assert row >= 0, "the cursor went above where the command began"
        return [line for _, line in sorted(rows.items()) if line]


def on_terminal(*command, stdout_too=False):
    """Run a command whose standard error is a terminal."""
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, (24, 100))
    environment = os.environ | {"TERM": "xterm", "COLUMNS": "100"}
    stdout = theirs if stdout_too else subprocess.PIPE
    with subprocess.Popen(command, stdin=theirs, stdout=stdout, stderr=theirs, env=environment, text=True) as process:
        os.close(theirs)
        raw = b""
        with contextlib.suppress(OSError):  # how Linux says that the other side has closed
            while chunk := os.read(ours, 65536):
                raw += chunk
        out, _ = process.communicate()
    os.close(ours)
    return Session(process.returncode, raw.decode(), out or "")
