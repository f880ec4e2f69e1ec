"""Who committed the parts of a desired state that speak of one skill."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from reconciler.desired.state import State
from reconciler.git.blame import Blame, blame_entry, blame_folder
from reconciler.git.process import GitError
from reconciler.model.errors import Fault, InputError, Place
from reconciler.model.lock import LOCK_FILE, Pin
from reconciler.model.spec import Resource
from reconciler.model.yaml_nodes import Node
from reconciler.storage.yaml_files import read_yaml

_BLANK_LINE = re.compile(rb"\r?\n\r?\n")


class Authorship(NamedTuple):
    place: Place
    blame: Blame
    fault: Fault | None = None  # why Git could not say


def of_entry(state: State, section: str, name: str) -> Authorship:
    place = state.desired.places[f"{section}/{name}"]
    entry = _value_at(state.files[place.file], section, name)
    return _of_file(place, lambda raw: _value_at(raw, section, name) == entry)


def of_revocation(state: State, entry: str) -> Authorship:
    def lists_it(raw: bytes) -> bool:
        revoked = _value_at(raw, "policy", "revoked")
        return isinstance(revoked, list) and entry in revoked

    return _of_file(state.desired.places["policy/revoked"], lists_it)


def of_pin(state: State, pin: Pin) -> Authorship:
    """The lock has a block for each skill. Parsing every earlier version of a large one would take minutes."""

    def pins_it(raw: bytes) -> bool:
        blocks = _BLANK_LINE.split(raw)
        return any(pin.digest.encode() in block and pin.commit.encode() in block for block in blocks)

    return _of_file(Place(state.folder.label(LOCK_FILE)), pins_it)


def of_local_files(state: State, skill: Resource) -> Authorship:
    folder = state.folder.label(skill.local or "")
    return _asked(Place(folder), partial(blame_folder, Path(folder)))


def _of_file(place: Place, has_entry: Callable[[bytes], bool]) -> Authorship:
    return _asked(place, partial(blame_entry, Path(place.file), has_entry))


def _asked(place: Place, ask_git: Callable[[], Blame]) -> Authorship:
    try:
        return Authorship(place, ask_git())
    except GitError as error:
        message = f"Git cannot read the history of the desired state: {error}"
        return Authorship(place, Blame("unknown"), Fault("git", message, "Check that `git log` works there."))


def _value_at(raw: bytes, *keys: str) -> object:
    """Nothing for a version of the file that lacks it or cannot be read."""
    try:
        node = read_yaml(raw, "")
    except InputError:
        return None
    for key in keys:
        if node is None or node.kind != "mapping" or key not in node.entries:
            return None
        _, node = node.entries[key]
    return _plain(node) if node else None


def _plain(node: Node) -> object:
    if node.kind == "mapping":
        return {key: _plain(value) for key, (_, value) in node.entries.items()}
    if node.kind == "sequence":
        return [_plain(child) for child in node.children]
    return node.text
