"""The audit after a turn: what really changed, and which of it was out of scope."""

import os
from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from reconciler.git.process import GitError
from reconciler.hermes.home import Home
from reconciler.model.text import some
from reconciler.workers.baseline import Baseline, unwatched
from reconciler.workers.brief import Brief
from reconciler.workers.commits import GitHistory, Move, moved_at, moves, read_history
from reconciler.workers.ignored import ignored_in
from reconciler.workers.scope import Scope, within, within_any
from reconciler.workers.snapshot import Difference, Snapshot, SnapshotEntry, differences, take_snapshot
from reconciler.workers.staging_area import INDEX
from reconciler.workers.task import ChangeKind, Violation, WorkspaceChange

_OF_GIT = ("commit", "staged")


class Findings(NamedTuple):
    changes: tuple[WorkspaceChange, ...]  # within the scope
    stray_files: tuple[Violation, ...]
    stray_moves: tuple[Move, ...]
    warnings: tuple[str, ...]
    ignored: frozenset[str] = frozenset()


class _FileAudit(NamedTuple):
    changes: list[WorkspaceChange]
    violations: list[Violation]
    later: list[str]  # paths that changed after the turn had ended


class _RefAudit(NamedTuple):
    changes: list[WorkspaceChange]
    stray_moves: list[Move]
    later: list[str]  # refs that moved after the turn had ended
    error: GitError | None  # set if Git failed before every ref was checked


def audit(home: Home, brief: Brief, baseline: Baseline, until: float | None, written: Collection[str]) -> Findings:
    """Compare the workspace with its baseline.

    `until` is when the turn ended, if that was a while ago. Later changes are not attributed to the turn.
    `written` is what a file tool wrote outside the roots, which is never ignored.
    """
    scope = brief.scope
    after = take_snapshot(baseline.snapshot.root, unwatched(home), baseline.snapshot)
    found = list(differences(baseline.snapshot, after))
    ignored = ignored_in(found, brief.worker.scope_ignore, written)
    files = _audit_files(scope, [each for each in found if each[0] not in ignored], after, until)
    refs = _audit_refs(scope, baseline, until)
    changes = files.changes + refs.changes
    stray_files = tuple(files.violations)
    warnings = []
    if refs.error is not None:
        warnings.append(f"commits were not checked: {refs.error}")
        explained = any(violation.path.split("/")[0] == ".git" for violation in stray_files)
        if until is None and not explained and _guards_repository(scope, baseline):
            stray_files += (Violation(".git", "modified", "repository", note="Git can no longer read it"),)
    if later := files.later + refs.later:
        warnings.append(f"changed after a turn had ended, so not attributed to it: {some(later)}")
    warnings += _blind_spots(after, changes)
    return Findings(tuple(changes), stray_files, tuple(refs.stray_moves), tuple(warnings), frozenset(ignored))


def _audit_files(scope: Scope, found: Iterable[Difference], after: Snapshot, until: float | None) -> _FileAudit:
    changes, violations, later = [], [], []
    for name, old, new in _whole_repositories(found, scope):
        kind = _kind(old, new)
        is_new_directory = old is None and kind == "folder"
        allows = scope.may_create_directory if is_new_directory else scope.may_write
        if until is not None and _changed_at(after, name) > until:
            later.append(name)
        elif not allows(os.path.join(after.root, name)):
            violations.append(Violation(name, how(old, new), kind))
        elif kind != "folder":
            changes.append(_change(name, old, new))
    return _FileAudit(changes, violations, later)


def _audit_refs(scope: Scope, baseline: Baseline, until: float | None) -> _RefAudit:
    changes, stray_moves, later = [], [], []
    try:
        for history, move in _moves(baseline):
            if until is not None and moved_at(history, move.ref) > until:
                later.append(move.ref)
            elif scope.write_roots and all(map(scope.may_write, move.paths)):
                changes.append(_commit_change(move))
            elif move.ref == INDEX:  # what is staged within the roots stays so
                stray_moves.append(move._replace(paths=tuple(path for path in move.paths if not scope.may_write(path))))
            else:
                stray_moves.append(move)
    except GitError as error:
        return _RefAudit(changes, stray_moves, later, error)
    return _RefAudit(changes, stray_moves, later, None)


