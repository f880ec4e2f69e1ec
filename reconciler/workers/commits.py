"""What a turn did to the workspace's Git history, which the files alone do not show."""

import os
import shutil
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from reconciler.git import run_git
from reconciler.git.process import GitError
from reconciler.storage.cache import key_of
from reconciler.workers.staging_area import (
    INDEX,
    STASH,
    Staged,
    committed_between,
    drop_stash,
    paths_of_stash,
    read_staged,
    read_stashes,
    restaged,
    restore_stash,
    unstage,
)

_SYMBOLIC = "ref: "


class GitHistory(NamedTuple):
    top: str  # the repository's work tree, which may lie above the workspace
    index_file: str  # the file that holds what is staged
    refs: Mapping[str, str]  # branches and tags, and HEAD as a commit or as "ref: BRANCH"
    elsewhere: list[str]  # branches checked out in other work trees, whose moves are ignored
    staged: Staged | None = None  # None in a baseline of an earlier release
    stashes: Sequence[str] = ()

    @property
    def head(self) -> str | None:
        return self.refs.get(self.refs["HEAD"].removeprefix(_SYMBOLIC), _commit(self.refs["HEAD"]))


class Move(NamedTuple):
    """A branch, a tag, HEAD or a stash that was created, moved or deleted; or a change of what is staged."""

    ref: str
    old: str | None
    new: str | None
    paths: tuple[str, ...]  # absolute paths that it changes, including any that a later commit changed back


def read_history(workspace: str) -> GitHistory | None:
    """None if the workspace is in no repository. Raises `GitError` if Git cannot read the repository."""
    directory = Path(workspace)
    if not any((parent / ".git").exists() for parent in (directory, *directory.parents)):
        return None
    top, git_dir = _lines(workspace, "rev-parse", "--show-toplevel", "--absolute-git-dir")
    top = os.path.realpath(top)
    fields = "--format=%(refname) %(objectname) %(worktreepath)"
    listed = [line.split(" ", 2) for line in _lines(top, "for-each-ref", fields, "refs/heads", "refs/tags")]
    refs = {name: commit for name, commit, _ in listed}
    elsewhere = [name for name, _, tree in listed if tree and os.path.realpath(tree) != top]
    try:
        refs["HEAD"] = _SYMBOLIC + _lines(top, "symbolic-ref", "--quiet", "HEAD")[0]
    except GitError:
        refs["HEAD"] = _lines(top, "rev-parse", "HEAD")[0]
    history = GitHistory(top, os.path.join(git_dir, "index"), refs, elsewhere)
    return history._replace(staged=read_staged(top, history.head), stashes=read_stashes(top))


def moves(before: GitHistory, after: GitHistory) -> Iterator[Move]:
    known = sorted(set(filter(None, map(_commit, before.refs.values()))))
    for ref in sorted(before.refs.keys() | after.refs.keys()):
        old, new = before.refs.get(ref), after.refs.get(ref)
        if old != new and ref not in before.elsewhere + after.elsewhere:
            ends = (before.head, after.head) if ref == "HEAD" else (old, new)
            yield Move(ref, old, new, _paths(after.top, *ends, known))
    if before.staged is not None:
        yield from _uncommitted_moves(before, after)


def _uncommitted_moves(before: GitHistory, after: GitHistory) -> Iterator[Move]:
    def whole(paths: Sequence[str]) -> tuple[str, ...]:
        return tuple(os.path.join(after.top, path) for path in paths)

    committed = committed_between(after.top, before.head, after.head) if before.staged else set()
    if paths := restaged(before.staged or {}, after.staged or {}, committed):
        yield Move(INDEX, key_of(repr(before.staged))[:12], key_of(repr(after.staged))[:12], whole(paths))
    for stash in sorted(set(before.stashes) ^ set(after.stashes)):
        old, new = (None, stash) if stash in after.stashes else (stash, None)
        yield Move(STASH, old, new, whole(paths_of_stash(after.top, stash)))


def moved_at(history: GitHistory, ref: str) -> float:
    """When the ref last moved, judged by the change time of the file that stores it."""
    for name in (ref, "packed-refs", "HEAD"):
        path = Path(history.top, _lines(history.top, "rev-parse", "--git-path", name)[0])
        if path.exists():
            return path.stat().st_ctime
    return 0


def undo_move(history: GitHistory, move: Move, keep_as: str) -> str | None:
    """Put the ref back. Returns the ref under which the displaced commits stay reachable."""
    if move.ref in (INDEX, STASH):
        return _undo_uncommitted(history, move, f"refs/reconciler/{keep_as}")
    kept = None
    if commit := _commit(move.new):
        kept = f"refs/reconciler/{keep_as}/{move.ref.removeprefix('refs/')}"
        _lines(history.top, "update-ref", kept, commit)
    if move.old is None:
        _lines(history.top, "update-ref", "--no-deref", "-d", move.ref)
    elif move.old.startswith(_SYMBOLIC):
        _lines(history.top, "symbolic-ref", move.ref, move.old.removeprefix(_SYMBOLIC))
    else:
        _lines(history.top, "update-ref", "--no-deref", move.ref, move.old)
    return kept


def _undo_uncommitted(history: GitHistory, move: Move, keep_below: str) -> str | None:
    top = history.top
    if move.ref == INDEX:
        now = read_history(top)
        paths = [os.path.relpath(path, top) for path in move.paths]
        unstage(top, paths, history.staged or {}, (now and now.staged) or {}, kept := f"{keep_below}/index")
        return kept
    if move.new:
        drop_stash(top, move.new, kept := f"{keep_below}/stash-{move.new[:12]}")
        return kept
    restore_stash(top, move.old or "")
    return None


def copy_index(source: Path, target: Path) -> None:
    """Copy Git's index with its modification time, which Git uses to decide which entries to check again."""
    if source.exists():
        shutil.copy2(source, target.with_suffix(".copying"))
        os.replace(target.with_suffix(".copying"), target)
    else:
        target.unlink(missing_ok=True)


def _paths(top: str, old: str | None, new: str | None, known: list[str]) -> tuple[str, ...]:
    if new is None:
        return (top,) if old else ()
    names = ("diff-tree", "-r", "-z", "--name-only", "--no-renames", "--no-commit-id")
    exclusions = "".join(f"^{commit}\n" for commit in known).encode()
    fresh = run_git(Path(top), "rev-list", "--ignore-missing", "--stdin", new, stdin=exclusions)
    listed = run_git(Path(top), *names, "--root", "-c", "--stdin", stdin=fresh)
    if old:
        listed += run_git(Path(top), *names, old, new)
    return tuple(sorted({os.path.join(top, os.fsdecode(name)) for name in listed.split(b"\0") if name}))


def _commit(value: str | None) -> str | None:
    return None if value is None or value.startswith(_SYMBOLIC) else value


def _lines(directory: str, *arguments: str) -> list[str]:
    return os.fsdecode(run_git(Path(directory), *arguments)).split("\n")[:-1]
