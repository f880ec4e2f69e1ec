"""The state of a workspace when a worker's last turn began. It is kept on disk, so a killed task can be audited."""

import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from reconciler.git.process import GitError
from reconciler.hermes.home import Home
from reconciler.model.errors import DegradedError
from reconciler.model.names import SKIPPED
from reconciler.storage.cache import cache_root, key_of
from reconciler.storage.files import write_atomically
from reconciler.storage.records import DamagedError, encode_record, read_record
from reconciler.workers.brief import Brief
from reconciler.workers.claims import claims_folder
from reconciler.workers.commits import GitHistory, copy_index, read_history
from reconciler.workers.masking import is_secret_file
from reconciler.workers.snapshot import Copies, Snapshot, SnapshotEntry, take_snapshot

VERSION = 1
_LARGEST_DIFFED = 256 << 10
_BYTES_FOR_DIFFS, _BLOCK_BYTES = 64 << 20, 4096
_NOT_DIFFED = SKIPPED - {".github"}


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
    copies = Copies(saved.copies, _wanting(brief))
    snapshot = take_snapshot(root, unwatched(home), known.snapshot if known else None, copies)
    try:
        baseline = Baseline(snapshot, read_history(root), None)
    except GitError as error:
        baseline = Baseline(snapshot, None, str(error))
    if revert and baseline.history:
        copy_index(Path(baseline.history.index_file), saved.git_index)
    write_atomically(saved.record, encode_record(VERSION, baseline._asdict()))
    _keep_only(saved, {entry.content for entry in snapshot.entries.values()})
    return baseline


def _wanting(brief: Brief) -> Callable[[str, int], bool]:
    """What a revert could need, and as many of the small files in scope as there is room for, for the diff."""
    room = _BYTES_FOR_DIFFS

    def wants(path: str, size: int) -> bool:
        nonlocal room
        if not brief.scope.may_write(path):
            return brief.worker.auto_revert
        if size > room or not is_diffed(path.removeprefix(brief.scope.watched or ""), size):
            return False
        room -= max(size, _BLOCK_BYTES)
        return True

    return wants


def is_diffed(name: str, size: int) -> bool:
    *folders, file = name.split("/")
    return size <= _LARGEST_DIFFED and _NOT_DIFFED.isdisjoint(folders) and not is_secret_file(file)


def drop_copies_for_diffs(home: Home, brief: Brief) -> None:
    """Once a task has no open turn. Those for a revert stay, which saves the next task from reading every file."""
    saved = BaselineFiles.of(home, brief.worker.id)
    with suppress(DegradedError, OSError):
        snapshot = read_baseline(home, brief.worker.id).snapshot
        entries = snapshot.entries.items() if brief.worker.auto_revert else ()
        _keep_only(
            saved, {each.content for name, each in entries if not brief.scope.may_write(f"{snapshot.root}/{name}")}
        )


def _keep_only(saved: BaselineFiles, contents: set[str]) -> None:
    for name in set(os.listdir(saved.copies)) - contents:
        (saved.copies / name).unlink()


def read_baseline(home: Home, worker_id: str) -> Baseline:
    path = BaselineFiles.of(home, worker_id).record
    baseline = read_record(path, VERSION, _decode)
    if baseline is None:
        raise DegradedError("no_baseline", f"{path} is gone", "Check the workspace by hand.")
    return baseline


def unwatched(home: Home) -> tuple[str, ...]:
    """The directories that are not audited: the Hermes home and our own, which change during every turn."""
    return os.path.realpath(home.root), os.path.realpath(cache_root()), os.path.realpath(claims_folder().parent)


def _decode(data: dict[str, Any]) -> Baseline:
    root, taken_ns, entries = data["snapshot"]
    snapshot = Snapshot(root, taken_ns, {name: SnapshotEntry(*entry) for name, entry in entries.items()})
    return Baseline(snapshot, GitHistory(*data["history"]) if data["history"] else None, data["git_fault"])
