"""The two places from which a desired state is read: a working directory, and a directory in a commit."""

import os
import posixpath
import re
from collections.abc import Collection
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from reconciler.git.checkout import Checkout, inspect_checkout, revision_of
from reconciler.model import limits
from reconciler.model.errors import InputError, Place
from reconciler.model.exclusions import with_first_meaning
from reconciler.model.gated import titled
from reconciler.model.layout import DeadEndError, find
from reconciler.model.lock import LOCK_FILE
from reconciler.model.spec import Resource
from reconciler.model.tree import Tree
from reconciler.model.tree_rules import read_tree
from reconciler.storage.files import real

if TYPE_CHECKING:
    from reconciler.git.objects import Objects

DEFAULT_FOLDER = "desired-state"
MARKERS = frozenset({LOCK_FILE, "skills.yaml", "skills.yml"})
_SKILLS_SECTION = re.compile(rb"^\W{0,3}skills\W?:", re.M)


class StateFolder(Protocol):
    def label(self, name: str = "") -> str:
        """What messages call this directory, or a file in it."""

    def names(self) -> list[str]:
        """Everything directly in the directory, or nothing when there is no such directory."""

    def read(self, name: str) -> bytes | None: ...

    def local_tree(self, resource: Resource) -> Tree: ...

    def local_file(self, path: str) -> bytes | None:
        """A file that a declaration names. No link is followed to it."""

    def revision(self, content: str) -> str | None:
        """`content` is a key of the files that were read."""


def yaml_names(folder: StateFolder) -> list[str]:
    return sorted(n for n in folder.names() if n.lower().endswith((".yaml", ".yml")) and not n.startswith("."))


def is_state(folder: StateFolder) -> bool:
    names = yaml_names(folder)
    if not MARKERS.isdisjoint(folder.names()):
        return True
    return any(_SKILLS_SECTION.search((folder.read(name) or b"").replace(b"\0", b"")) for name in names)


class WorkingFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._checkout: Checkout | None = None  # asked of Git only for a local skill

    @classmethod
    def locate(cls, given: str | Path | None = None) -> "WorkingFolder":
        """The directory given, or its `desired-state`; by default, the same from the current directory."""
        start = Path(os.path.expanduser(given or "."))
        outer, inner = cls(start), cls(start / DEFAULT_FOLDER)
        if inner.path.is_dir() and not (given and is_state(outer)):
            return inner
        if is_state(outer) or (given and yaml_names(outer)):
            return outer
        where = f"at {given}" if given else f"in ./{DEFAULT_FOLDER} or the current directory"
        remedy = "Name its directory with --state, or start one with `reconcile init`."
        raise InputError("no_state", f"there is no desired state {where}", remedy)

    def label(self, name: str = "") -> str:
        return str(self.path / name)

    def names(self) -> list[str]:
        return os.listdir(self.path) if self.path.is_dir() else []

    def read(self, name: str) -> bytes | None:
        path = self.path / name
        if not os.path.lexists(path):
            return None
        try:
            with open(os.open(path, os.O_RDONLY | os.O_NONBLOCK), "rb") as file:
                return file.read(limits.BYTES_PER_SKILL + 1)
        except OSError as error:
            message = f"the file cannot be read: {error.strerror}"
            raise InputError("unreadable", message, "Check it and its permissions.", Place(str(path))) from error

    def local_tree(self, resource: Resource) -> Tree:
        from reconciler.sources.folder import read_folder_in_part

        path, root = real(self.path / (resource.local or "")), real(self.path)
        if not path.is_dir() or not path.is_relative_to(root):
            raise _no_local_folder(self, resource)
        if self._checkout is None:
            self._checkout = inspect_checkout(self.path)
        if any(str(folder) in self._checkout.ignored for folder in (path, *path.parents) if root in folder.parents):
            message = f"{titled(resource.name)}: Git ignores its directory, so no host that pulls would get it"
            raise InputError("not_found", message, "Correct .gitignore.")
        return read_folder_in_part(
            resource.name, path, with_first_meaning(resource.exclude), self._checkout.ignored, within=root
        )

    def local_file(self, path: str) -> bytes | None:
        if real(self.path / path) != real(self.path) / path:
            raise _not_plain(self, path)
        return self.read(path)

    def revision(self, content: str) -> str | None:
        return self._checkout.revision if self._checkout else revision_of(self.path, content)


class CommittedFolder:
    def __init__(self, objects: "Objects", commit: str, path: str, prefix: str = "") -> None:
        """Messages call a file by its commit and its path, or else by `prefix` and its name."""
        self._objects, self._commit, self.path, self._prefix = objects, commit, path, prefix

    def label(self, name: str = "") -> str:
        if self._prefix:
            return f"{self._prefix}{name}"
        return f"{self._commit[:12]}:{posixpath.normpath(posixpath.join(self.path, name))}"

    def names(self) -> list[str]:
        item = self._objects.find(self._commit, self.path)
        return list(self._objects.folder(item.key)) if item and item.kind == "folder" else []

    def read(self, name: str) -> bytes | None:
        item = self._objects.find(self._commit, f"{self.path}/{name}")
        if item is None:
            return None
        if item.kind not in ("file", "executable") or self._objects.sizes([item.key])[0] > limits.BYTES_PER_SKILL:
            raise _not_plain(self, name)
        return self._objects.read(item.key)

    def local_file(self, path: str) -> bytes | None:
        return self.read(path)

    def local_tree(self, resource: Resource) -> Tree:
        from reconciler.git.objects import CommittedFiles

        root = self._objects.find(self._commit, self.path)
        assert root
        files = CommittedFiles(self._objects, root)
        try:
            top = find(files, resource.local or "")
        except DeadEndError as error:
            raise _no_local_folder(self, resource) from error
        if top.item.kind != "folder":
            raise _no_local_folder(self, resource)
        return read_tree(resource.name, files, top, with_first_meaning(resource.exclude))

    def fetch(self, paths: Collection[str] | None = None) -> None:
        """From a partial clone's upstream, all at once. By default, the whole directory."""
        if root := self._objects.find(self._commit, self.path):
            items = [item for path, item in self._objects.walk(root.key) if paths is None or path in paths]
            self._objects.require([item.key for item in items if item.kind != "submodule"])

    def revision(self, content: str) -> str | None:
        return self._commit


def _not_plain(folder: StateFolder, name: str) -> InputError:
    message = "it is not a plain file of a size that we read"
    return InputError("unreadable", message, "Commit the file itself.", Place(folder.label(name)))


def _no_local_folder(folder: StateFolder, resource: Resource) -> InputError:
    message = f"{titled(resource.name)}: {folder.label(resource.local or '')} is not a directory of the desired state"
    return InputError("not_found", message, "Correct `local`, which starts at the desired-state directory.")
