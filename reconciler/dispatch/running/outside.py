"""Why a script found no file, or could write none: what its caller named is outside the sandbox."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from reconciler.dispatch.running.arguments import Argument
from reconciler.dispatch.running.view import SKILL, View
from reconciler.model.tree import Tree

_COMPLAINT = re.compile(rb"No such file or directory|Read-only file system|ENOENT|EROFS")
_OVERLAP = 32  # longer than any complaint
_FILE_NAME = re.compile(r"[^\s:]*\w\.[A-Za-z]\w{0,7}")


class Outside(NamedTuple):
    """Arguments, as they were typed."""

    existing: Sequence[str] = ()  # the script was probably to read them
    new: Sequence[str] = ()  # and to write these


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
    existing, new = [], []
    for argument in view.call.arguments:
        if not _is_file_name(argument) or _is_shown(argument, view, tree):
            continue
        if failed and argument.exists:
            existing.append(argument.value)
        elif not argument.exists and (failed or _is_temporary(argument)):
            new.append(argument.value)
    return Outside(existing, new)


def _is_file_name(argument: Argument) -> bool:
    is_file = argument.exists and argument.path.is_file()
    return is_file or argument.is_path or argument.value == "." or bool(_FILE_NAME.fullmatch(argument.value))


def _is_shown(argument: Argument, view: View, tree: Tree) -> bool:
    if view.layout.working_folder == SKILL and tree.get(argument.value):
        return True
    if argument.value.startswith(f"{SKILL}/"):
        return True
    # The output directory starts empty, so what the host has there is not shown for being there.
    output = view.staging.handed.output
    if output and argument.path.is_relative_to(output) and argument.path.is_file():
        return view.staging.copy_of(argument.path).exists()
    return view.shows(argument.path)


def _is_temporary(argument: Argument) -> bool:
    return Path(argument.value).is_relative_to("/tmp")
