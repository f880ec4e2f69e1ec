"""The audit after a turn: what really changed, and which of it was out of scope."""

import os
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from reconciler.git.process import GitError
from reconciler.hermes.home import Home
from reconciler.model.text import some
from reconciler.workers.baseline import Baseline, unwatched
from reconciler.workers.commits import History, Move, moved_at, moves, read_history
from reconciler.workers.scope import Scope, within, within_any
from reconciler.workers.snapshot import Difference, Entry, Snapshot, differences, take_snapshot
from reconciler.workers.task import Change, ChangeKind, Violation


class Findings(NamedTuple):
    changes: tuple[Change, ...]  # within the scope
    stray_files: tuple[Violation, ...]
    stray_moves: tuple[Move, ...]
    warnings: tuple[str, ...]


def audit(home: Home, scope: Scope, baseline: Baseline, until: float | None) -> Findings:
    """What changed after `until`, when the turn had ended, is somebody else's work and is left out."""
    before = baseline.snapshot
    after = take_snapshot(before.root, unwatched(home), before)
    changes, stray_files, stray_moves, later, warnings = [], [], [], [], []
    for name, old, new in _whole_repositories(differences(before, after), scope):
        path, kind = os.path.join(before.root, name), _kind(old, new)
        if until is not None and _changed_at(after, name) > until:
            later.append(name)
        elif not (scope.may_create_folder if old is None and kind == "folder" else scope.may_write)(path):
            stray_files.append(Violation(name, how(old, new), kind))
        elif kind != "folder":
            changes.append(_change(name, old, new))
    try:
        for history, move in _moves(baseline):
            if until is not None and moved_at(history, move.ref) > until:
                later.append(move.ref)
            elif scope.write_roots and all(map(scope.may_write, move.paths)):
                changes.append(_commit_change(move))
            else:
                stray_moves.append(move)
    except GitError as error:
        warnings.append(f"commits were not checked: {error}")
        unexplained = not any(violation.path.split("/")[0] == ".git" for violation in stray_files)
        if until is None and unexplained and _guards_repository(scope, baseline):
            stray_files.append(Violation(".git", "modified", "repository", note="Git can no longer read it"))
    if later:
        warnings.append(f"changed after a turn had ended, so not put down to it: {some(later)}")
    warnings += _blind_spots(after, changes)
    return Findings(tuple(changes), tuple(stray_files), tuple(stray_moves), tuple(warnings))


def how(old: object, new: object) -> ChangeKind:
    return "created" if old is None else "deleted" if new is None else "modified"


def merged(earlier: Iterable[Change], later: Iterable[Change]) -> tuple[Change, ...]:
    """The net effect of two turns."""
    by_name = {(change.kind == "commit", change.path): change for change in earlier}
    for change in later:
        was = by_name.get(key := (change.kind == "commit", change.path), change).was
        by_name[key] = change._replace(was=was, change=how(was, change.now))
    return tuple(change for _, change in sorted(by_name.items()) if change.was != change.now)


def _whole_repositories(found: Iterable[Difference], scope: Scope) -> Iterator[Difference]:
    """A `.git` that came or went out of scope is one change, so that a revert does not take it apart."""
    whole: list[str] = []
    for name, old, new in found:
        if within_any(name, whole):
            continue
        came_or_went = not (old and new and old.kind == new.kind)
        if os.path.basename(name) == ".git" and came_or_went and not scope.may_write(f"{scope.watched}/{name}"):
            whole.append(name)
        yield name, old, new


def _guards_repository(scope: Scope, baseline: Baseline) -> bool:
    """Whether the workspace had a sound repository of its own, which the task may not write."""
    root, history = baseline.snapshot.root, baseline.history
    return history is not None and history.top == root and not scope.may_write(f"{root}/.git")


def _kind(old: Entry | None, new: Entry | None) -> str:
    """A folder only when no file was there, before or after."""
    return next((entry.kind for entry in (new, old) if entry and entry.kind != "folder"), "folder")


def _change(name: str, old: Entry | None, new: Entry | None) -> Change:
    was, now = (entry.fingerprint if entry else None for entry in (old, new))
    change = Change(name, how(old, new), _kind(old, new), was=was, now=now)
    if new and new.kind == "file":
        return change._replace(sha256=new.content or None, size=new.size)
    return change._replace(target=new.content) if new and new.kind == "link" else change


def _commit_change(move: Move) -> Change:
    return Change(move.ref, how(move.old, move.new), "commit", target=move.new, was=move.old, now=move.new)


def _changed_at(snapshot: Snapshot, name: str) -> float:
    """For what is gone: when the nearest folder that remains last changed."""
    while name and name not in snapshot.entries:
        name = os.path.dirname(name)
    if name:
        return snapshot.entries[name].changed_ns / 1e9
    return os.stat(snapshot.root).st_ctime if os.path.exists(snapshot.root) else 0


def _blind_spots(after: Snapshot, changes: list[Change]) -> Iterator[str]:
    if unreadable := [name for name, entry in after.entries.items() if entry.kind == "unreadable"]:
        yield f"not readable, so only partly checked: {some(sorted(unreadable))}"
    links = (change.path for change in changes if change.kind == "link" and change.target)
    leaving = [name for name in links if not within(os.path.realpath(f"{after.root}/{name}"), after.root)]
    if leaving:
        yield f"new links lead out of the workspace, where writes are not seen: {some(leaving)}"


def _moves(baseline: Baseline) -> Iterator[tuple[History, Move]]:
    """In a repository that is larger than the workspace, only those that touch the workspace."""
    if baseline.git_fault:
        raise GitError("git", baseline.git_fault)
    root, before = baseline.snapshot.root, baseline.history
    after = read_history(root) if before else None
    if before is None or after is None or after.top != before.top:  # then `.git` itself shows as changed
        return
    for move in moves(before, after):
        inside = tuple(path for path in move.paths if within(path, root))
        if inside or after.top == root:
            yield after, move._replace(paths=inside)
