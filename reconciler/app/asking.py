"""What the questions share: reading the state, and finding the declared resources that some words mean."""

import os
from collections.abc import Iterable, Sequence
from fnmatch import fnmatchcase
from pathlib import Path

from reconciler.desired.bases import read_state
from reconciler.desired.folders import WorkingFolder
from reconciler.desired.state import State
from reconciler.model.address import SKILL
from reconciler.model.errors import Fault, InputError
from reconciler.model.gated import GATED, kind_of, name_question, titled
from reconciler.model.names import folder_name
from reconciler.model.spec import Desired, Resource
from reconciler.model.urls import is_path


def state_to_ask(given: str | Path | None) -> State:
    """It takes no lock, so a question never waits for a command that edits."""
    if given and not is_path(os.fspath(given)) and not os.path.exists(given):
        message = "this command reads a desired state from a directory"
        raise InputError("usage", message, "Clone the state, and name the clone.")
    return read_state(WorkingFolder.locate(given))


def name_meant(word: str, desired: Desired) -> str:
    """The name meant by `skill/NAME` or by a skill's directory, unless something really has such a name."""
    if word in desired.resources or word in desired.policy.revoked or SKILL in desired.indexes:
        return word
    name = word.removeprefix(f"{SKILL}/")
    return next((declared for declared in desired.skills if folder_name(declared) == name), name)


def resources_matching(desired: Desired, patterns: Sequence[str]) -> list[Resource]:
    """All when there is no pattern. Each pattern must match something, and only skills unless it starts with a kind."""
    if not patterns:
        return list(desired.resources.values())
    matches = {pattern: names_matching(desired, pattern) for pattern in patterns}
    faults = [not_declared(pattern, desired.resources) for pattern, names in matches.items() if not names]
    if faults:
        raise InputError.of(faults)
    chosen = {name for names in matches.values() for name in names}
    return [resource for name, resource in desired.resources.items() if name in chosen]


def is_pattern(word: str) -> bool:
    return any(character in word for character in "*?[")


def not_declared(word: str, names: Iterable[str]) -> Fault:
    remedy = name_question(word, list(names)) or "`reconcile list` shows what is declared."
    noun = GATED[kind_of(word)].noun
    message = f"no declared {noun} matches '{word}'" if is_pattern(word) else f"no {titled(word)} is declared"
    return Fault("not_found", message, remedy)


def names_matching(desired: Desired, word: str) -> list[str]:
    pattern = name_meant(word, desired)
    if pattern in desired.resources:
        return [pattern]  # a name may hold brackets
    if of_kind := [
        name for name in desired.other_resources if kind_of(pattern) != SKILL and fnmatchcase(name, pattern)
    ]:
        return of_kind
    index, slash, rest = pattern.partition("/")
    if slash and index in desired.indexes:
        of_index = [name for name, skill in desired.skills.items() if skill.index_name == index]
        return [name for name in of_index if name == rest or fnmatchcase(name, rest)]
    return [name for name in desired.skills if fnmatchcase(name, pattern)]
