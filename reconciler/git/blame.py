"""Who committed what a working directory holds."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Literal, NamedTuple

from reconciler.git.checkout import repository_root
from reconciler.git.objects import Objects

_FIELDS = ("%H", "%P", "%ct", "%an <%ae>", "%cn <%ce>", "%s")
_LOG = ("log", "-z", "--no-show-signature", "--no-follow", "--encoding=UTF-8", "--topo-order", "--parents")


class StateCommit(NamedTuple):
    id: str
    parents: Sequence[str]  # the nearest that changed the same path
    time: int
    author: str
    committer: str
    subject: str


class Blame(NamedTuple):
    """`shallow` is for the oldest commit of a shallow clone, which only stands in for those before it."""

    status: Literal["committed", "shallow", "uncommitted", "no_repository", "unknown", "inherited"]
    commit: StateCommit | None = None


def blame_entry(file: Path, has_entry: Callable[[bytes], bool]) -> Blame:
    """The commit since which every version of a file has an entry.

    `git blame` goes by lines, so it would miss a key that was deleted, and credit whoever reformatted the file.
    """
    file = file.resolve()
    root = repository_root(file.parent)
    if root is None:
        return Blame("no_repository")
    path = file.relative_to(root).as_posix()
    with Objects(root) as objects:

        def holds(commit: str) -> bool:
            item = objects.find(commit, path)
            return item is not None and item.kind in ("file", "executable") and has_entry(objects.read(item.key))

        log = _log(objects, path)
        if not log or not holds(log[0].id):
            return Blame("uncommitted")
        by_id = {commit.id: commit for commit in log}
        commit = log[0]
        while parent := next(filter(holds, commit.parents), None):
            commit = by_id[parent]
        return _blame_on(commit, objects)


def blame_folder(folder: Path) -> Blame:
    """The last commit that changed anything in a directory."""
    folder = folder.resolve()
    root = repository_root(folder)
    if root is None:
        return Blame("no_repository")
    path = folder.relative_to(root).as_posix()
    with Objects(root) as objects:
        log = _log(objects, path)
        edits = objects.repository.git.run(["status", "--porcelain", "--untracked-files=all", "--", path])
        if edits or not log:
            return Blame("uncommitted")
        return _blame_on(log[0], objects)


def _log(objects: Objects, path: str) -> list[StateCommit]:
    """The commits that changed a path, newest first. A repository without a commit has none."""
    arguments = [*_LOG, f"--format={'%n'.join(_FIELDS)}", "--ignore-missing", "HEAD", "--", path]
    records = objects.repository.git.run(arguments).decode("utf-8", "replace").split("\0")
    return [_commit(record) for record in records if record]


def _commit(record: str) -> StateCommit:
    commit, parents, time, author, committer, subject = record.split("\n", len(_FIELDS) - 1)
    return StateCommit(commit, parents.split(), int(time or 0), author, committer, subject)


def _blame_on(commit: StateCommit, objects: Objects) -> Blame:
    headers, _, _ = objects.read(commit.id).partition(b"\n\n")
    is_cut_off = b"\nparent " in headers and objects.resolve(f"{commit.id}^") is None
    return Blame("shallow" if is_cut_off else "committed", commit)
