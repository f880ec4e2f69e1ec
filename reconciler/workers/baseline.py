"""The state of a workspace when a worker's last turn began. It is kept on disk, so a killed task can be audited."""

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
from reconciler.workers.commits import GitHistory, copy_index, read_history
from reconciler.workers.snapshot import Copies, Snapshot, SnapshotEntry, take_snapshot

VERSION = 1


class Baseline(NamedTuple):
    snapshot: Snapshot
    history: GitHistory | None
    git_fault: str | None  # the error, if there is a repository and Git could not read it


class BaselineFiles(NamedTuple):
    """The paths at which a worker's baseline is kept."""

    directory: Path

    @classmethod
    def of(cls, home: Home, worker_id: str) -> "BaselineFiles":
        return cls(home.ours / "tasks" / "baselines" / f"{worker_id}-{key_of(worker_id)[:8]}")

    @property
    def record(self) -> Path:
        return self.directory / "baseline.json"

    @property
    def copies(self) -> Path:
        return self.directory / "copies"

    @property
    def git_index(self) -> Path:
        return self.directory / "git-index"


def record_baseline(home: Home, brief: Brief, root: str) -> Baseline:
    saved, revert = BaselineFiles.of(home, brief.worker.id), brief.worker.auto_revert
    saved.directory.mkdir(mode=0o700, parents=True, exist_ok=True)  # the copies may be of secret files
    saved.copies.mkdir(exist_ok=True)
    try:
        known = read_record(saved.record, VERSION, _decode)
    except DamagedError:  # no turn is open, so the old baseline would only have saved time
        known = None
    copies = Copies(saved.copies, lambda path: not brief.scope.may_write(path)) if revert else None
    snapshot = take_snapshot(root, unwatched(home), known.snapshot if known else None, copies)
    try:
        baseline = Baseline(snapshot, read_history(root), None)
    except GitError as error:
        baseline = Baseline(snapshot, None, str(error))
    if revert and baseline.history:
        copy_index(Path(baseline.history.index_file), saved.git_index)
    write_atomically(saved.record, encode_record(VERSION, baseline._asdict()))
    needed = {entry.content for entry in snapshot.entries.values()} if revert else set()
    for name in set(os.listdir(saved.copies)) - needed:
        (saved.copies / name).unlink()
    return baseline


def read_baseline(home: Home, worker_id: str) -> Baseline:
    path = BaselineFiles.of(home, worker_id).record
    baseline = read_record(path, VERSION, _decode)
    if baseline is None:
        raise DegradedError("no_baseline", f"{path} is gone", "Check the workspace by hand.")
    return baseline


def unwatched(home: Home) -> tuple[str, ...]:
    """The directories that are not audited: the Hermes home and our cache, which change during every turn."""
    return os.path.realpath(home.root), os.path.realpath(cache_root())


def _decode(data: dict[str, Any]) -> Baseline:
    root, taken_ns, entries = data["snapshot"]
    snapshot = Snapshot(root, taken_ns, {name: SnapshotEntry(*entry) for name, entry in entries.items()})
    return Baseline(snapshot, GitHistory(*data["history"]) if data["history"] else None, data["git_fault"])
