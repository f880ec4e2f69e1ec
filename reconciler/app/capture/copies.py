"""Copying a skill from a host into the desired state. `import` and `capture` share it."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from reconciler.app.capture.ignores import Ignores
from reconciler.desired.directories import Replacement as Replacement, placed as placed
from reconciler.desired.state import State
from reconciler.hermes.home import Home
from reconciler.model.errors import InputError, Place
from reconciler.model.gated import main_file_of
from reconciler.model.litter import is_litter, matches
from reconciler.model.names import NAME_RULE, PLAIN_NAME, folder_name, is_skill_name
from reconciler.model.text import some
from reconciler.model.tree import Tree
from reconciler.plan.candidates import Candidate
from reconciler.plan.target import BY_HAND, Stranger, Target
from reconciler.sources.folder import read_folder
from reconciler.storage.folders import scan, walk

_MOST_CATEGORIES = 4
_CREDENTIALS = re.compile(
    r"(?:^|/)(?:\.env(?:\.(?!example|sample|template)\w+)?|\.netrc|id_(?:rsa|ecdsa|ed25519)"
    r"|(?:credentials|secrets|token)\.(?:json|ya?ml))$|\.(?:pem|key|p12)$"
)


class Copy(NamedTuple):
    tree: Tree
    ignored: Sequence[str]  # left out, since a commit would not hold them

    @property
    def notes(self) -> list[str]:
        notes = [f"Git would ignore {some(self.ignored)}, so the copy lacks it"] if self.ignored else []
        if secrets := [file.path for file in self.tree.files if may_hold_credentials(file.path)]:
            notes.append(f"{some(secrets)} may hold credentials: read it before you commit the copy")
        return notes


def may_hold_credentials(path: str) -> bool:
    return _CREDENTIALS.search(path) is not None


def refuse_state_in_home(state: Path, home: Home, targets: Iterable[Target] = ()) -> None:
    folders = (home.skills, home.ours, *(target.skills for target in targets))
    if any(state.resolve().is_relative_to(folder.resolve()) for folder in folders):
        message = f"it is among the skills or the records of the home {home.root}"
        raise InputError("overlap", message, "Keep the desired state somewhere else.", Place(str(state)))


def usual_local(name: str) -> str:
    """The `local` of a new local skill."""
    if not is_skill_name(name):
        raise InputError("unusable_skill", f"'{name}' cannot be a skill's name", f"A name has {NAME_RULE}.")
    return f"skills/{folder_name(name)}"


def target_of(state: State, local: str) -> Path:
    target = state.base / local
    if not target.resolve().parent.is_relative_to(state.base.resolve()):
        message = "it is not a directory inside the desired state"
        raise InputError("unusable_skill", message, "Make it one.", Place(state.folder.label(local)))
    return target.resolve()


def category_of(stranger: Stranger) -> str | None:
    """The directory that holds it, where a desired state can name that directory."""
    parts = stranger.folder.split("/")[:-1]
    usable = len(parts) <= _MOST_CATEGORIES and all(map(PLAIN_NAME.fullmatch, parts))
    return "/".join(parts) if parts and usable else None


def read_copy(
    name: str, source: Path, target: Path, ignores: Ignores, exclude: Sequence[str] = (), within: Path | None = None
) -> Copy:
    """The skill at `source`, as a commit of it at `target` would have it."""
    paths = [path for path, _ in walk(source) if not path.startswith(".git/")]
    litter = set(filter(is_litter, paths))
    ignored = ignores.among(paths, source, target)
    if main_file_of(name) in ignored:
        message = f"Git would ignore {target / main_file_of(name)}"
        raise InputError("unusable_skill", message, "Take out the rule that `git check-ignore -v` names.")
    tree = read_folder(name, source, exclude, {f"{source}/{path}" for path in litter | ignored}, within=within)
    return Copy(tree, sorted(ignored - litter))


def adopts_by_itself(home: Home | Target, stranger: Stranger, candidate: Candidate) -> bool:
    record = candidate.record
    return (
        stranger.owner in BY_HAND
        and stranger.folder == record.folder
        and matches(scan(home.skills / record.folder), record.files)
    )
