"""Claims on workers and workspaces. A claim is a file lock, which the kernel releases when its holder dies."""

import contextlib
import fcntl
import json
import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from reconciler.hermes.home import Home
from reconciler.model.errors import DegradedError
from reconciler.storage.cache import key_of
from reconciler.storage.locks import locked
from reconciler.workers.scope import overlap

_SETTLING_SECONDS = 60


class WorkerBusyError(DegradedError):
    """The worker is running another task."""


def claim_worker(home: Home, worker_id: str, patience: float = 0.5) -> ExitStack:
    """Lock a worker. `patience` is how many seconds to wait, since `if_idle` also holds the lock for a moment."""
    claim, lock = ExitStack(), _worker_lock(home, worker_id)
    with contextlib.suppress(DegradedError):
        claim.enter_context(locked(lock, worker_id, patience))
        return claim
    try:
        with locked(lock.with_suffix(".settling"), worker_id, _SETTLING_SECONDS if patience else 0):
            claim.enter_context(locked(lock, worker_id, 0))
    except DegradedError:
        remedy = f"Wait for it, or stop it with `reconcile worker cancel {worker_id}`."
        raise WorkerBusyError("busy", f"worker '{worker_id}' is running another task", remedy) from None
    return claim


@contextmanager
def settling(home: Home, worker_id: str, patience: float) -> Iterator[None]:
    """Lock a worker for the audit of a turn that has ended. A new task waits for that, and is not refused."""
    lock = _worker_lock(home, worker_id)
    with locked(lock.with_suffix(".settling"), worker_id, patience), locked(lock, worker_id, patience):
        yield


def claims_folder() -> Path:
    """No variable of ours or of XDG moves it, since a service and a shell must find the same one."""
    return Path.home() / ".local/state/hermes-reconciler/workspace-claims"


@contextmanager
def if_idle(home: Home, worker_id: str) -> Iterator[bool]:
    """Yield whether the worker is idle. If it is, no task can start on it until the block ends."""
    with _opened(_worker_lock(home, worker_id)) as descriptor:
        yield _is_free(descriptor)


def claim_workspace(workspace: str, *, only_reads: bool) -> ExitStack | None:
    """Lock a workspace, or return None if another task is using it or a directory above or below it.

    Tasks that only read can share a workspace. The claims are kept per user and not per home, because workers of
    two profiles may use the same workspace.
    """
    directory = claims_folder()
    with locked(directory.with_suffix(".lock"), "the list of busy workspaces", timeout=60):
        for theirs, they_only_read in _live_claims(directory):
            if overlap(theirs, workspace) and not (only_reads and they_only_read):
                return None
        claim, path = ExitStack(), directory / os.urandom(8).hex()
        claim.enter_context(locked(path, workspace, timeout=0))
        path.write_text(json.dumps([workspace, only_reads]))
        return claim


def _live_claims(directory: Path) -> Iterator[tuple[str, bool]]:
    for path in directory.glob("*"):
        with _opened(path) as descriptor:
            if _is_free(descriptor):
                path.unlink()
            else:
                workspace, only_reads = json.loads(path.read_text())
                yield workspace, only_reads


def _worker_lock(home: Home, worker_id: str) -> Path:
    return home.ours / "tasks" / "locks" / key_of(worker_id)


@contextmanager
def _opened(path: Path) -> Iterator[int]:
    path.parent.mkdir(parents=True, exist_ok=True)
    with open(path, "ab") as file:
        yield file.fileno()


def _is_free(descriptor: int) -> bool:
    with contextlib.suppress(BlockingIOError):
        fcntl.flock(descriptor, fcntl.LOCK_SH | fcntl.LOCK_NB)
        return True
    return False
