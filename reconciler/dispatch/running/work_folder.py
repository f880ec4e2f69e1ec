"""The directory that a skill with `sandbox.workdir` gets."""

import os
import stat
from collections.abc import Sequence
from pathlib import Path

from reconciler.dispatch.running.arguments import Argument
from reconciler.dispatch.running.handed_files import is_hidden
from reconciler.dispatch.running.private import PrivateFolders
from reconciler.model.errors import RefusedError
from reconciler.storage.files import real


def work_folder(current: Path, arguments: Sequence[Argument], private: PrivateFolders, *, within: Path) -> Path | None:
    """The current directory. Where that is a skill's own or no project, the one that the arguments name `within`."""
    if _is_project(current, private):
        return current
    named = _named_folder(arguments, private)
    if named and named.is_relative_to(within):
        return named
    if any(current.is_relative_to(folder) for folder in private.of_skills):
        return None
    message = f"{current} cannot be a sandbox's work directory"
    raise RefusedError("guard", message, "Run it from the directory of a project.")


def _is_project(folder: Path, private: PrivateFolders) -> bool:
    return folder not in (folder.parent, private.user_home) and private.around(folder) is None


def _named_folder(arguments: Sequence[Argument], private: PrivateFolders) -> Path | None:
    paths = [real(argument.path) for argument in arguments if argument.is_path]
    folders = [path if path.is_dir() else path.parent for path in paths if private.around(path) is None]
    if not folders:
        return None
    common = Path(os.path.commonpath(folders))
    if not _is_project(common, private) or len(common.parts) < 3 or not common.is_dir():
        return None  # such as /etc or /home, which nobody means to hand over by naming a file
    home = private.user_home
    if is_hidden(common.relative_to(home) if common.is_relative_to(home) else common):
        return None  # such as ~/.config, ~/.local/bin or .git/hooks
    is_shared = common.stat().st_mode & stat.S_ISVTX  # as /var/tmp is
    return None if is_shared else common
