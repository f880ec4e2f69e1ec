"""The bytes of one published skill, and the tree that they give."""

import hashlib
import json
from base64 import b64decode, b64encode
from collections.abc import Mapping, Sequence
from typing import NamedTuple, assert_never

from reconciler.model.tree import SKILL_FILE, Tree
from reconciler.model.tree_rules import TreeEntry, build_tree
from reconciler.sources.well_known.index import ArtifactKind


class Artifact(NamedTuple):
    kind: ArtifactKind
    data: bytes

    @property
    def sha256(self) -> str:
        return hashlib.sha256(self.data).hexdigest()


def bundle(files: Mapping[str, bytes]) -> Artifact:
    """The loose files of a 0.1.0 entry as one artifact. Locks hold its hash, so these bytes must never change."""
    encoded = {path: b64encode(data).decode() for path, data in files.items()}
    return Artifact("files", json.dumps(encoded, sort_keys=True).encode())


def unpack(name: str, artifact: Artifact, exclude: Sequence[str]) -> Tree:
    match artifact.kind:
        case "skill-md":
            return _tree_of_files(name, {SKILL_FILE: artifact.data}, exclude)
        case "files":
            files = {path: b64decode(text) for path, text in json.loads(artifact.data).items()}
            return _tree_of_files(name, files, exclude)
        case "archive":
            from reconciler.sources.well_known.archives import tree_of_archive

            return tree_of_archive(name, artifact.data, exclude)
        case _:
            assert_never(artifact.kind)


def _tree_of_files(name: str, files: Mapping[str, bytes], exclude: Sequence[str]) -> Tree:
    entries = [TreeEntry(path, "file", len(data), path) for path, data in files.items()]
    return build_tree(name, entries, exclude, files.__getitem__)
