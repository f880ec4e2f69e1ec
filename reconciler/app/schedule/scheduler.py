"""The interface of a scheduler, and helpers that run its program and write its files."""

import os
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple, Protocol

from reconciler.app.schedule.jobs import ScheduledJob, Service
from reconciler.model.errors import DegradedError
from reconciler.storage.files import read_if_present, write_together

_SECONDS = 60
_ANOTHER = "Or choose another scheduler with --kind."


class SchedulerFile(NamedTuple):
    path: Path | None  # None for lines of the user's crontab
    text: str


Document = SchedulerFile  # the earlier name, which is public API


class Scheduler(Protocol):
    """Implemented by a module of this package. `install` and `uninstall` return whether they changed anything."""

    def render(self, jobs: Sequence[ScheduledJob]) -> list[SchedulerFile]: ...

    def install(self, jobs: Sequence[ScheduledJob]) -> bool: ...

    def uninstall(self, names: Sequence[str]) -> bool: ...


class Supervisor(Protocol):
    """A scheduler that can also keep a program running."""

    def render_service(self, service: Service) -> SchedulerFile: ...

    def install_service(self, service: Service, *, restart: bool) -> bool: ...

    def uninstall_service(self, name: str) -> bool: ...


def ask(*command: str, stdin: bytes = b"") -> subprocess.CompletedProcess[bytes]:
    """Run a scheduler's program, and return its result whatever the exit code."""
    try:
        return subprocess.run(
            command, input=stdin, capture_output=True, timeout=_SECONDS, env={**os.environ, "LC_ALL": "C"}
        )
    except FileNotFoundError:
        raise DegradedError("scheduler", f"{command[0]} is not on PATH", f"Install it. {_ANOTHER}") from None
    except subprocess.TimeoutExpired:
        message = f"{command[0]} gave no answer in {_SECONDS} seconds"
        raise DegradedError("scheduler", message, "Try again.") from None


def tell(*command: str, stdin: bytes = b"", remedy: str) -> None:
    """Run a scheduler's program, and raise if it fails."""
    done = ask(*command, stdin=stdin)
    if done.returncode:
        raise failure(done, remedy)


def failure(done: subprocess.CompletedProcess[bytes], remedy: str) -> DegradedError:
    said = " ".join(done.stderr.decode(errors="replace").split()) or f"exit code {done.returncode}"
    return DegradedError("scheduler", f"`{' '.join(done.args[:3])}` failed: {said}", f"{remedy} {_ANOTHER}")


@contextmanager
def written(documents: Sequence[SchedulerFile]) -> Iterator[bool]:
    """Write the files that differ, and yield whether any did. If the block raises, restore the earlier files."""
    wanted = {path: text.encode() for path, text in documents if path}
    before = {path: old for path, new in wanted.items() if (old := read_if_present(path)) != new}
    write_together({path: wanted[path] for path in before})
    try:
        yield bool(before)
    except BaseException:
        write_together({path: old for path, old in before.items() if old is not None})
        for path in (path for path, old in before.items() if old is None):
            path.unlink(missing_ok=True)
        raise
