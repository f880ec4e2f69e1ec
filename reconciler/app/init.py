"""`init`: start a desired state, and put it under review on GitHub."""

import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from reconciler.desired import scaffold
from reconciler.desired.folders import DEFAULT_FOLDER, WorkingFolder, is_state
from reconciler.git.checkout import repository_root
from reconciler.model.errors import InputError, Place
from reconciler.model.urls import is_local, url_problem
from reconciler.storage.files import write_together

_OWNER = re.compile(r"@[\w-]+(/[\w.-]+)?|[\w.+-]+@[\w-]+(\.[\w-]+)+", re.ASCII)
# GitHub reads only the first that exists, so a new one would switch the others off.
_CODEOWNERS_PLACES = (scaffold.CODEOWNERS, "CODEOWNERS", "docs/CODEOWNERS")


class Scaffolded(NamedTuple):
    folder: Path
    written: list[Path]
    left: list[Path]  # they were there already
    to_do: list[str]


def init(folder: Path | None = None) -> list[Path]:
    """Start a desired state where there is none. Returns the files written."""
    folder = folder or Path(DEFAULT_FOLDER)
    if is_state(WorkingFolder(folder)):
        remedy = "Edit the state that is there, or name another directory."
        raise InputError("exists", "it is there already", remedy, Place(str(folder)))
    return write_missing(folder).written


def write_missing(
    folder: Path | None = None, install_from: str | None = None, owners: Sequence[str] = ()
) -> Scaffolded:
    """Write what is missing, and overwrite nothing. A desired state that exists gets no new file."""
    folder = Path(os.path.expanduser(folder or DEFAULT_FOLDER))
    top = repository_root(folder) or (folder.resolve().parent if folder.name == DEFAULT_FOLDER else folder.resolve())
    path = folder.resolve().relative_to(top).as_posix() if folder.resolve().is_relative_to(top) else folder.name
    _check_arguments(folder, path, owners)
    state_name = scaffold.new_name(top.name)
    top = top if folder.is_absolute() else Path(os.path.relpath(top))
    workflows = scaffold.workflow_files(path, _for_pip(install_from) if install_from else None)
    owners_file = next((top / n for n in _CODEOWNERS_PLACES if os.path.lexists(top / n)), top / scaffold.CODEOWNERS)
    files = {top / name: content for name, content in workflows.items()}
    files[owners_file] = scaffold.codeowners(path, owners)
    left = []
    if is_state(WorkingFolder(folder)):
        left.append(folder)
    else:
        files = {folder / name: content for name, content in scaffold.state_files(state_name).items()} | files
    left += [file for file in files if os.path.lexists(file)]
    missing = {file: content for file, content in files.items() if file not in left}
    write_together(missing)

    to_do = []
    if owners_file in left:
        rules = " and ".join(f"`{rule}`" for rule in scaffold.owner_rules(path, owners or ["OWNER"]))
        to_do.append(f"See that {owners_file} ends with {rules}.")
    elif not owners:
        to_do.append(f"Name the reviewers in {owners_file}: until then it protects nothing.")
    if not install_from and any(top / name in missing for name in workflows):
        to_do.append("Set the repository variable RECONCILER_URL to the Git URL of hermes-reconciler.")
    return Scaffolded(folder, list(missing), left, to_do)


complete = write_missing  # its name in the library API


def _check_arguments(folder: Path, path: str, owners: Sequence[str]) -> None:
    if os.path.lexists(folder) and not folder.is_dir():
        raise InputError("exists", "it is not a directory", "Name another directory.", Place(str(folder)))
    if "${{" in path or not path.isprintable():
        raise InputError("usage", "a workflow cannot name that directory", "Give it a plainer name.")
    for owner in owners:
        if not _OWNER.fullmatch(owner):
            remedy = "Write @USER, @ORGANISATION/TEAM or an email address."
            raise InputError("usage", f"--owner {owner} is not a code owner", remedy)


def _for_pip(url: str) -> str:
    url = url.removeprefix("git+")
    problem = url_problem(url)
    if not problem and ("${{" in url or ("://" not in url and is_local(url))):
        problem = "a workflow cannot fetch that", "Give a Git URL, with @TAG or @COMMIT at its end."
    if problem:
        raise InputError("usage", f"--install-from: {problem[0]}", problem[1])
    return url if "://" in url else "ssh://" + url.replace(":", "/", 1)
