"""The state's own `vault/`: a copy of each pinned tree, so that hosts need no upstream."""

import re

from reconciler.desired.folders import StateFolder
from reconciler.model.names import folder_name
from reconciler.model.spec import Skill
from reconciler.model.tree import SKILL_FILE, Tree

VAULT = "vault"
ATTRIBUTES = f"{VAULT}/.gitattributes"
HEADER = b"# Written by hermes-reconciler."
EVERY_PIN = f"{VAULT}/.every-pin"
"""Present once `vendor` has run. Without it, only the skills of a source with no history are copied."""

# Git would obey these files of a skill, and then commit other bytes than those of its digest.
_OBEYED = re.compile(r"(.*/)?\.git(ignore|attributes|modules)_*", re.I | re.S)


def path_of(name: str) -> str:
    return f"{VAULT}/{folder_name(name)}"


def has_vault(folder: StateFolder) -> bool:
    """Someone else's directory of that name is none."""
    return VAULT in folder.names() and (folder.read(ATTRIBUTES) or b"").startswith(HEADER)


def has_copy(folder: StateFolder, name: str) -> bool:
    return has_vault(folder) and folder.read(f"{path_of(name)}/{SKILL_FILE}") is not None


def read_copy(folder: StateFolder, name: str) -> Tree | None:
    """The caller checks the digest."""
    if not has_copy(folder, name):
        return None
    stored = folder.local_tree(Skill(name, local=path_of(name)))
    return Tree(f._replace(path=f.path.removesuffix("_")) if _OBEYED.fullmatch(f.path) else f for f in stored.files)


def as_stored(tree: Tree) -> Tree:
    return Tree(file._replace(path=f"{file.path}_") if _OBEYED.fullmatch(file.path) else file for file in tree.files)
