"""A queued task's ticket: a locked file, which shows that some process still waits to run the task."""

import fcntl
import os
from pathlib import Path
from typing import NamedTuple

from reconciler.hermes.home import Home


class Ticket(NamedTuple):
    path: Path
    descriptor: int  # a process that inherits it holds the ticket too

    @classmethod
    def take(cls, home: Home) -> "Ticket":
        path = ticket_path(home, os.urandom(8).hex())
        path.parent.mkdir(parents=True, exist_ok=True)
        descriptor = os.open(path, os.O_RDWR | os.O_CREAT | os.O_EXCL, 0o600)
        fcntl.flock(descriptor, fcntl.LOCK_EX)
        return cls(path, descriptor)

    def discard(self) -> None:
        self.path.unlink(missing_ok=True)
        os.close(self.descriptor)


def ticket_path(home: Home, name: str) -> Path:
    return home.ours / "tasks" / "tickets" / name


def is_held(home: Home, name: str) -> bool:
    try:
        with ticket_path(home, name).open("rb") as file:
            fcntl.flock(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
    except FileNotFoundError:
        return False
    except BlockingIOError:
        return True
    return False
