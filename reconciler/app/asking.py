"""What the questions share: reading the state, and finding the declared skills that some words mean."""

import os
from collections.abc import Iterable, Sequence
from fnmatch import fnmatchcase
from pathlib import Path

from reconciler.desired.folders import WorkingFolder
from reconciler.desired.state import State, read_state
from reconciler.model.address import SKILL
from reconciler.model.errors import Fault, InputError, did_you_mean
from reconciler.model.names import folder_name
from reconciler.model.spec import Desired, Skill
from reconciler.model.urls import is_path


def state_to_ask(given: str | Path | None) -> State:
    """It takes no lock, so a question never waits for a command that edits."""
    if given and not is_path(os.fspath(given)) and not os.path.exists(given):
        message = "this command reads a desired state from a directory"
        raise InputError("usage", message, "Clone the state, and name the clone.")
    return read_state(WorkingFolder.locate(given))


def name_meant(word: str, desired: Desired) -> str:
    """The name meant by `skill/NAME` or by a skill's directory, unless something really has such a name."""
    if word in desired.skills or word in desired.policy.revoked or SKILL in desired.indexes:
        return word
    name = word.removeprefix(f"{SKILL}/")
    return next((declared for declared in desired.skills if folder_name(declared) == name), name)


def skills_matching(desired: Desired, patterns: Sequence[str]) -> list[Skill]:
    """Every skill when there is no pattern. Each pattern must match something."""
    if not patterns:
        return list(desired.skills.values())
    matches = {pattern: _names_matching(desired, name_meant(pattern, desired)) for pattern in patterns}
    faults = [not_declared(pattern, desired.skills) for pattern, names in matches.items() if not names]
    if faults:
        raise InputError.of(faults)
    chosen = {name for names in matches.values() for name in names}
    return [skill for name, skill in desired.skills.items() if name in chosen]


def is_pattern(word: str) -> bool:
    return any(character in word for character in "*?[")


def not_declared(word: str, names: Iterable[str]) -> Fault:
    remedy = did_you_mean(word, names, "`reconcile list` shows the declared skills.")
    message = f"no declared skill matches '{word}'" if is_pattern(word) else f"no skill '{word}' is declared"
    return Fault("not_found", message, remedy)


def _names_matching(desired: Desired, pattern: str) -> list[str]:
    if pattern in desired.skills:
        return [pattern]  # a name may hold brackets
    index, slash, rest = pattern.partition("/")
    if slash and index in desired.indexes:
        of_index = [name for name, skill in desired.skills.items() if skill.index_name == index]
        return [name for name in of_index if name == rest or fnmatchcase(name, rest)]
    return [name for name in desired.skills if fnmatchcase(name, pattern)]
