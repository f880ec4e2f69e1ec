"""What a sandbox is given to run a script: the command, the variables and the directories."""

import posixpath
import re
import shlex
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from reconciler.dispatch.admission import Admitted
from reconciler.dispatch.running.view import SKILL, Bind, View
from reconciler.hermes.home import Home
from reconciler.kinds.skill.projection import is_code
from reconciler.kinds.skill.stand_ins import language_of, shebang_of
from reconciler.model.errors import InputError, did_you_mean
from reconciler.model.own_command import own_command
from reconciler.model.spec import SandboxGrant
from reconciler.model.text import some
from reconciler.model.tree import File, Tree

_INTERPRETERS = {"shell": "bash sh", "python": "python3 python", "javascript": "node"}
_BY_SUFFIX = {".rb": "ruby", ".pl": "perl", ".php": "php", ".lua": "lua", ".r": "Rscript", ".ts": "tsx bun node"}
# $0 lists the interpreters that would do. Everything else is passed on as arguments, never read as code.
_FIRST_FOUND = (
    'set -f; for program in $0; do command -v "$program" >/dev/null && exec "$program" "$@"; done; '
    'echo "error: the image has none of: $0. Name one that does in sandbox.image." >&2; exit 127'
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
    binds: Sequence[Bind]
    working_folder: str
    network: bool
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


def launch_of(skill: Admitted, script: File, view: View, granted: Mapping[str, str]) -> Launch:
    """`granted` are the caller's variables that the skill may receive."""
    grant = skill.record.sandbox or SandboxGrant()
    config = {f"HERMES_CONFIG_{re.sub('[^A-Z0-9]', '_', k.upper())}": v for k, v in skill.config.items()}
    # A rootless engine's user is not the one who collects the files.
    preamble = "umask 0; " if view.staging.handed.paths else ""
    return Launch(
        command=[*_command(script, preamble), *map(view.layout.translated, view.call.arguments)],
        variables=dict(granted) | _VARIABLES | {name: value.replace("\0", "") for name, value in config.items()},
        binds=view.binds,
        working_folder=view.layout.working_folder,
        network=grant.network,
        user=":".join(map(str, view.call.user)),
    )


def _is_script(file: File) -> bool:
    return is_code(file) and bool(_interpreters(file) or file.executable)


def _interpreters(file: File) -> list[str]:
    usual = _INTERPRETERS.get(language_of(file) or "") or _BY_SUFFIX.get(posixpath.splitext(file.path)[1].lower(), "")
    return list(dict.fromkeys([*shebang_of(file)[:1], *usual.split()]))


def _command(file: File, preamble: str) -> list[str]:
    path, interpreters = f"{SKILL}/{file.path}", _interpreters(file)
    if not interpreters:
        return ["/bin/sh", "-c", preamble + 'exec "$0" "$@"', path]
    _, *options = shebang_of(file) or [""]
    if language_of(file) and not all(option.startswith("-") for option in options[:1]):
        interpreters, options = interpreters[1:], []  # a launcher such as `uv run`, which needs the network
    return ["/bin/sh", "-c", preamble + _FIRST_FOUND, " ".join(interpreters), *options, path]
