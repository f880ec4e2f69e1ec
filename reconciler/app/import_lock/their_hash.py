"""Whether a skill is still what Vercel's `skills` installed. The answer informs, and decides nothing."""

import hashlib
import re
import unicodedata
from typing import Literal

from reconciler.app.pinning import Fetched
from reconciler.model.tree import File, Tree
from reconciler.sources.source import Source

Likeness = Literal["same", "changed", "unknown"]

_GIT_ID = re.compile(r"[0-9a-f]{40}")
_SHA256 = re.compile(r"[0-9a-f]{64}")
_NOT_HASHED = {".git", "node_modules"}
# JavaScript's `localeCompare` puts these before digits and letters, in this order.
_SIGNS = " _-,;:!?.'\"()[]{}@*/\\&#%`^+<=>|~$"


def likeness(their_hash: str, fetched: Fetched, source: Source) -> Likeness:
    if _GIT_ID.fullmatch(their_hash):
        return "same" if their_hash in _git_ids(fetched, source) else "changed"
    if not _SHA256.fullmatch(their_hash):
        return "unknown"
    if their_hash == folder_hash(fetched.tree):
        return "same"
    is_order_certain = all(file.path.isascii() for file in fetched.tree.files)
    return "changed" if is_order_certain and not fetched.pin.exclude else "unknown"


def folder_hash(tree: Tree) -> str:
    files = [file for file in tree.files if _NOT_HASHED.isdisjoint(file.path.split("/")[:-1])]
    digest = hashlib.sha256()
    for file in sorted(files, key=_collation):
        digest.update(file.path.encode(errors="surrogateescape"))
        digest.update(file.data)
    return digest.hexdigest()


def _collation(file: File) -> tuple[list[int], str, str]:
    """Letters first, then accents, then lower case before upper."""
    decomposed = unicodedata.normalize("NFD", file.path)
    letters = [character for character in decomposed.lower() if not unicodedata.combining(character)]
    return [_weight(letter) for letter in letters], decomposed.lower(), decomposed.swapcase()


def _weight(character: str) -> int:
    if character in _SIGNS:
        return _SIGNS.index(character)
    return len(_SIGNS) + ord(character)


def _git_ids(fetched: Fetched, source: Source) -> list[str]:
    """The id of the skill's directory, for which the commit's may stand at a repository's root."""
    pin = fetched.pin
    copies = source.offers(pin.ref, pin.commit, pin.path).get(fetched.skill.name, ())
    return [pin.commit, *(copy.content_id.partition(" ")[0] for copy in copies if copy.path == pin.path)]
