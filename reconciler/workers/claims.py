"""Who may run. Claims are file locks, which the kernel releases when their holder dies."""

import contextlib
import fcntl
import json
import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from reconciler.hermes.home import Home
from reconciler.model.errors import DegradedError
from reconciler.storage.cache import cache_root, key_of
from reconciler.storage.locks import locked
from reconciler.workers.scope import overlap


class WorkerBusyError(DegradedError):
    """The worker is running another task."""


def claim_worker(home: Home, worker_id: str, patience: float = 0.5) -> ExitStack:
    """The patience outlasts a glance by `if_idle`."""
    claim = ExitStack()
    try:
        claim.enter_context(locked(_worker_lock(home, worker_id), worker_id, patience))
    except DegradedError:
        remedy = f"Wait for it, or stop it with `reconcile worker cancel {worker_id}`."
        raise WorkerBusyError("busy", f"worker '{worker_id}' is running another task", remedy) from None
    return claim


@contextmanager
def if_idle(home: Home, worker_id: str) -> Iterator[bool]:
    """Whether nothing runs the worker. If so, nothing starts it until the block ends."""
    with _opened(_worker_lock(home, worker_id)) as descriptor:
        yield _is_free(descriptor)


def claim_workspace(workspace: str, *, only_reads: bool) -> ExitStack | None:
    """None while a task has it, or a folder above or below it, unless both only read.

    The claims are the user's and not a home's, because workers of two profiles may share a workspace.
    """
    folder = cache_root() / "workspace-claims"
    with locked(folder.with_suffix(".lock"), "the list of busy workspaces", timeout=60):
        for theirs, they_only_read in _live_claims(folder):
            if overlap(theirs, workspace) and not (only_reads and they_only_read):
                return None
        claim, path = ExitStack(), folder / os.urandom(8).hex()
        claim.enter_context(locked(path, workspace, timeout=0))
        path.write_text(json.dumps([workspace, only_reads]))
        return claim


def _live_claims(folder: Path) -> Iterator[tuple[str, bool]]:
    for path in folder.glob("*"):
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
