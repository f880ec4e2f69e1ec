"""Where the checkout that `check` reads is not the commit that hosts will read."""

import os
from collections.abc import Iterator, Sequence

from reconciler.desired.folders import WorkingFolder, yaml_names
from reconciler.desired.state import State
from reconciler.git import run_git
from reconciler.git.checkout import repository_root
from reconciler.model.errors import Fault, Place
from reconciler.model.lock import LOCK_FILE
from reconciler.review.results import Objections

_REWRITING = ("working-tree-encoding", "filter", "ident")
_SUBMODULE = "160000 "


def compare_with_commit(folder: WorkingFolder, state: State, found: Objections) -> None:
    skills = [skill.local for skill in state.desired.skills.values() if skill.local]
    names = [*yaml_names(folder), LOCK_FILE, *skills]
    found.warnings += [_refused(folder, name, "link") for name in names if (folder.path / name).is_symlink()]
    if folder.path.is_symlink() and repository_root(folder.path.absolute().parent):
        found.warnings.append(_refused(folder, "", "link"))
    if repository_root(folder.path) is None:
        return
    listed = os.fsdecode(run_git(folder.path, "ls-files", "--stage", "-z")).split("\0")[:-1]
    starts = tuple(f"{os.path.normpath(name)}/" for name in names)
    entries = (entry.partition("\t") for entry in listed)
    stages = {path: stage for stage, _, path in entries if f"{path}/".startswith(starts)}
    found.warnings += [
        _refused(folder, path, "submodule") for path, stage in stages.items() if stage.startswith(_SUBMODULE)
    ]
    found.errors += _rewritten(folder, list(stages))


def _refused(folder: WorkingFolder, name: str, kind: str) -> Fault:
    message = f"it is a {kind}, so a host that pulls this state from a Git URL will refuse it"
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
