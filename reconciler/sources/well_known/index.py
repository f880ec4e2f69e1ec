"""Reading an index.json, in its 0.2.0 form or its 0.1.0 form."""

import json
import re
from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple

from reconciler.model import limits
from reconciler.model.errors import InputError, Place
from reconciler.model.names import is_skill_name
from reconciler.model.text import printable
from reconciler.sources.catalogue import DESCRIPTION_CHARACTERS
from reconciler.storage.cache import key_of

SCHEMA = "https://schemas.agentskills.io/discovery/0.2.0/schema.json"

ArtifactKind = Literal["skill-md", "archive", "files"]

_DIGEST = re.compile(r"sha256:([0-9a-f]{64})")
_PATH_LIKE = re.compile(r"^~|[/\\]")
_SHOWN_CHARACTERS = 128


class Listed(NamedTuple):
    """One usable entry."""

    name: str
    description: str
    kind: ArtifactKind
    url: str = ""  # from the index's own
    sha256: str = ""
    files: tuple[str, ...] = ()  # 0.1.0 has these in place of a URL and a digest


class SiteIndex(NamedTuple):
    url: str  # where it was read, after any redirects
    revision: str
    skills: Mapping[str, Listed]
    passed_over: Sequence[str]


class _UnusableEntryError(Exception):
    """Its text is the reason."""


def parse_index(url: str, raw: bytes) -> SiteIndex:
    document = _document(raw, url.partition("?")[0])
    copies: dict[str, set[Listed]] = {}
    passed_over = []
    for number, entry in enumerate(document["skills"], 1):
        fields = entry if isinstance(entry, dict) else {}
        try:
            skill = _with_digest(fields) if "$schema" in document else _with_files(fields)
        except _UnusableEntryError as error:
            label = fields.get("name") or f"entry {number}"
            passed_over.append(f"{_shown(label)}: {error}")
        else:
            copies.setdefault(skill.name, set()).add(skill)
    skills = {}
    for name, entries in sorted(copies.items()):
        if len(entries) == 1:
            skills[name] = entries.pop()
        else:
            passed_over.append(f"{name}: the index has differing entries of that name")
    return SiteIndex(url, key_of(raw), skills, passed_over)


def _document(raw: bytes, url: str) -> Mapping[str, Any]:
    try:
        document = json.loads(raw)
    except json.JSONDecodeError as error:
        raise _malformed(f"it is not JSON: {error.msg}", Place(url, error.lineno, error.colno)) from error
    except (ValueError, RecursionError) as error:
        raise _malformed("it cannot be read as JSON", Place(url)) from error
    if not isinstance(document, dict):
        raise _malformed("it is not a JSON object", Place(url))
    if document.get("$schema", SCHEMA) != SCHEMA:
        message = f"its $schema is '{_shown(document['$schema'])}', and only {SCHEMA} is known"
        raise InputError("unknown_schema", message, "Upgrade hermes-reconciler, or tell the publisher.", Place(url))
    if not isinstance(document.get("skills"), list):
        raise _malformed("it has no list of `skills`", Place(url))
    return document


def _with_digest(fields: Mapping[str, Any]) -> Listed:
    name, kind, url = _name(fields), fields.get("type"), fields.get("url")
    if kind is None:
        raise _UnusableEntryError("it has no `type`")
    if kind not in ("skill-md", "archive"):
        raise _UnusableEntryError(f"its type '{_shown(kind)}' is not known")
    if not isinstance(url, str) or not url:
        raise _UnusableEntryError("it has no `url`")
    digest = _DIGEST.fullmatch(str(fields.get("digest")))
    if digest is None:
        raise _UnusableEntryError("its `digest` is not sha256: and 64 lower-case hex digits")
    return Listed(name=name, description=_description(fields), kind=kind, url=url, sha256=digest[1])


def _with_files(fields: Mapping[str, Any]) -> Listed:
    name, files = _name(fields), fields.get("files")
    if not isinstance(files, list) or not all(isinstance(path, str) for path in files):
        raise _UnusableEntryError("its `files` is not a list of paths, and the index has no $schema")
    paths = sorted({path.removeprefix("./") for path in files})
    if len(paths) > limits.FILES_PER_SKILL:
        raise _UnusableEntryError(f"it has more than {limits.FILES_PER_SKILL:,} files")
    for path in paths:
        if not _stays_inside(path):
            raise _UnusableEntryError(f"{_shown(path)} is an unsafe path")
    return Listed(name=name, description=_description(fields), kind="files", files=tuple(paths))


def _stays_inside(path: str) -> bool:
    """Each path becomes a request before the rules for a tree have seen it."""
    if "\\" in path or path != _encodable(path):
        return False
    return {"", ".", ".."}.isdisjoint(path.split("/"))


def _name(fields: Mapping[str, Any]) -> str:
    name = fields.get("name")
    if not isinstance(name, str) or not is_skill_name(name) or _PATH_LIKE.search(name):
        raise _UnusableEntryError("it has no `name` that a skill can have")
    return name


def _description(fields: Mapping[str, Any]) -> str:
    description = fields.get("description")
    if not isinstance(description, str):
        return ""
    return _encodable(" ".join(description.split()))[:DESCRIPTION_CHARACTERS]


def _encodable(text: str) -> str:
    """JSON can spell half of a surrogate pair, which UTF-8 cannot."""
    return text.encode(errors="replace").decode()


def _shown(value: object) -> str:
    return printable(str(value)[:_SHOWN_CHARACTERS])


def _malformed(message: str, place: Place) -> InputError:
    return InputError("bad_index", message, "Check the index's `url`, or tell its publisher.", place)
