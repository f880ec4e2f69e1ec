"""`auto_revert`: putting back what a turn changed outside its roots, and keeping what that displaces."""

import hashlib
import os
import shutil
from collections.abc import Iterator
from pathlib import Path

from reconciler.git.process import GitError
from reconciler.storage.files import write_atomically
from reconciler.workers.baseline import Baseline, Shelf
from reconciler.workers.commits import History, Move, copy_index, undo_move
from reconciler.workers.snapshot import Entry
from reconciler.workers.task import Violation


class _CannotRestoreError(Exception):
    pass


def revert_files(
    violations: tuple[Violation, ...], baseline: Baseline, shelf: Shelf, rescue: Path
) -> tuple[Violation, ...]:
    """Each path is put back as the turn found it, so an edit that was there before stays."""
    root, entries = Path(baseline.snapshot.root), baseline.snapshot.entries
    root.mkdir(parents=True, exist_ok=True)
    results = {violation.path: _attempted(violation, baseline) for violation in violations}
    # Children are cleared away before their parents, and parents are restored before their children.
    steps = [(_clear, name) for name in sorted(results, reverse=True)]
    steps += [(_restore, name) for name in sorted(results)]
    for step, name in steps:
        try:
            if results[name].reverted:
                step(root / name, entries.get(name), shelf.copies, rescue / name)
        except (OSError, _CannotRestoreError) as error:
            results[name] = results[name]._replace(reverted=False, note=f"not reverted: {error}")
    return tuple(
        violation._replace(copy=str(rescue / name)) if os.path.lexists(rescue / name) else violation
        for name, violation in results.items()
    )


def keep_originals(
    violations: tuple[Violation, ...], baseline: Baseline, shelf: Shelf, rescue: Path
) -> Iterator[Violation]:
    """The shelf may hold the only copy of a file that was not put back, and the next turn clears it."""
    for violation in violations:
        old = baseline.snapshot.entries.get(violation.path)
        if not violation.reverted and old and old.kind == "file" and (shelf.copies / old.content).is_file():
            kept = rescue / violation.path
            write_atomically(kept, (shelf.copies / old.content).read_bytes(), mode=old.mode)
            yield violation.noting(f"what it held before is in {kept}")
        else:
            yield violation


def revert_move(violation: Violation, move: Move, history: History, shelf: Shelf, keep_as: str) -> Violation:
    """What was staged returns with the branch. The commit's files in scope stay, uncommitted."""
    try:
        kept = undo_move(history, move, keep_as)
        if move.ref == "HEAD" or history.refs["HEAD"] == f"ref: {move.ref}":
            copy_index(shelf.git_index, Path(history.index_file))
    except (GitError, OSError) as error:
        return violation.noting(f"not reverted: {error}")
    return violation._replace(reverted=True, copy=kept)


def _attempted(violation: Violation, baseline: Baseline) -> Violation:
    """Reverted until a step fails. A repository that was lost cannot be."""
    root, old = baseline.snapshot.root, baseline.snapshot.entries.get(violation.path)
    path = Path(root, violation.path)
    gone = path.name == ".git" and old and old.kind == "folder" and (path.is_symlink() or not path.is_dir())
    if gone or violation.kind == "repository":
        return violation.noting("not reverted: we keep no copy of a repository")
    return violation._replace(reverted=True)


def _clear(path: Path, old: Entry | None, copies: Path, kept: Path) -> None:
    if old:
        _require_restorable(old, copies)
    if not _has_real_parents(path) or not os.path.lexists(path):
        return
    is_folder = path.is_dir() and not path.is_symlink()
    if is_folder and old and old.kind == "folder":
        return
    if is_folder and path.name != ".git":  # which holds more than the audit watches
        path.rmdir()
        return
    kept.parent.mkdir(parents=True, exist_ok=True)
    shutil.move(path, kept)


def _restore(path: Path, old: Entry | None, copies: Path, kept: Path) -> None:
    if old is None:
        return
    if not _has_real_parents(path):
        raise _CannotRestoreError("a link has taken the place of its folder")
    if old.kind == "link":
        path.symlink_to(old.content)
        return
    if old.kind == "folder":
        path.mkdir(parents=True, exist_ok=True)
    else:
        if path.parent.match(".git/info"):  # the one folder that a snapshot leaves out
            path.parent.mkdir(exist_ok=True)
        with open(copies / old.content, "rb") as copy, open(path, "xb") as file:
            path.chmod(old.mode)  # before the content, which may be secret
            shutil.copyfileobj(copy, file)
    path.chmod(old.mode)


def _require_restorable(old: Entry, copies: Path) -> None:
    if old.kind in ("folder", "link"):
        return
    if not old.content:
        raise _CannotRestoreError("it was too large to copy, unreadable, or not a regular file")
    with open(copies / old.content, "rb") as copy:
        if hashlib.file_digest(copy, "sha256").hexdigest() != old.content:
            raise _CannotRestoreError("our copy of it is damaged")


def _has_real_parents(path: Path) -> bool:
    """Else the path leads through a link that the turn made, to a file that is not the one meant."""
    return os.path.realpath(path.parent) == str(path.parent)
