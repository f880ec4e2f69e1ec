"""The names under which something of a host can be declared."""

import re
import unicodedata
from collections.abc import Collection

from reconciler.app.capture.conversion.records import Original
from reconciler.hermes import soul
from reconciler.model.address import PERSONA
from reconciler.model.names import PLAIN_NAME
from reconciler.model.spec import Desired

_LONGEST_STEM = 60
_MOST_NAMESAKES = 50


def own_names(original: Original) -> list[str]:
    """Those under which an apply takes its place. Under any other, it would be there twice."""
    return [name for name in (original.name, original.job_id) if PLAIN_NAME.fullmatch(name)]


def names_for(original: Original, desired: Desired, neighbours: Collection[str]) -> list[str]:
    """Best first. `neighbours` are the unmanaged things of its kind on its target."""
    target = original.target.name
    if original.kind == PERSONA:
        return _of_persona(original, desired)
    stem = _plain(original.name) or original.kind.replace("_", "-")
    others = [stem, *_numbered(_plain(f"{stem[:40]}-{target}"))]
    return list(dict.fromkeys([*own_names(original), *(name for name in others if name not in neighbours)]))


def has_rival(kind: str, name: str, desired: Desired) -> bool:
    """Two names that differ only in case would share a file, and in punctuation their tools' names."""
    return _folded(name) in map(_folded, desired.of_kind(kind))


def _of_persona(original: Original, desired: Desired) -> list[str]:
    """A target has one, so every declared persona may be this one."""
    declared = list(desired.of_kind(PERSONA))
    if original.name == soul.FILE:
        return [*declared, *_numbered(original.target.name[:_LONGEST_STEM])]
    return [*_numbered(_plain(original.name) or PERSONA), *declared]


def _numbered(stem: str) -> list[str]:
    return [stem, *(f"{stem}-{number}" for number in range(2, _MOST_NAMESAKES))]


def _plain(name: str) -> str:
    letters = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
    return re.sub(r"[^A-Za-z0-9._-]+", "-", letters).strip("-._")[:_LONGEST_STEM]


def _folded(name: str) -> str:
    return re.sub(r"[^a-z0-9]", "_", name.lower())
