"""Who committed the parts of a desired state that speak of one skill."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from reconciler.desired.state import State
from reconciler.git.blame import Blame, blame_entry, blame_folder
from reconciler.git.process import GitError
from reconciler.model.bases import MOUNT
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
    """Where a group overrides the entry, of that override."""
    place = state.desired.places[f"{section}/{name}"]
    if place.file not in state.files:
        return Authorship(place, Blame("inherited"))
    paths = [*(("overrides", group, section, name) for group in sorted(state.desired.within)), (section, name)]
    path = next((path for path in paths if _value_at(state.files[place.file], *path)), paths[-1])
    entry = _value_at(state.files[place.file], *path)
    return _of_file(place, lambda raw: _value_at(raw, *path) == entry)


def of_revocation(state: State, entry: str) -> Authorship:
    scopes = [(), *(("overrides", group) for group in state.desired.within)]

    def lists_it(raw: bytes) -> bool:
        lists = (_value_at(raw, *scope, "policy", "revoked") for scope in scopes)
        return any(isinstance(revoked, list) and entry in revoked for revoked in lists)

    places = (state.desired.places.get("/".join((*scope, "policy", "revoked"))) for scope in scopes)
    own = [place for place in places if place and lists_it(state.files.get(place.file, b""))]
    if state.bases and not own:
        return Authorship(state.desired.places["extends"], Blame("inherited"))
    return _of_file(own[0] if own else state.desired.places["policy/revoked"], lists_it)


def of_pin(state: State, pin: Pin) -> Authorship:
    """The lock has a block for each skill. Parsing every earlier version of a large one would take minutes."""

    def pins_it(raw: bytes) -> bool:
        blocks = _BLANK_LINE.split(raw)
        return any(pin.digest.encode() in block and pin.commit.encode() in block for block in blocks)

    if any(pin in state.inherited.of(group).lock.values() for group in (None, *state.inherited.groups)):
        return Authorship(state.desired.places["extends"], Blame("inherited"))
    return _of_file(Place(state.folder.label(LOCK_FILE)), pins_it)


def of_local_files(state: State, skill: Resource) -> Authorship:
    folder = state.label(skill.local or "")
    if MOUNT in (skill.local or ""):
        return Authorship(Place(folder), Blame("inherited"))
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
    node = node.at(keys) if node else None
    return _plain(node) if node else None


def _plain(node: Node) -> object:
    if node.kind == "mapping":
        return {key: _plain(value) for key, (_, value) in node.entries.items()}
    if node.kind == "sequence":
        return [_plain(child) for child in node.children]
    return node.text
