"""Where the checkout that `check` reads is not the commit that hosts will read."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from reconciler.desired.folders import WorkingFolder, yaml_names
from reconciler.desired.state import State
from reconciler.git import run_git
from reconciler.git.checkout import repository_root
from reconciler.model.bases import MOUNT
from reconciler.model.errors import Fault, Place
from reconciler.model.lock import LOCK_FILE
from reconciler.review.results import Objections

_REWRITING = ("working-tree-encoding", "filter", "ident")
_SUBMODULE, _LINK = "160000", "120000"


def compare_with_commit(folder: WorkingFolder, state: State, found: Objections) -> None:
    files = [*yaml_names(folder), LOCK_FILE]
    found.warnings += [_refused(folder, name, "link") for name in files if (folder.path / name).is_symlink()]
    if folder.path.is_symlink() and repository_root(folder.path.absolute().parent):
        found.warnings.append(_refused(folder, "", "link"))
    if repository_root(folder.path) is None:
        return
    listed = os.fsdecode(run_git(folder.path, "ls-files", "--stage", "-z")).split("\0")[:-1]
    modes = {path: stage.split()[0] for stage, _, path in (entry.partition("\t") for entry in listed)}
    paths = dict.fromkeys(version.resource.local for version in state.versions())
    resources = [os.path.normpath(path) for path in paths if path and MOUNT not in path]
    found.warnings += [_refused(folder, path, "link") for path in resources if _is_absolute_link(folder.path / path)]
    starts = tuple(f"{name}/" for name in (*files, *resources))
    read = [path for path in modes if f"{path}/".startswith(starts)]
    found.warnings += [_refused(folder, path, "submodule") for path in read if modes[path] == _SUBMODULE]
    has_links = any(modes[path] == _LINK for path in read)  # which may lead to any other file of the state
    found.errors += _rewritten(folder, list(modes) if has_links else read)


def _is_absolute_link(path: Path) -> bool:
    return path.is_symlink() and path.readlink().is_absolute()


def _refused(folder: WorkingFolder, name: str, kind: str) -> Fault:
    message = f"it is a {kind}, so a host that pulls this state from a Git URL will not get it"
    return Fault(kind, message, "Commit the thing itself.", Place(folder.label(name)))


def _rewritten(folder: WorkingFolder, paths: Sequence[str]) -> Iterator[Fault]:
    """With these attributes, a pull request could show the audit other text than it commits."""
    asked = os.fsencode("".join(f"{path}\0" for path in paths))
    answer = run_git(folder.path, "check-attr", "--stdin", "-z", *_REWRITING, stdin=asked)
    fields = os.fsdecode(answer).split("\0")[:-1]
    for path, attribute, value in zip(fields[::3], fields[1::3], fields[2::3], strict=True):
        if value not in ("unspecified", "unset"):
            message = f"Git's `{attribute}` attribute rewrites it in a checkout, so hosts may get other bytes"
            remedy = "Take the attribute off this file in .gitattributes."
            yield Fault("rewritten", message, remedy, Place(folder.label(path)))
