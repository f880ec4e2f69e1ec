"""`auto_revert`: undoes what a turn changed outside its roots, and keeps a copy of the content that it removes."""

import hashlib
import os
import shutil
from collections.abc import Iterator
from pathlib import Path

from reconciler.git.process import GitError
from reconciler.storage.files import write_atomically
from reconciler.workers.baseline import Baseline, BaselineFiles
from reconciler.workers.commits import GitHistory, Move, copy_index, undo_move
from reconciler.workers.snapshot import SnapshotEntry
from reconciler.workers.task import Violation


class _CannotRestoreError(Exception):
    pass


def revert_files(
    violations: tuple[Violation, ...], baseline: Baseline, saved: BaselineFiles, rescue: Path
) -> tuple[Violation, ...]:
    """Restore each path to its state at the start of the turn, so that earlier uncommitted edits are kept."""
    root, entries = Path(baseline.snapshot.root), baseline.snapshot.entries
    root.mkdir(parents=True, exist_ok=True)
    results = {violation.path: _attempted(violation, baseline) for violation in violations}
    # Children are cleared away before their parents, and parents are restored before their children.
    steps = [(_clear, name) for name in sorted(results, reverse=True)]
    steps += [(_restore, name) for name in sorted(results)]
    for step, name in steps:
        try:
            if results[name].reverted:
                step(root / name, entries.get(name), saved.copies, rescue / name)
        except (OSError, _CannotRestoreError) as error:
            results[name] = results[name]._replace(reverted=False, note=f"not reverted: {error}")
    return tuple(
        violation._replace(copy=str(rescue / name)) if os.path.lexists(rescue / name) else violation
        for name, violation in results.items()
    )


def keep_originals(
    violations: tuple[Violation, ...], baseline: Baseline, saved: BaselineFiles, rescue: Path
) -> Iterator[Violation]:
    """Rescue the earlier content of each file that was not reverted.

    The baseline may hold the only copy of it, and the next turn replaces the baseline.
    """
    for violation in violations:
        old = baseline.snapshot.entries.get(violation.path)
        if not violation.reverted and old and old.kind == "file" and (saved.copies / old.content).is_file():
            kept = rescue / violation.path
            write_atomically(kept, (saved.copies / old.content).read_bytes(), mode=old.mode)
            yield violation.noting(f"what it held before is in {kept}")
        else:
            yield violation


def revert_move(violation: Violation, move: Move, history: GitHistory, saved: BaselineFiles, keep_as: str) -> Violation:
    """Put a ref back, and restore Git's index if the ref is checked out. Files in scope stay, uncommitted."""
    try:
        kept = undo_move(history, move, keep_as)
        if move.ref == "HEAD" or history.refs["HEAD"] == f"ref: {move.ref}":
            copy_index(saved.git_index, Path(history.index_file))
    except (GitError, OSError) as error:
        return violation.noting(f"not reverted: {error}")
    return violation._replace(reverted=True, copy=kept)


def _attempted(violation: Violation, baseline: Baseline) -> Violation:
    """Mark a violation as reverted, which a failing step undoes. A lost repository cannot be reverted at all."""
    root, old = baseline.snapshot.root, baseline.snapshot.entries.get(violation.path)
    path = Path(root, violation.path)
    gone = path.name == ".git" and old and old.kind == "folder" and (path.is_symlink() or not path.is_dir())
    if gone or violation.kind == "repository":
        return violation.noting("not reverted: we keep no copy of a repository")
    return violation._replace(reverted=True)


def _clear(path: Path, old: SnapshotEntry | None, copies: Path, kept: Path) -> None:
    if old:
        _require_restorable(old, copies)
    if not _has_real_parents(path) or not os.path.lexists(path):
        return
    is_directory = path.is_dir() and not path.is_symlink()
    if is_directory and old and old.kind == "folder":
        return
    if (
        is_directory and path.name != ".git"
    ):  # a `.git` is moved whole, since it holds files that the audit does not watch
        path.rmdir()
        return
    kept.parent.mkdir(parents=True, exist_ok=True)
    shutil.move(path, kept)


def _restore(path: Path, old: SnapshotEntry | None, copies: Path, kept: Path) -> None:
    if old is None:
        return
    if not _has_real_parents(path):
        raise _CannotRestoreError("a link has taken the place of its directory")
    if old.kind == "link":
        path.symlink_to(old.content)
        return
    if old.kind == "folder":
        path.mkdir(parents=True, exist_ok=True)
    else:
        if path.parent.match(".git/info"):  # the only directory that a snapshot leaves out
            path.parent.mkdir(exist_ok=True)
        with open(copies / old.content, "rb") as copy, open(path, "xb") as file:
            path.chmod(old.mode)  # before the content, which may be secret
            shutil.copyfileobj(copy, file)
    path.chmod(old.mode)


def _require_restorable(old: SnapshotEntry, copies: Path) -> None:
    if old.kind in ("folder", "link"):
        return
    if not old.content:
        raise _CannotRestoreError("it was too large to copy, unreadable, or not a regular file")
    with open(copies / old.content, "rb") as copy:
        if hashlib.file_digest(copy, "sha256").hexdigest() != old.content:
            raise _CannotRestoreError("our copy of it is damaged")


def _has_real_parents(path: Path) -> bool:
    """False if a parent has become a symlink, so that the path now leads to a different file."""
    return os.path.realpath(path.parent) == str(path.parent)
