"""A diff of what a turn changed within its scope."""

from collections.abc import Iterable
from pathlib import Path

from reconciler.audit.known.secrets import masked
from reconciler.model.differences import file_diff
from reconciler.model.tree import File
from reconciler.workers.baseline import Baseline, BaselineFiles, is_diffed
from reconciler.workers.brief import Brief
from reconciler.workers.masking import holds_private_key
from reconciler.workers.snapshot import SnapshotEntry
from reconciler.workers.task import WorkspaceChange

_MOST_CHARACTERS = 100_000  # for a task
_CUT = "\\ the diff is cut here\n"


class _NotKeptError(Exception):
    pass


def with_diff(
    earlier: str, changes: Iterable[WorkspaceChange], brief: Brief, baseline: Baseline, saved: BaselineFiles
) -> str:
    """`earlier`, and then the diff of each file of `changes`."""
    text = earlier
    for change in (change for change in changes if change.kind == "file"):
        if text.endswith(_CUT):
            break
        old = baseline.snapshot.entries.get(change.path)
        try:
            lines = file_diff(change.path, _before(change.path, old, saved), _after(change, baseline.snapshot.root))
        except (_NotKeptError, OSError):
            lines = [
                f"--- a/{change.path}",
                f"+++ b/{change.path}",
                f"\\ {change.change}, and not shown: large, secret or not kept",
            ]
        part = brief.redacted("".join(f"{masked(line)}\n" for line in lines))
        text += part
        if len(text) > _MOST_CHARACTERS:
            text = text[:_MOST_CHARACTERS].rpartition("\n")[0] + "\n" + _CUT
    return text


def _before(name: str, old: SnapshotEntry | None, saved: BaselineFiles) -> File | None:
    if old is None or old.kind != "file":
        return None
    if not old.content or not is_diffed(name, old.size):
        raise _NotKeptError
    return File(name, bool(old.mode & 0o100), _shown(saved.copies / old.content))


def _after(change: WorkspaceChange, root: str) -> File | None:
    path = Path(root, change.path)
    if change.change == "deleted":
        return None
    if path.is_symlink() or not path.is_file() or not is_diffed(change.path, path.stat().st_size):
        raise _NotKeptError
    return File(change.path, bool(path.stat().st_mode & 0o100), _shown(path))


def _shown(path: Path) -> bytes:
    """A diff could show a key's lines without the header by which they are known."""
    data = path.read_bytes()
    if holds_private_key(data.decode(errors="replace")):
        raise _NotKeptError
    return data
