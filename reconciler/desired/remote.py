"""A desired state that is pulled from a Git repository."""

import os
import posixpath
from typing import NamedTuple

from reconciler.desired.folders import DEFAULT_FOLDER, MARKERS, CommittedFolder, is_state
from reconciler.git.checkout import repository_root
from reconciler.git.objects import Objects
from reconciler.model.errors import InputError
from reconciler.model.text import some
from reconciler.model.tree import short
from reconciler.model.urls import is_path, url_problem
from reconciler.storage.files import real


class Remote(NamedTuple):
    url: str
    ref: str | None
    path: str | None = None  # of the state in the repository; None to look for it

    @classmethod
    def parse(cls, state: str, ref: str | None, path: str | None = None) -> "Remote":
        """From a URL, or the path of a repository or of a directory in one."""
        if ref is not None and (not ref or ref[0] in "-+" or any(c in ref for c in ": \n")):
            raise InputError(
                "usage", f"--ref {ref} is not a branch, a tag, a pattern of tags or a commit", "Correct it."
            )
        path = posixpath.normpath(path) if path else None
        if path and path.partition("/")[0] in ("", ".."):
            raise InputError(
                "usage", f"--path {path} is outside the repository", "Write it from the repository's root."
            )
        if not is_path(state):
            if problem := url_problem(state):
                raise InputError("usage", f"--state: {problem[0]}", problem[1])
            return cls(state, ref, path)
        folder = real(os.path.expanduser(state))
        root = None if (folder / "objects").is_dir() or not folder.exists() else repository_root(folder)
        if root is None or root == folder:
            return cls(str(folder), ref, path)
        return cls(str(root), ref, (folder / (path or "")).relative_to(root).as_posix())

    def folder_in(self, objects: Objects, commit: str) -> CommittedFolder:
        """`desired-state`, else the root, else the one other directory that looks like a state."""
        for path in (self.path,) if self.path else (DEFAULT_FOLDER, "."):
            if is_state(folder := CommittedFolder(objects, commit, path)):
                return folder
        root = objects.find(commit, self.path or ".")
        files = [path for path, _ in objects.walk(root.key)] if root and root.kind == "folder" else []
        others = {posixpath.dirname(path) for path in files if posixpath.basename(path) in MARKERS}
        if len(others) == 1:
            return CommittedFolder(objects, commit, posixpath.join(self.path or "", others.pop()))
        found = "several desired states" if others else "no desired state"
        message = f"commit {short(commit)} of {self.url} has {found}{f' in {self.path}' if self.path else ''}"
        if others:
            paths = sorted(posixpath.join(self.path or "", other) for other in others)
            raise InputError("no_state", message, f"Choose one with --path: {some(paths)}.")
        remedy = "Correct the path." if self.path else f"Keep one in {DEFAULT_FOLDER}/ or at the repository's root."
        raise InputError("no_state", message, remedy)
