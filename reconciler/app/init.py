"""`init`: start a desired state, and put it under review on a forge."""

import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Literal, NamedTuple

from reconciler.app.init_agent_tools import declare_agent_tools
from reconciler.desired import scaffold
from reconciler.desired.folders import DEFAULT_FOLDER, WorkingFolder, is_state
from reconciler.desired.forges import FORGES, Forge
from reconciler.git.checkout import repository_root
from reconciler.model.errors import InputError, Place
from reconciler.model.urls import is_local, url_problem
from reconciler.storage.files import read_if_present, write_together

_OWNER = re.compile(r"@[\w-]+(/[\w.-]+)?|[\w.+-]+@[\w-]+(\.[\w-]+)+", re.ASCII)
ForgeName = Literal["github", "gitlab", "none"]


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
    folder: Path | None = None,
    install_from: str | None = None,
    owners: Sequence[str] = (),
    forge: ForgeName = "github",
    *,
    agent_tools: bool = False,
) -> Scaffolded:
    """Write what is missing, and overwrite nothing. A desired state that exists gets only the `agent_tools`."""
    folder = Path(os.path.expanduser(folder or DEFAULT_FOLDER))
    top = repository_root(folder) or (folder.resolve().parent if folder.name == DEFAULT_FOLDER else folder.resolve())
    path = folder.resolve().relative_to(top).as_posix() if folder.resolve().is_relative_to(top) else folder.name
    _check_arguments(folder, path, owners)
    files, left, to_do = {}, [], list[str]()
    if is_state(WorkingFolder(folder)):
        left.append(folder)
    else:
        files = {folder / name: text for name, text in scaffold.state_files(scaffold.new_name(top.name)).items()}
    if forge != "none":
        top = top if folder.is_absolute() else Path(os.path.relpath(top))
        of_forge, to_do = _for_review(FORGES[forge], top, path, install_from, owners)
        files |= of_forge
    left += [file for file in files if os.path.lexists(file)]
    missing = {file: content for file, content in files.items() if file not in left}
    write_together(missing)
    if not agent_tools:
        return Scaffolded(folder, list(missing), left, to_do)
    written, in_the_way = declare_agent_tools(folder)
    left = [path for path in left if not (written and path == folder)]
    return Scaffolded(folder, list(dict.fromkeys([*missing, *written])), [*left, *in_the_way], to_do)


def _for_review(
    forge: Forge, top: Path, path: str, install_from: str | None, owners: Sequence[str]
) -> tuple[dict[Path, bytes], list[str]]:
    """The forge's files, and what is still to do once the missing ones are written."""
    url, to_do = _for_pip(install_from) if install_from else None, []
    pipelines = {top / name: content for name, content in forge.pipelines(path, url).items()}
    owners_file = next(filter(os.path.lexists, (top / name for name in forge.codeowners)), None)
    if owners_file:
        rules = " and ".join(f"`{rule}`" for rule in forge.owner_rules(path, owners or ["OWNER"]))
        to_do.append(f"See that {owners_file} ends with {rules}.")
    else:
        owners_file = top / forge.codeowners[0]
        to_do += [] if owners else [f"Name the reviewers in {owners_file}: until then it protects nothing."]
    for name, included in forge.includes.items():
        if included.encode() not in (read_if_present(top / name) or pipelines[top / name]):
            to_do.append(f"Add `local: {included}` to the `include` of {top / name}.")
    if not all(map(os.path.lexists, pipelines)):
        if url is None:
            to_do.append(f"Set the {forge.variable} RECONCILER_URL to the Git URL of hermes-reconciler.")
        elif not str(install_from).endswith(url):
            to_do.append(f"A runner has no SSH key, so see that it can fetch {url}.")
    return pipelines | {owners_file: forge.owners_file(path, owners)}, to_do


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
    if over_ssh := re.fullmatch(r"ssh://(?:[^@/]+@)?([^:/]+)(?::\d+)?/(.*)|(?:[^@/]+@)?([^:/]+):(?!//)(.*)", url):
        return "https://" + "/".join(filter(None, over_ssh.groups()))
    return url
