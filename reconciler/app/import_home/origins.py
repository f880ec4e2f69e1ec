"""From an entry of the hub's lock to the Git repository that it was installed from."""

import re
from collections.abc import Mapping
from itertools import count
from shlex import quote
from typing import Any, NamedTuple

from reconciler.model.errors import InputError
from reconciler.model.spec import Index
from reconciler.model.urls import source_key

_REPOSITORY = r"(?P<owner>[A-Za-z0-9][\w-]*)/(?P<name>(?!\.+(?:/|$))[\w.-]+)"
_IDENTIFIER = re.compile(rf"(?:skill?s[-.]sh/)?{_REPOSITORY}(?:/(?P<path>.*))?", re.ASCII)
_ADDRESS = re.compile(rf"https://(?:github\.com|raw\.githubusercontent\.com)/{_REPOSITORY}/(?P<path>.*)", re.ASCII)
_ON_GITHUB = ("github", "skills.sh", "skills-sh", "claude-marketplace")


class HubOrigin(NamedTuple):
    owner: str
    repository: str
    path: str  # ends with the skill's directory; it may lack the start of it, or have a ref before it

    @property
    def url(self) -> str:
        return f"https://github.com/{self.owner}/{self.repository}"

    def names(self, folder: str) -> bool:
        return f"/{self.path}".endswith(f"/{folder}") or folder in (
            f"{prefix}/{self.path}" for prefix in ("skills", ".agents/skills", ".claude/skills")
        )


def origin_of(name: str, entry: Mapping[str, Any]) -> HubOrigin:
    source, identifier, metadata = entry.get("source"), str(entry.get("identifier")), entry.get("metadata")
    address = str(metadata.get("source_url")) if isinstance(metadata, dict) else ""
    match = None
    if source in (*_ON_GITHUB, "hermes-index"):
        match = _ADDRESS.fullmatch(address)
    if source in _ON_GITHUB:
        match = match or _IDENTIFIER.fullmatch(identifier)
    if source == "url":
        match = _ADDRESS.fullmatch(identifier)
    if match is None:
        message = f"the hub has it from {source} ({identifier}), which names no GitHub repository"
        remedy = f"Add an index for it, or keep this copy, sandboxed: reconcile capture {quote(name)}"
        raise InputError("unresolved", message, remedy)
    path = (match["path"] or "").removesuffix("SKILL.md").strip("/")
    return HubOrigin(match["owner"], match["name"].removesuffix(".git"), path)


def index_for(origin: HubOrigin, indexes: Mapping[str, Index]) -> Index:
    """The allowlisted index of that repository, or else a new one."""
    known = [i for i in indexes.values() if i.url and source_key(i.url) == source_key(origin.url)]
    if known:
        return max(known, key=lambda index: not index.path or f"/{index.path}/" in f"/{origin.path}/")
    stem = f"{origin.owner}-{origin.repository}".lower()[:60]
    names = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
    return Index(next(name for name in names if name not in indexes), origin.url)
