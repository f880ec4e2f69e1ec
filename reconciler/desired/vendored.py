"""The state's own `vault/`: a copy of each pinned tree, so that hosts need no upstream."""

import contextlib
import json
import re
from collections.abc import Mapping
from typing import NamedTuple

from reconciler.desired.folders import StateFolder
from reconciler.model.address import SKILL
from reconciler.model.gated import main_file_of, split_name
from reconciler.model.lock import Pin
from reconciler.model.names import folder_name
from reconciler.model.spec import Resource
from reconciler.model.tree import File, Tree, short
from reconciler.storage.codec import decoded, encoded
from reconciler.storage.records import MALFORMED

VAULT = "vault"
MEND = "Run `reconcile lock`, and commit all of it."
ATTRIBUTES = f"{VAULT}/.gitattributes"
HEADER = b"# Written by hermes-reconciler."
EVERY_PIN = f"{VAULT}/.every-pin"
"""Present once `vendor` has run. Without it, only the skills of a source with no history are copied."""

_NOTES = ".origin.json"  # in a copy, and no part of it: what was left out, and the repository's licence
# A skill's own files of these names are stored with _ added. Git would obey its three, and commit other bytes.
_ESCAPED = re.compile(r"(.*/)?(\.git(ignore|attributes|modules)|\.origin\.json)_*", re.I | re.S)


class _OriginNotes(NamedTuple):
    left_out: Mapping[str, str]
    licence: str | None


def path_of(name: str, group: str | None = None) -> str:
    """`group` has a version of its own."""
    (kind, bare), vault = split_name(name), f"{VAULT}/@{group}" if group else VAULT
    return f"{vault}/{folder_name(name)}" if kind == SKILL else f"{vault}/{kind}@{bare}"


def has_vault(folder: StateFolder) -> bool:
    """Someone else's directory of that name is none."""
    return VAULT in folder.names() and (folder.read(ATTRIBUTES) or b"").startswith(HEADER)


def has_copy(folder: StateFolder, name: str, group: str | None) -> bool:
    return has_vault(folder) and folder.read(f"{path_of(name, group)}/{main_file_of(name)}") is not None


def read_vendored(folder: StateFolder, name: str, group: str | None) -> Tree | None:
    """The caller checks the digest."""
    if not has_copy(folder, name, group):
        return None
    stored = folder.local_tree(Resource(name, local=path_of(name, group)))
    files = [file for file in stored.files if file.path != _NOTES]
    files = [
        file._replace(path=file.path.removesuffix("_")) if _ESCAPED.fullmatch(file.path) else file for file in files
    ]
    notes, file = _OriginNotes({}, None), stored.get(_NOTES)
    with contextlib.suppress(*MALFORMED):  # they only inform
        notes = decoded(_OriginNotes, json.loads(file.data)) if file else notes
    return Tree(files, left_out=notes.left_out, outer_licence=notes.licence)


def mismatch(pin: Pin, copy: Tree) -> str:
    return f"the lock has the digest {short(pin.digest)}, and its vendored copy {short(copy.digest)}"


def as_stored(tree: Tree) -> Tree:
    files = [file._replace(path=f"{file.path}_") if _ESCAPED.fullmatch(file.path) else file for file in tree.files]
    if tree.left_out or tree.outer_licence:
        notes = encoded(_OriginNotes(tree.left_out, tree.outer_licence))
        files.append(File(_NOTES, False, json.dumps(notes, indent=2, sort_keys=True).encode() + b"\n"))
    return Tree(files)
