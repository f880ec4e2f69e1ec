"""`--diff`: the lines behind a plan's changes and its held drift."""

import os
import stat
from collections.abc import Iterable
from pathlib import Path

from reconciler.hermes.home import Home
from reconciler.host.library import Library
from reconciler.model import limits
from reconciler.model.differences import file_diff
from reconciler.model.errors import DegradedError
from reconciler.model.inventory import Installed
from reconciler.model.tree import File, FileChange, Tree
from reconciler.plan.changes import Plan
from reconciler.plan.projection import project
from reconciler.storage.files import real


def plan_diffs(home: Home, plan: Plan, library: Library) -> dict[str, list[str]]:
    """By skill: from the host to what apply puts there or, for held drift, the edit itself."""
    diffs = {}
    for change in plan.skills:
        live = _live_files(home, change.source, change.files)
        diffs[change.name] = _diff(change.name, change.files, live, _projected(change.after, library))
    for hold in plan.held:
        if hold.files and (skill := plan.result.skills.get(hold.name)):
            try:
                applied = _projected(skill, library)
            except DegradedError as error:
                diffs[hold.name] = [f"\\ no diff: {error}"]
            else:
                diffs[hold.name] = _diff(hold.name, hold.files, applied, _live_files(home, skill.folder, hold.files))
    return diffs


def _projected(skill: Installed | None, library: Library) -> Tree:
    return project(skill.name, library.tree(skill), sandboxed=skill.sandbox is not None) if skill else Tree([])


def _diff(name: str, files: Iterable[FileChange], old: Tree, new: Tree) -> list[str]:
    return [line for path, _ in files for line in file_diff(f"{name}/{path}", old.get(path), new.get(path))]


def _live_files(home: Home, folder: str | None, files: Iterable[FileChange]) -> Tree:
    if folder is None or (home.skills / folder).is_symlink():
        return Tree([])
    return Tree(filter(None, (_live_file(home.skills / folder, path) for path, _ in files)))


def _live_file(folder: Path, path: str) -> File | None:
    file = folder / path
    try:
        info = file.lstat()
        if stat.S_ISDIR(info.st_mode) or not real(file.parent).is_relative_to(real(folder)):
            return None
        if stat.S_ISREG(info.st_mode) and info.st_size <= limits.BYTES_PER_SKILL:
            return File(path, bool(info.st_mode & stat.S_IXUSR), file.read_bytes())
        what = b"a link to " + os.fsencode(file.readlink()) if file.is_symlink() else b"not shown"
    except OSError:
        return None
    return File(path, False, b"(" + what + b")\n")
