"""The locks of Vercel's `skills`: a project's `skills-lock.json` and a user's `.skill-lock.json`."""

import posixpath
import re
from collections.abc import Mapping
from typing import Any

from reconciler.app.import_lock import fields
from reconciler.app.import_lock.entries import ForeignLock, LockedSkill, NotBrought
from reconciler.model.errors import InputError, Place
from reconciler.model.tree import SKILL_FILE

_VERSIONS = ("1", "3")  # a project's, and a user's
_GIT_TYPES = ("git", "github", "gitlab")
_WELL_KNOWN = "well-known"
_OWNER_AND_REPOSITORY = re.compile(r"[\w-]+/[\w.-]+", re.ASCII)


def read_skills_lock(data: Mapping[str, Any], file: str) -> ForeignLock:
    skills, version, place = data["skills"], data.get("version"), Place(file)
    if str(version) not in _VERSIONS:
        return ForeignLock("skills", fields.of_unknown_version(list(skills), version, _VERSIONS, place))
    return ForeignLock("skills", [_entry(name, skills[name], place) for name in sorted(skills)])


def _entry(name: str, entry: object, place: Place) -> LockedSkill | NotBrought:
    try:
        return _skill(name, fields.as_mapping(entry), place)
    except InputError as error:
        return NotBrought.of(name, error, place)


def _skill(name: str, entry: Mapping[str, Any], place: Place) -> LockedSkill:
    source_type = fields.required_text(entry, "sourceType")
    their_hash = fields.text_of(entry, "computedHash") or fields.text_of(entry, "skillFolderHash")
    if source_type == _WELL_KNOWN:
        return LockedSkill(name, fields.checked_url(_site(entry)), place, their_hash=their_hash, type=_WELL_KNOWN)
    if source_type not in _GIT_TYPES:
        raise _no_source(source_type)
    return LockedSkill(
        name=name,
        url=fields.checked_url(_repository(entry, source_type)),
        place=place,
        ref=fields.text_of(entry, "ref") or None,
        path=_folder(entry),
        their_hash=their_hash,
    )


def _no_source(source_type: str) -> InputError:
    if source_type == "local":
        return fields.local_entry()
    remedy = "Add it from its Git repository, or copy it into the desired state as a local skill."
    if source_type == "node_modules":
        return InputError("node_modules", "it comes from a package in node_modules, which is no source", remedy)
    known = ", ".join((*_GIT_TYPES, _WELL_KNOWN))
    return InputError("unknown_source", f"its `sourceType` is none of {known}", remedy)


def _repository(entry: Mapping[str, Any], source_type: str) -> str:
    if url := fields.text_of(entry, "sourceUrl"):
        return url
    source = fields.required_text(entry, "source")
    if not _OWNER_AND_REPOSITORY.fullmatch(source):
        return source
    if source_type != "github":
        raise fields.malformed("the entry has no `sourceUrl`, and its `source` names no host")
    return f"https://github.com/{source}"


def _folder(entry: Mapping[str, Any]) -> str | None:
    path = fields.path_of(entry, "skillPath")
    if path and posixpath.basename(path).lower() == SKILL_FILE.lower():
        return posixpath.dirname(path) or "."
    return path


def _site(entry: Mapping[str, Any]) -> str:
    """A user's lock has an artifact as `sourceUrl`, perhaps on another host. A project's has the site there."""
    given = fields.text_of(entry, "sourceBaseUrl")
    if not given and "computedHash" in entry:
        given = fields.text_of(entry, "sourceUrl")
    site, marker, _ = (given or fields.text_of(entry, "sourceUrl")).partition("/.well-known/")
    if given or marker:
        return site.rstrip("/")
    return f"https://{fields.required_text(entry, 'source')}"
