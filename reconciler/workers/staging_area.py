"""What a turn staged or stashed, which neither the files nor the branches show."""

import os
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path

from reconciler.git import run_git

INDEX, STASH = "index", "refs/stash"

Staged = Mapping[str, Sequence[str]]
"""By path in the repository: its mode and object as committed, and as staged."""


def read_staged(top: str, head: str | None) -> dict[str, list[str]]:
    fields = _git(top, "diff-index", "--cached", "--raw", "-z", "--no-renames", _or_empty(top, head)).split("\0")
    staged = {}
    for record, path in zip(fields[::2], fields[1::2], strict=False):
        old_mode, new_mode, old, new, _ = record.removeprefix(":").split()
        staged[path] = [f"{old_mode} {old}", f"{new_mode} {new}"]
    return staged


def read_stashes(top: str) -> list[str]:
    """The newest first."""
    exists = _git(top, "for-each-ref", STASH)
    return _git(top, "rev-list", "--walk-reflogs", STASH).split() if exists else []


def committed_between(top: str, old: str | None, new: str | None) -> set[str]:
    if old == new:
        return set()
    listed = _git(top, "diff-tree", "-r", "-z", "--name-only", _or_empty(top, old), _or_empty(top, new))
    return set(filter(None, listed.split("\0")))


def restaged(before: Staged, after: Staged, committed: set[str]) -> list[str]:
    """A path that a commit took out of the staging area is audited with that commit."""
    changed = [path for path, (_, entry) in after.items() if path not in before or before[path][1] != entry]
    return sorted([*changed, *(before.keys() - after.keys() - committed)])


def paths_of_stash(top: str, stash: str) -> list[str]:
    """Its parents are the commit that it was made on, the index, and perhaps the untracked files."""
    base, *others = _git(top, "rev-parse", f"{stash}^@").split()
    listed = "".join(_git(top, "diff-tree", "-r", "-z", "--name-only", base, each) for each in (stash, *others[:1]))
    listed += "".join(_git(top, "ls-tree", "-r", "-z", "--name-only", each) for each in others[1:])
    return sorted(set(filter(None, listed.split("\0"))))


def unstage(top: str, paths: Collection[str], before: Staged, now: Staged, keep_as: str) -> None:
    """Give these paths what was staged before. What is staged now stays reachable, as a tree under `keep_as`."""
    _git(top, "update-ref", keep_as, _git(top, "write-tree").strip())
    known = {*before, *now}
    entries = {path: before[path][1] if path in before else now[path][0] for path in paths if path in known}
    listing = "".join(f"{entry}\t{path}\0" for path, entry in entries.items())
    run_git(Path(top), "update-index", "-z", "--index-info", stdin=os.fsencode(listing))


def drop_stash(top: str, stash: str, keep_as: str) -> None:
    _git(top, "update-ref", keep_as, stash)
    _git(top, "stash", "drop", "--quiet", f"stash@{{{read_stashes(top).index(stash)}}}")


def restore_stash(top: str, stash: str) -> None:
    _git(top, "stash", "store", "--message", _git(top, "log", "-1", "--format=%s", stash).strip(), stash)


def _or_empty(top: str, commit: str | None) -> str:
    return commit or _git(top, "hash-object", "-t", "tree", os.devnull).strip()


def _git(top: str, *arguments: str) -> str:
    return os.fsdecode(run_git(Path(top), *arguments))
