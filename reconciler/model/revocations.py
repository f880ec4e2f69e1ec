"""What an entry of `policy.revoked` matches: a whole digest, or a name whatever its letter case and separators."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import lru_cache

from reconciler.model.address import full_name
from reconciler.model.gated import GATED, name_question
from reconciler.model.lock import Lock
from reconciler.model.names import SKILL_NAME

_SHORTEST_COMMIT = 4  # as Git abbreviates
_SURELY_NO_NAME = 12
# A section's name serves too: a revocation must not miss over an `s`.
_KINDS = {word.replace("_", ""): kind for kind, gated in GATED.items() for word in (kind, gated.section)}


def match_key(entry: str) -> str:
    """Equal for `db-migrate`, `DB_Migrate` and `dbmigrate`. A name of another kind never equals a skill's."""
    if is_digest(entry):
        return entry
    prefix, slash, rest = entry.partition("/")
    kind = _KINDS.get(_folded(prefix)) if slash else None
    return full_name(kind, _folded(rest)) if kind else _folded(entry)


def _folded(name: str) -> str:
    return re.sub(r"[-_.:/\s]", "", unicodedata.normalize("NFKC", name)).casefold()


@lru_cache(maxsize=8)
def match_keys(entries: tuple[str, ...]) -> frozenset[str]:
    return frozenset(map(match_key, entries))


def is_digest(entry: str) -> bool:
    return entry.startswith("sha256:")


def is_bare_hash(entry: str) -> bool:
    """Long enough that it can only be a commit or part of a digest, neither of which revokes anything."""
    return len(entry) >= _SURELY_NO_NAME and re.fullmatch(r"[0-9a-f]+", entry) is not None


def is_well_formed(entry: str) -> bool:
    if is_digest(entry):
        return re.fullmatch(r"sha256:[0-9a-f]{64}", entry) is not None
    return SKILL_NAME.fullmatch(entry) is not None and not is_bare_hash(entry)


def was_declared(entry: str) -> str:
    """How the reason starts when the entry did match a skill, so that its spelling is not questioned afterwards."""
    return f"{entry} was declared:"


def missing_from(entries: Sequence[str], others: Sequence[str]) -> list[str]:
    """The entries that `others` does not revoke too."""
    return [entry for entry in dict.fromkeys(entries) if match_key(entry) not in match_keys(tuple(others))]


def near_misses(entries: Sequence[str], names: Sequence[str], lock: Lock) -> Iterator[tuple[str, str]]:
    """Each entry that matches none of `names` and seems meant for one, with the question to ask."""
    for entry in missing_from(entries, names):
        if not is_digest(entry) and (question := _meant_pin(entry, lock) or name_question(entry, names)):
            yield entry, question


def _meant_pin(entry: str, lock: Lock) -> str:
    start = entry.lower()
    for name, pin in sorted(lock.items()) if len(start) >= _SHORTEST_COMMIT else ():
        if pin.commit.startswith(start) or pin.digest.startswith(f"sha256:{start}"):
            return f"Did you mean '{name}', or its pinned version {pin.digest}?"
    return ""
