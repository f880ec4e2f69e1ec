"""A workspace as it was when a worker's last turn began. It is on disk, so that the audit survives a kill."""

import os
from pathlib import Path
from typing import Any, NamedTuple

from reconciler.git.process import GitError
from reconciler.hermes.home import Home
from reconciler.model.errors import DegradedError
from reconciler.storage.cache import cache_root, key_of
from reconciler.storage.files import write_atomically
from reconciler.storage.records import DamagedError, encode_record, read_record
from reconciler.workers.brief import Brief
from reconciler.workers.commits import History, copy_index, read_history
from reconciler.workers.snapshot import Copies, Entry, Snapshot, take_snapshot

VERSION = 1


class Baseline(NamedTuple):
    snapshot: Snapshot
    history: History | None
    git_fault: str | None  # why a repository that is there could not be read


class Shelf(NamedTuple):
    """Where a worker's baseline is kept."""

    folder: Path

    @classmethod
    def of(cls, home: Home, worker_id: str) -> "Shelf":
        return cls(home.ours / "tasks" / "baselines" / f"{worker_id}-{key_of(worker_id)[:8]}")

    @property
    def record(self) -> Path:
        return self.folder / "baseline.json"

    @property
    def copies(self) -> Path:
        return self.folder / "copies"

    @property
    def git_index(self) -> Path:
        return self.folder / "git-index"


def record_baseline(home: Home, brief: Brief, root: str) -> Baseline:
    shelf, revert = Shelf.of(home, brief.worker.id), brief.worker.auto_revert
    shelf.folder.mkdir(mode=0o700, parents=True, exist_ok=True)  # the copies may be of secret files
    shelf.copies.mkdir(exist_ok=True)
    try:
        known = read_record(shelf.record, VERSION, _decode)
    except DamagedError:  # no turn is open, so it would only have saved time
        known = None
    copies = Copies(shelf.copies, lambda path: not brief.scope.may_write(path)) if revert else None
    snapshot = take_snapshot(root, unwatched(home), known.snapshot if known else None, copies)
    try:
        baseline = Baseline(snapshot, read_history(root), None)
    except GitError as error:
        baseline = Baseline(snapshot, None, str(error))
    if revert and baseline.history:
        copy_index(Path(baseline.history.index_file), shelf.git_index)
    write_atomically(shelf.record, encode_record(VERSION, baseline._asdict()))
    needed = {entry.content for entry in snapshot.entries.values()} if revert else set()
    for name in set(os.listdir(shelf.copies)) - needed:
        (shelf.copies / name).unlink()
    return baseline


def read_baseline(home: Home, worker_id: str) -> Baseline:
    path = Shelf.of(home, worker_id).record
    baseline = read_record(path, VERSION, _decode)
    if baseline is None:
        raise DegradedError("no_baseline", f"{path} is gone", "Check the workspace by hand.")
    return baseline


def unwatched(home: Home) -> tuple[str, ...]:
    """Hermes's files and ours change during every turn, and a workspace may contain them."""
    return os.path.realpath(home.root), os.path.realpath(cache_root())


def _decode(data: dict[str, Any]) -> Baseline:
    root, taken_ns, entries = data["snapshot"]
    snapshot = Snapshot(root, taken_ns, {name: Entry(*entry) for name, entry in entries.items()})
    return Baseline(snapshot, History(*data["history"]) if data["history"] else None, data["git_fault"])
