"""What a sandbox is given to run a script: the command, the variables and the directories."""

import os
import posixpath
import re
import shlex
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from reconciler.dispatch.admission import Admitted
from reconciler.hermes.home import Home
from reconciler.kinds.skill.projection import is_code
from reconciler.kinds.skill.stand_ins import language_of, shebang_of
from reconciler.model.errors import InputError, RefusedError, did_you_mean
from reconciler.model.own_command import own_command
from reconciler.model.spec import SandboxGrant
from reconciler.model.text import some
from reconciler.model.tree import File, Tree
from reconciler.plan.target import Target
from reconciler.storage.cache import cache_root
from reconciler.storage.store import Store

SKILL, WORK = "/skill", "/work"
NOBODY = "65534:65534"

_INTERPRETERS = {"shell": "bash sh", "python": "python3 python", "javascript": "node"}
_BY_SUFFIX = {".rb": "ruby", ".pl": "perl", ".php": "php", ".lua": "lua", ".r": "Rscript", ".ts": "tsx bun node"}
# An engine may add the host's proxies, whose addresses can hold a password.
_NO_PROXIES = "unset http_proxy https_proxy ftp_proxy no_proxy HTTP_PROXY HTTPS_PROXY FTP_PROXY NO_PROXY; "
# $0 lists the interpreters that would do. Everything else is passed on as arguments, never read as code.
_FIRST_FOUND = (
    'set -f; for program in $0; do command -v "$program" >/dev/null && exec "$program" "$@"; done; '
    'echo "error: the image has none of: $0. Name one that does in policy.sandbox.image." >&2; exit 127'
)
_VARIABLES = {
    "HOME": "/tmp",
    "HERMES_SKILL_DIR": SKILL,
    "PYTHONPATH": SKILL,
    "PYTHONUNBUFFERED": "1",
    "PYTHONDONTWRITEBYTECODE": "1",
}


class Launch(NamedTuple):
    command: Sequence[str]
    variables: Mapping[str, str]
    skill_folder: Path
    network: bool
    work_folder: Path | None
    hidden: Sequence[str]  # directories of the container that must look empty
    user: str


def scripts_of(tree: Tree) -> list[str]:
    return [file.path for file in tree.files if _is_script(file)]


def run_prefix(name: str, home: Path) -> list[str]:
    """How an agent calls a skill's scripts. No word that may follow it picks another home or state."""
    return [*own_command(), *_run_words(name, home)]


def run_command(name: str, script: str, home: Path) -> str:
    """As a person types it."""
    return shlex.join(["reconcile", *_run_words(name, home), script])


def _run_words(name: str, home: Path) -> list[str]:
    elsewhere = ["--home", str(home)] if home != Home.locate().root else []
    return ["run", *elsewhere, name]


def script_in(skill: Admitted, script: str) -> File:
    file = skill.tree.get(posixpath.normpath(script))
    if file and _is_script(file):
        return file
    scripts = scripts_of(skill.tree)
    remedy = did_you_mean(script, scripts, f"Its scripts are {some(scripts)}." if scripts else "It has none.")
    raise InputError("not_found", f"'{skill.record.name}' has no script '{script}'", remedy)


def launch_of(
    skill: Admitted,
    script: File,
    arguments: Sequence[str],
    vaulted: Path,
    targets: Collection[Target],
    aliases: Sequence[Path],
) -> Launch:
    """`aliases` are the host's other directories of this skill, which arguments may name."""
    grant = skill.record.sandbox or SandboxGrant()
    work = _work_folder(targets) if grant.workdir else None
    places = {str(folder): SKILL for folder in (vaulted, *aliases)} | ({str(work): WORK} if work else {})
    config = {f"HERMES_CONFIG_{re.sub('[^A-Z0-9]', '_', k.upper())}": v for k, v in skill.config.items()}
    return Launch(
        command=[*_command(script), *(_inside(argument, places) for argument in arguments)],
        variables=_VARIABLES | {name: value.replace("\0", "") for name, value in config.items()},
        skill_folder=vaulted,
        network=grant.network,
        work_folder=work,
        hidden=_hidden(work, targets) if work else (),
        user=_user_for(work) if work else NOBODY,
    )


def _is_script(file: File) -> bool:
    return is_code(file) and bool(_interpreters(file) or file.executable)


def _interpreters(file: File) -> list[str]:
    usual = _INTERPRETERS.get(language_of(file) or "") or _BY_SUFFIX.get(posixpath.splitext(file.path)[1].lower(), "")
    return list(dict.fromkeys([*shebang_of(file)[:1], *usual.split()]))


def _command(file: File) -> list[str]:
    path, interpreters = f"{SKILL}/{file.path}", _interpreters(file)
    if not interpreters:
        return ["/bin/sh", "-c", _NO_PROXIES + 'exec "$0" "$@"', path]
    _, *options = shebang_of(file) or [""]
    if language_of(file) and not all(option.startswith("-") for option in options[:1]):
        interpreters, options = interpreters[1:], []  # a launcher such as `uv run`, which needs the network
    return ["/bin/sh", "-c", _NO_PROXIES + _FIRST_FOUND, " ".join(interpreters), *options, path]


def _inside(argument: str, places: Mapping[str, str]) -> str:
    """A host path, alone or after `--option=`, as the container sees it."""
    option, equals, value = argument.partition("=") if argument.startswith("-") else ("", "", argument)
    for outside, inside in places.items():
        if value == outside or value.startswith(f"{outside}/"):
            return option + equals + inside + value.removeprefix(outside)
    return argument


def _work_folder(targets: Collection[Target]) -> Path | None:
    """The current directory. From a skill's own directory there is nothing to work on."""
    folder = Path.cwd()
    if any(folder.is_relative_to(ours.resolve()) for target in targets for ours in _our_folders(target)):
        return None
    if folder == folder.parent or folder in _private(targets) or folder.is_relative_to(cache_root().resolve()):
        message = f"{folder} cannot be a sandbox's work directory"
        raise RefusedError("guard", message, "Run it from the directory of a project.")
    return folder


def _private(targets: Collection[Target]) -> set[Path]:
    """A script that could write these would run on the host next time."""
    of_targets = [folder for target in targets for folder in (target.root, *_our_folders(target))]
    return {path.resolve() for path in (Path.home(), cache_root(), *of_targets)}


def _our_folders(target: Target) -> tuple[Path, Path]:
    return target.skills, Store(target.home).root


def _hidden(work: Path, targets: Collection[Target]) -> list[str]:
    within = {path for path in _private(targets) if path.is_relative_to(work) and path.is_dir()}
    return sorted(f"{WORK}/{path.relative_to(work)}" for path in within if within.isdisjoint(path.parents))


def _user_for(work: Path) -> str:
    """Someone who can write the work directory, and never root."""
    info = work.stat()
    user, group = (os.getuid(), os.getgid()) if os.getuid() else (info.st_uid, info.st_gid)
    return f"{user}:{group or 65534}" if user else NOBODY
