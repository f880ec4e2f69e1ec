"""The slow way in: from the files' bytes to merged, validated data, with every fault in one error."""

import contextlib
import json
import posixpath
from collections.abc import Iterable, Mapping
from typing import Any

from reconciler.desired.convert import Converter, KeyPath, given_twice
from reconciler.desired.reasons import reasons_in
from reconciler.desired.references import reference_faults
from reconciler.desired.shipped import schema_file
from reconciler.desired.validate import violations
from reconciler.model.address import MCP_SERVER, PLUGIN, SKILL, full_name
from reconciler.model.errors import Fault, InputError, Place
from reconciler.model.gated import GATED
from reconciler.model.lock import DEFAULT_SOURCE
from reconciler.model.pages import page_at
from reconciler.model.yaml_nodes import Node
from reconciler.storage.records import refuse_newer
from reconciler.storage.yaml_files import read_yaml

VERSION = 1
_SINGLE_VALUES = ("version", "name")


def parse_state(files: Mapping[str, bytes], folder: str) -> tuple[dict[str, Any], dict[str, Place]]:
    """The merged data, and the places of its entries and their keys."""
    schema = json.loads(schema_file("desired-state").read_bytes())
    data: dict[str, Any] = {}
    places: dict[KeyPath, Place] = {}
    faults: list[Fault] = []
    unreadable: list[Fault] = []
    for file, raw in sorted(files.items()):
        try:
            root = _read_root(raw, file)
        except InputError as error:
            unreadable += error.faults
            continue
        if root is not None:
            converter = Converter(schema)
            faults += _merge(data, converter.convert(root, file), places, converter.places)
            faults += converter.faults
    _check_version(data, places)
    if not unreadable:
        faults += _missing_sections(data, places, folder)
    # A section with nothing under it has no entries. An empty `name` or an unknown key is still a fault.
    for section in schema["properties"].keys() - {"name"}:
        if data.get(section) is None:
            data.pop(section, None)
    if isinstance(data.get("targets"), dict):  # a target often needs no key at all
        data["targets"] = {name: {} if target is None else target for name, target in data["targets"].items()}
    wrong = _drop_violations(data, schema, places)
    if _read_pages(data):
        wrong += _drop_violations(data, schema, places)
    # With a file unread, every entry that it declares would look like a bad reference.
    faults += [*wrong, *(unreadable or reference_faults(data, places))]
    _raise_any(faults)
    _tidy_paths(data)
    revoked = data.get("policy", {}).get("revoked", [])
    if reasons := reasons_in(files, revoked, [places.get(("policy", "revoked", n)) for n in range(len(revoked))]):
        data["policy"]["revoked_because"] = reasons
    return data, {"/".join(map(str, path)): place for path, place in places.items() if len(path) <= 4}


def parse_lock(raw: bytes, file: str) -> dict[str, Any]:
    """The lock's `pins`, by full name, and its `servers`."""
    converter = Converter(schema := json.loads(schema_file("lock").read_bytes()))
    root = _read_root(raw, file)
    data = {} if root is None else converter.convert(root, file)
    _check_version(data, converter.places)
    _raise_any([*converter.faults, *violations(data, schema, {(): Place(file), **converter.places})])
    pins = {full_name(kind, name): pin for kind in (SKILL, PLUGIN) for name, pin in _section(data, kind).items()}
    servers = _section(data, MCP_SERVER)
    for name, server in servers.items():
        for tool, text in server.get("tools", {}).items():
            server["tools"][tool] = _definition(tool, text, converter.places["mcp_servers", name, "tools", tool])
    return {"pins": pins, "servers": servers}


def _section(data: Mapping[str, Any], kind: str) -> dict[str, Any]:
    return dict(data.get(GATED[kind].section, {}))


def _definition(tool: str, text: str, place: Place) -> dict[str, Any]:
    with contextlib.suppress(ValueError, RecursionError):
        if isinstance(definition := json.loads(text), dict) and definition.get("name") == tool:
            return definition
    raise InputError("schema", f"this is not the JSON of a tool called {tool!r}", place=place)


def _read_root(raw: bytes, file: str) -> Node | None:
    root = read_yaml(raw, file)
    if root is not None and root.kind != "mapping":
        remedy = "Start it with a section such as `skills:`, or move it out of this directory."
        raise InputError("schema", "the file is not a mapping of sections", remedy, root.place(file))
    return root


def _merge(
    data: dict[str, Any], more: dict[str, Any], places: dict[KeyPath, Place], new_places: Mapping[KeyPath, Place]
) -> list[Fault]:
    repeated: list[KeyPath] = []
    for section, value in more.items():
        existing = data.get(section)
        if existing is None:
            data[section] = value
        elif isinstance(existing, dict) and isinstance(value, dict):
            repeated += [(section, key) for key in value if key in existing]
            data[section] = value | existing
        elif value is not None and (section not in _SINGLE_VALUES or value != existing):
            repeated.append((section,))
    for path, place in new_places.items():
        if path[:2] not in repeated:
            places.setdefault(path, place)
    return [given_twice(path, places[path], new_places[path]) for path in repeated]


def _check_version(data: Mapping[str, Any], places: Mapping[KeyPath, Place]) -> None:
    # Before all else: a newer format would only give a heap of unknown keys.
    if isinstance(data.get("version"), int):
        refuse_newer(data["version"], VERSION, places["version",])


def _missing_sections(data: Mapping[str, Any], places: Mapping[KeyPath, Place], folder: str) -> Iterable[Fault]:
    for section, remedy in (("version", "Write `version: 1`."), ("skills", "Write `skills: {}` to declare none.")):
        if data.get(section) is None:
            message = f"`{section}` has no value" if section in data else f"no file gives `{section}`"
            yield Fault("schema", message, remedy, places.get((section,), Place(folder)))


def _drop_violations(data: dict[str, Any], schema: Mapping[str, Any], places: Mapping[KeyPath, Place]) -> list[Fault]:
    wrong = violations(data, schema, places)
    for path in wrong.values():
        _drop(data, path)
    return list(wrong)


def _drop(data: Any, path: KeyPath) -> None:
    """Take out a wrong value, or the list that holds it, so that the other checks can trust what is left."""
    keys = path[: next((i for i, part in enumerate(path) if isinstance(part, int)), len(path))]
    for key in keys[:-1]:
        data = data.get(key, {})
    data.pop(keys[-1], None)


def _read_pages(data: Mapping[str, Any]) -> bool:
    """An index's `url` may be a browser's address, which gives its `ref` and `path` too. Returns whether any was."""
    found = False
    for index in data.get("indexes", {}).values():
        page = page_at(index.get("url", "")) if index.get("type", DEFAULT_SOURCE) == DEFAULT_SOURCE else None
        if page is None:
            continue
        paths = dict(page.readings())  # by ref
        ref = index.setdefault("ref", next(iter(paths)))
        if path := paths.get(ref, next(iter(paths.values()))):
            index.setdefault("path", path)
        index["url"], found = page.repository, True
    return found


def _tidy_paths(data: Mapping[str, Any]) -> None:
    for section in ("indexes", *(gated.section for gated in GATED.values())):
        for entry in data.get(section, {}).values():
            for key in entry.keys() & {"path", "local", "snapshot", "script"}:
                entry[key] = posixpath.normpath(entry[key])


def _raise_any(faults: list[Fault]) -> None:
    if faults:
        raise InputError.of(sorted(faults, key=lambda f: (f.place.file, f.place.line or 0) if f.place else ("", 0)))
