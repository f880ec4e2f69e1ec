"""The files that a caller hands to a script, checked against the policy."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from reconciler.dispatch.running.private import PrivateFolders
from reconciler.model.errors import InputError, Place, RefusedError
from reconciler.model.spec import SandboxLimits
from reconciler.model.text import some
from reconciler.storage.files import nearest_existing, real


class HandedFiles(NamedTuple):
    inputs: Sequence[Path] = ()  # files or directories
    output: Path | None = None  # a directory

    @property
    def paths(self) -> list[Path]:
        return [*self.inputs, *filter(None, [self.output])]


def checked(handed: HandedFiles, current: Path, limits: SandboxLimits, private: PrivateFolders) -> HandedFiles:
    """With whole paths. An input keeps its own name if it is a link, and is judged by what it leads to."""
    inputs = [_whole(path, current) for path in handed.inputs]
    for path in inputs:
        _allowing_folder(real(path), "inputs", limits.inputs, current, private)
        if not (path.is_file() or path.is_dir()):
            raise InputError("not_found", "there is no such file or directory", "Correct --input.", Place(str(path)))
    if handed.output is None:
        return HandedFiles(inputs)
    output = _whole(handed.output, current)
    allowed = _allowing_folder(real(output), "outputs", limits.outputs, current, private)
    if is_hidden(real(output).relative_to(allowed)):
        message = f"{output} is hidden, and such directories hold settings and hooks that the host runs"
        raise RefusedError("guard", message, "Give --output another directory.")
    if not nearest_existing(output).is_dir():
        remedy = "Give --output the directory in which the script's files go."
        raise InputError("usage", "it is no directory", remedy, Place(str(nearest_existing(output))))
    return HandedFiles(inputs, output)


def is_hidden(path: Path) -> bool:
    return any(part.startswith(".") for part in path.parts)


def _whole(path: Path, current: Path) -> Path:
    """Below the current directory if it leads there, as a shell's $PWD may through a link."""
    whole = Path(os.path.normpath(current / os.path.expanduser(path)))
    return whole if whole.is_relative_to(current) or not real(whole).is_relative_to(current) else real(whole)


def _allowing_folder(path: Path, key: str, allowed: Sequence[str], current: Path, private: PrivateFolders) -> Path:
    if folder := private.around(path):
        message = f"{path} cannot be given to a sandbox, since {folder} is private"
        raise RefusedError("guard", message, "Use a path of the project, and run it from the project's directory.")
    entries = [os.path.expanduser(entry) for entry in allowed]
    # A link in the project must not widen an entry, and `/` is no project.
    folders = [real(e) if os.path.isabs(e) else current / e for e in entries if os.path.isabs(e) or current.name]
    if around := [folder for folder in folders if path.is_relative_to(folder)]:
        return max(around, key=lambda folder: len(folder.parts))
    listed = some([str(folder) for folder in folders]) or "no directory"
    message = f"{path} is outside what policy.sandbox.{key} allows, which is {listed}"
    remedy = f"Run it from the project's directory, or add the directory to policy.sandbox.{key}."
    raise RefusedError("guard", message, remedy)
