"""The lock of Microsoft's APM: `apm.lock.yaml`, once called `apm.lock`."""

import posixpath
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from reconciler.app.import_lock import fields
from reconciler.app.import_lock.entries import ForeignLock, LockedPackage, NotBrought
from reconciler.desired.convert import KeyPath
from reconciler.model.errors import Fault, InputError, Place

_VERSIONS = ("1", "2", "3")
_COLLECTIONS = ("skill_bundle", "marketplace_plugin", "agent_plugin")
_SERVERS = {"mcp": "an MCP server", "lsp": "a language server"}
_COMMIT = re.compile(r"[0-9a-f]{40}|[0-9a-f]{64}")
_HOST = re.compile(r"[\w.-]+(:\d{1,5})?", re.ASCII)
_REPOSITORY = re.compile(r"[^/:@]+(/[^/:@]+)*")
_IN_A_SKILL = re.compile(r"(?:^|/)skills/(?P<folder>[^/]+)")
_LEAVE_IT = "Leave that to APM: only skills are imported."


def read_apm_lock(data: Mapping[str, Any], places: Mapping[KeyPath, Place]) -> ForeignLock:
    dependencies, version = data.get("dependencies"), data.get("lockfile_version", "1")
    listed = dependencies if isinstance(dependencies, list) else []
    named = [(_name_of(entry, position), entry) for position, entry in enumerate(listed)]
    if version not in _VERSIONS:
        names = [name for name, _ in named]
        return ForeignLock("apm", fields.of_unknown_version(names, version, _VERSIONS, places["lockfile_version",]))
    if not isinstance(dependencies, list):
        raise fields.malformed("the lock has no list of `dependencies`", places.get(("dependencies",), places[()]))
    entries: list[LockedPackage | NotBrought] = []
    for position, (name, entry) in enumerate(named):
        place = places["dependencies", position]
        try:
            entries += list(_dependency(name, fields.as_mapping(entry), place))
        except InputError as error:
            entries.append(NotBrought.of(name, error, place))
    return ForeignLock("apm", [*entries, *_own_files(data, places), *_servers(data, places)])


def _name_of(entry: object, position: int) -> str:
    """As APM spells it, unless that could show a password."""
    if isinstance(entry, dict) and isinstance(entry.get("repo_url"), str):
        name = "/".join(str(entry[key]) for key in ("repo_url", "virtual_path") if entry.get(key))
        if _REPOSITORY.fullmatch(name) and "?" not in name:
            return name
    return f"dependencies[{position}]"


def _dependency(name: str, entry: Mapping[str, Any], place: Place) -> Iterator[LockedPackage | NotBrought]:
    _refuse_other_sources(entry)
    deployed, others = _sorted_out(fields.texts_of(entry, "deployed_files"))
    path = fields.path_of(entry, "virtual_path") or "."
    if others:
        yield _no_skills(name, others, place)
        if not deployed:
            return
    elif path.endswith(".md") and not deployed:
        yield _no_skills(name, [posixpath.basename(path)], place)
        return
    subset = fields.texts_of(entry, "skill_subset")
    yield LockedPackage(
        name=name,
        url=fields.checked_url(_url(entry)),
        place=place,
        commit=_commit(entry),
        ref=fields.text_of(entry, "resolved_ref") or None,
        path=path,
        is_collection=bool(subset) or fields.text_of(entry, "package_type") in _COLLECTIONS,
        skills=subset or deployed,
    )


def _refuse_other_sources(entry: Mapping[str, Any]) -> None:
    source = fields.text_of(entry, "source")
    remedy = "Declare it from its Git repository with `reconcile add`."
    if source == "local":
        raise fields.local_entry()
    if source not in ("", "git") or entry.get("registry_prefix"):
        raise InputError("unknown_source", "it comes from a registry or a proxy, and not from Git", remedy)
    if entry.get("replacement"):
        raise InputError("unknown_source", "APM replaced it, so its commit is of another source", remedy)


def _url(entry: Mapping[str, Any]) -> str:
    host = fields.text_of(entry, "host") or "github.com"
    if port := fields.text_of(entry, "port"):
        host = f"{host}:{port}"
    repository = fields.required_text(entry, "repo_url")
    if not _HOST.fullmatch(host) or not _REPOSITORY.fullmatch(repository):
        remedy = "Take out any credentials, and use a Git credential helper or SSH."
        raise InputError("bad_url", "`host`, `port` and `repo_url` are not a plain host and path", remedy)
    if host == "dev.azure.com" and "/_git/" not in repository:
        project, _, last = repository.rpartition("/")
        repository = f"{project}/_git/{last}"
    scheme = "http" if fields.text_of(entry, "is_insecure").lower() == "true" else "https"
    return f"{scheme}://{host}/{repository}"


def _commit(entry: Mapping[str, Any]) -> str:
    commit = fields.required_text(entry, "resolved_commit").lower()
    if not _COMMIT.fullmatch(commit):
        raise fields.malformed("`resolved_commit` is not the whole id of a commit")
    return commit


def _sorted_out(files: Sequence[str]) -> tuple[list[str], list[str]]:
    """The directory of each skill among the deployed files, and the files that are in no skill."""
    skills, others = [], []
    for file in files:
        if found := _IN_A_SKILL.search(file.replace("\\", "/")):
            skills.append(found["folder"])
        else:
            others.append(file)
    return list(dict.fromkeys(skills)), others


def _no_skills(name: str, files: Sequence[str], place: Place) -> NotBrought:
    return NotBrought(
        name, Fault("not_a_skill", f"its files that belong to no skill: {', '.join(files)}", _LEAVE_IT, place)
    )


def _own_files(data: Mapping[str, Any], places: Mapping[KeyPath, Place]) -> Iterator[NotBrought]:
    """What APM deployed from the project's own `.apm/`."""
    place = places.get(("local_deployed_files",), places[()])
    skills, others = _sorted_out(fields.texts_of(data, "local_deployed_files", place))
    for name in skills:
        yield NotBrought.of(name, fields.local_entry(), place)
    if others:
        yield _no_skills(".apm", others, place)


def _servers(data: Mapping[str, Any], places: Mapping[KeyPath, Place]) -> Iterator[NotBrought]:
    for protocol, what in _SERVERS.items():
        key = f"{protocol}_servers"
        place = places.get((key,), places[()])
        configs = data.get(f"{protocol}_configs")
        configured = list(configs) if isinstance(configs, dict) else []
        for name in dict.fromkeys([*fields.texts_of(data, key, place), *configured]):
            yield NotBrought(name, Fault("not_a_skill", f"it is {what}", _LEAVE_IT, place))
