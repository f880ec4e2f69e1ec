"""What a catalogue says of one skill, and the catalogue that a snapshot index is."""

import json
from typing import Any, NamedTuple

from reconciler.model.errors import InputError, Place
from reconciler.model.frontmatter import parse_frontmatter
from reconciler.storage.records import refuse_newer

SNAPSHOT_VERSION = 1
_DESCRIPTION_CHARACTERS = 4_000
_BODY_CHARACTERS = 40_000
_TAGS = 50


class Entry(NamedTuple):
    name: str
    description: str = ""
    tags: tuple[str, ...] = ()
    digest: str = ""  # empty where the content is unknown
    path: str = ""  # only where copies of the name differ
    repo: str = ""  # what a snapshot claims; it decides no tier
    body: str = ""  # searched, and not kept


def describe(name: str, skill_file: bytes, digest: str = "") -> Entry:
    """The entry for a SKILL.md. `name` serves when the file gives none."""
    found = parse_frontmatter(skill_file)
    description = found.description[:_DESCRIPTION_CHARACTERS]
    return Entry(found.name or name, description, found.tags[:_TAGS], digest, body=found.body[:_BODY_CHARACTERS])


def parse_snapshot(raw: bytes, file: str) -> list[Entry]:
    """From `{"version": 1, "skills": [...]}`, or from the bare list."""
    try:
        data = json.loads(raw)
    except json.JSONDecodeError as error:
        raise _malformed(f"it is not JSON: {error.msg}", Place(file, error.lineno, error.colno)) from error
    except (ValueError, RecursionError) as error:
        raise _malformed("it cannot be read as JSON", Place(file)) from error
    document = data if isinstance(data, dict) else {"skills": data}
    version, skills = document.get("version", SNAPSHOT_VERSION), document.get("skills")
    if type(version) is not int:
        raise _malformed("its `version` is not a whole number", Place(file))
    refuse_newer(version, SNAPSHOT_VERSION, Place(file))
    if not isinstance(skills, list):
        raise _malformed("it has no list of `skills`", Place(file))
    return [_snapshot_entry(item, number, file) for number, item in enumerate(skills, 1)]


def _snapshot_entry(item: Any, number: int, file: str) -> Entry:
    fields = item if isinstance(item, dict) else {}
    name, description, repo = (fields.get(key) or "" for key in ("name", "description", "repo"))
    tags = fields.get("tags") or []
    if not name:
        raise _malformed(f"skill {number} has no `name`", Place(file))
    if not isinstance(tags, list) or not all(isinstance(t, str) for t in (name, description, repo, *tags)):
        raise _malformed(f"skill {number} has a field of the wrong type", Place(file))
    description = " ".join(description.split())[:_DESCRIPTION_CHARACTERS]
    return Entry(name, description, tuple(tags[:_TAGS]), repo=repo)


def _malformed(message: str, place: Place) -> InputError:
    remedy = 'Write it as {"version": 1, "skills": [{"name": "…", "description": "…", "tags": ["…"]}]}.'
    return InputError("bad_snapshot", message, remedy, place)
