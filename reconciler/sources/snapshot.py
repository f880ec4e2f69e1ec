"""A JSON catalogue in the desired state as a source. It can be searched, and nothing installs from it."""

import json
from collections.abc import Iterable, Sequence
from typing import Any

from reconciler.model.errors import InputError, Place
from reconciler.model.lock import Origin, Pin
from reconciler.model.tree import Tree
from reconciler.sources.catalogue import DESCRIPTION_CHARACTERS, MOST_TAGS, Entry
from reconciler.sources.source import Access, Offers
from reconciler.storage.cache import key_of
from reconciler.storage.records import refuse_newer

SNAPSHOT_VERSION = 1


class SnapshotSource:
    history = None

    def __init__(self, access: Access) -> None:
        self._file, self._read_state_file = access.location, access.read_state_file

    def latest(self, ref: str | None) -> str:
        return key_of(self._read())

    def offers(self, ref: str | None, revision: str, path: str) -> Offers:
        raise self._has_no_files()

    def passed_over(self, ref: str | None, revision: str, path: str) -> Iterable[str]:
        return ()

    def tree(self, name: str, origin: Origin, ref: str | None, exclude: Sequence[str]) -> Tree:
        raise self._has_no_files()

    def fetch(self, pins: Sequence[Pin]) -> None:
        """It has no files."""

    def cached_tree(self, name: str, pin: Pin) -> None:
        return None

    def catalogue(self, ref: str | None, revision: str, path: str) -> Iterable[Entry]:
        return parse_snapshot(self._read(), self._file)

    def close(self) -> None:
        """Nothing is held open."""

    def _read(self) -> bytes:
        raw = self._read_state_file(self._file)
        if raw is None:
            remedy = "Commit it to the desired state, and apply."
            raise InputError("not_found", "the snapshot is missing", remedy, Place(self._file))
        return raw

    def _has_no_files(self) -> InputError:
        return InputError("snapshot", f"nothing installs from the snapshot {self._file}", "Use an index with a url.")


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
    description = " ".join(description.split())[:DESCRIPTION_CHARACTERS]
    return Entry(name, description, tuple(tags[:MOST_TAGS]), repo=repo)


def _malformed(message: str, place: Place) -> InputError:
    remedy = 'Write it as {"version": 1, "skills": [{"name": "…", "description": "…", "tags": ["…"]}]}.'
    return InputError("bad_snapshot", message, remedy, place)
