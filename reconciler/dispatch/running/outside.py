"""Why a script found no file, or could write none: what its caller named is outside the sandbox."""

import os
import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from reconciler.dispatch.running.arguments import Argument
from reconciler.dispatch.running.view import SKILL, Call, View
from reconciler.model.tree import Tree

_COMPLAINT = re.compile(rb"No such file or directory|Read-only file system|ENOENT|EROFS")
_OVERLAP = 32  # longer than any complaint
_FILE_NAME = re.compile(r"[^\s:]*\w\.[A-Za-z]\w{0,7}")
_SCRATCH = ("/tmp", "/var/tmp", "/run", "/dev/shm")  # an engine may let a script write there


class Outside(NamedTuple):
    named: Sequence[str] = ()  # arguments, as they were typed
    options: Sequence[str] = ()  # those that grant them, and what was granted already


class Complaints:
    """Passes a script's standard error on, and notes whether it tells of a missing or read-only file."""

    def __init__(self, sink: Callable[[bytes], None]) -> None:
        self._sink, self._tail = sink, b""
        self.seen = False

    def write(self, data: bytes) -> None:
        self.seen = self.seen or bool(_COMPLAINT.search(self._tail + data))
        self._tail = (self._tail + data)[-_OVERLAP:]
        self._sink(data)


def outside_of(view: View, tree: Tree, *, failed: bool) -> Outside:
    """After a success, only what the script may have written to the container's own /tmp, where it is lost."""
    unseen = [each for each in view.call.arguments if _is_file_name(each) and not _is_shown(each, view, tree)]
    to_read = [each for each in unseen if failed and each.exists]
    to_write = [each for each in unseen if each not in to_read and (failed or _is_temporary(each))]
    named = [each.value for each in (*to_read, *to_write)]
    return Outside(named, _options(view.call, to_read, to_write)) if named else Outside()


def _options(call: Call, to_read: Sequence[Argument], to_write: Sequence[Argument]) -> list[str]:
    def spelled(path: Path) -> str:
        return str(path.relative_to(call.current) if path.is_relative_to(call.current) else path)

    inputs = dict.fromkeys([*call.handed.inputs, *(each.path for each in to_read)])
    options = [word for path in inputs for word in ("--input", spelled(path))]
    folders = [each.path if os.path.isdir(each.path) else each.path.parent for each in to_write]
    if call.handed.output:
        folders.append(call.handed.output)
    if folders:
        options += ["--output", spelled(Path(os.path.commonpath(folders)))]
    return options


def _is_file_name(argument: Argument) -> bool:
    is_file = argument.exists and argument.path.is_file()
    return is_file or argument.is_path or argument.value == "." or bool(_FILE_NAME.fullmatch(argument.value))


def _is_shown(argument: Argument, view: View, tree: Tree) -> bool:
    if view.layout.working_folder == SKILL and tree.get(argument.value):
        return True
    if argument.value.startswith(f"{SKILL}/"):
        return True
    # The output directory starts empty, and an input lacks its hidden files and links.
    staging = view.staging
    if any(map(argument.path.is_relative_to, staging.handed.paths)) and os.path.isfile(argument.path):
        copy = staging.copy_of(argument.path)
        return copy in staging.given or os.path.exists(copy)
    return view.shows(argument.path)


def _is_temporary(argument: Argument) -> bool:
    return any(map(Path(argument.value).is_relative_to, _SCRATCH))