def how(old: object, new: object) -> ChangeKind:
    if old is None:
        return "created"
    return "deleted" if new is None else "modified"


def merged(earlier: Iterable[WorkspaceChange], later: Iterable[WorkspaceChange]) -> tuple[WorkspaceChange, ...]:
    """The net effect of two turns."""
    by_name = {(change.kind in _OF_GIT, change.path): change for change in earlier}
    for change in later:
        was = by_name.get(key := (change.kind in _OF_GIT, change.path), change).was
        by_name[key] = change._replace(was=was, change=how(was, change.now))
    return tuple(change for _, change in sorted(by_name.items()) if change.was != change.now)


def _whole_repositories(found: Iterable[Difference], scope: Scope) -> Iterator[Difference]:
    """Treat a `.git` that was created or deleted out of scope as one change, so that it is reverted as a whole."""
    whole: list[str] = []
    for name, old, new in found:
        if within_any(name, whole):
            continue
        came_or_went = not (old and new and old.kind == new.kind)
        if os.path.basename(name) == ".git" and came_or_went and not scope.may_write(f"{scope.watched}/{name}"):
            whole.append(name)
        yield name, old, new


def _guards_repository(scope: Scope, baseline: Baseline) -> bool:
    """Whether the workspace began as the top of a readable repository whose `.git` the task may not write."""
    root, history = baseline.snapshot.root, baseline.history
    return history is not None and history.top == root and not scope.may_write(f"{root}/.git")


def _kind(old: SnapshotEntry | None, new: SnapshotEntry | None) -> str:
    """The kind to report for a change. It is "directory" only if the path was nothing but a directory."""
    return next((entry.kind for entry in (new, old) if entry and entry.kind != "folder"), "folder")


def _change(name: str, old: SnapshotEntry | None, new: SnapshotEntry | None) -> WorkspaceChange:
    was, now = (entry.fingerprint if entry else None for entry in (old, new))
    change = WorkspaceChange(name, how(old, new), _kind(old, new), was=was, now=now)
    if new and new.kind == "file":
        return change._replace(sha256=new.content or None, size=new.size)
    return change._replace(target=new.content) if new and new.kind == "link" else change


def _commit_change(move: Move) -> WorkspaceChange:
    if move.ref == INDEX:
        return WorkspaceChange(INDEX, "modified", "staged", was=move.old, now=move.new)
    return WorkspaceChange(move.ref, how(move.old, move.new), "commit", target=move.new, was=move.old, now=move.new)


def _changed_at(snapshot: Snapshot, name: str) -> float:
    """When a path last changed. For a deleted path, that is when its nearest remaining parent last changed."""
    while name and name not in snapshot.entries:
        name = os.path.dirname(name)
    if name:
        return snapshot.entries[name].changed_ns / 1e9
    return os.stat(snapshot.root).st_ctime if os.path.exists(snapshot.root) else 0


def _blind_spots(after: Snapshot, changes: list[WorkspaceChange]) -> Iterator[str]:
    if unreadable := [name for name, entry in after.entries.items() if entry.kind == "unreadable"]:
        yield f"not readable, so only partly checked: {some(sorted(unreadable))}"
    links = (change.path for change in changes if change.kind == "link" and change.target)
    leaving = [name for name in links if not within(os.path.realpath(f"{after.root}/{name}"), after.root)]
    if leaving:
        yield f"new links lead out of the workspace, where writes are not seen: {some(leaving)}"


def _moves(baseline: Baseline) -> Iterator[tuple[GitHistory, Move]]:
    """The refs that moved. If the workspace is only part of a repository, just those that touch the workspace."""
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
