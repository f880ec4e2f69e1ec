"""The slow way in: from the files' bytes to merged, validated data, with every fault in one error."""

import contextlib
import json
import posixpath
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from reconciler.desired.convert import Converter, KeyPath, Schema
from reconciler.desired.extension import extend
from reconciler.desired.merge import Layer, merge_files
from reconciler.desired.reasons import reasons_in
from reconciler.desired.references import as_faults, reference_faults
from reconciler.desired.references.overrides import as_group_gets, base_problems, namesake_problems
from reconciler.desired.shipped import schema_file
from reconciler.desired.validate import violations
from reconciler.model.address import MCP_SERVER, PLUGIN, SKILL, full_name
from reconciler.model.errors import Fault, InputError, Place
from reconciler.model.gated import GATED
from reconciler.model.groups import circular
from reconciler.model.lock import DEFAULT_SOURCE
from reconciler.model.overrides import SECTIONS, in_group
from reconciler.model.pages import page_at
from reconciler.model.spec import Desired
from reconciler.model.yaml_nodes import Node
from reconciler.storage.records import refuse_newer
from reconciler.storage.yaml_files import read_yaml

VERSION = 1


def parse_state(
    files: Mapping[str, bytes], folder: str, bases: Mapping[str, Desired] | None = None
) -> tuple[dict[str, Any], dict[str, Place]]:
    """The merged data, and the places of its entries and their keys.

    Of a state whose `bases` are not given, only what can be known without them.
    """
    schema = json.loads(schema_file("desired-state").read_bytes())
    state, faults, is_whole = _merged_files(files, folder, schema)
    data, places = state
    if ("extends",) in places and data.get("extends") != []:
        _raise_any([*faults, *as_faults(base_problems(data, places), places)])
        _finish(state, files)
        if bases is None:
            return _without_bases(data), _by_text(places)
        _raise_any(extend(state, bases))
    # With a file unread, every entry that it declares would look like a bad reference.
    _raise_any([*faults, *(reference_faults(data, places) if is_whole else ())])
    _raise_any(list(_group_faults(state, schema)))
    if bases is None:
        _finish(state, files)
    return data, _by_text(places)


def _merged_files(files: Mapping[str, bytes], folder: str, schema: Schema) -> tuple[Layer, list[Fault], bool]:
    """What the schema refuses is left out. Also says whether every file could be read."""
    layers, faults, unreadable = [], list[Fault](), list[Fault]()
    for file, raw in sorted(files.items()):
        try:
            root = _read_root(raw, file)
        except InputError as error:
            unreadable += error.faults
            continue
        if root is not None:
            converter = Converter(schema)
            layers.append(Layer(converter.convert(root, file), converter.places))
            faults += converter.faults
    state, namesakes, repeated = merge_files(layers)
    data, places = state
    _check_version(data, places)
    if not unreadable:
        faults += _missing_sections(data, places, folder)
    _drop_empty_sections(data, schema)
    faults += [*repeated, *_drop_violations(data, schema, places)]
    if _read_pages(data):
        faults += _drop_violations(data, schema, places)
    if namesakes:
        data["namesakes"] = namesakes
    return state, faults + unreadable, not unreadable


def _drop_empty_sections(data: dict[str, Any], schema: Schema) -> None:
    """A section with nothing under it has no entries. An empty `name` or an unknown key is still a fault."""
    for section in schema["properties"].keys() - {"name"}:
        if data.get(section) is None:
            data.pop(section, None)
    for section in ("targets", "overrides"):  # a target often needs no key at all
        if isinstance(data.get(section), dict):
            data[section] = {name: {} if entry is None else entry for name, entry in data[section].items()}
    for override in data["overrides"].values() if isinstance(data.get("overrides"), dict) else ():
        for section in [key for key in override if override[key] is None] if isinstance(override, dict) else ():
            override[section] = {}


def _group_faults(state: Layer, schema: Schema) -> Iterator[Fault]:
    """Of what each group gets, once all else is right."""
    yield from as_faults(namesake_problems(*state), state.places)
    for group, override in state.data.get("overrides", {}).items():
        data, places = as_group_gets(state, group)
        new = {
            section: {name: entry for name, entry in override[section].items() if (section, name) not in state.places}
            for section in override.keys() & set(SECTIONS)
        }
        for fault in violations(new, schema, places) or reference_faults(data, places):
            yield in_group(fault, group)


def _finish(state: Layer, files: Mapping[str, bytes]) -> None:
    """Of the state's own entries: tidy the paths, and read the reason for each revocation."""
    scopes: dict[KeyPath, Any] = {("overrides", group): each for group, each in state.data.get("overrides", {}).items()}
    for scope, sections in {(): state.data, **scopes}.items():
        _tidy_paths(sections)
        revoked = sections.get("policy", {}).get("revoked", [])
        places = [state.places.get((*scope, "policy", "revoked", position)) for position in range(len(revoked))]
        if reasons := reasons_in(files, revoked, places):
            sections["policy"]["revoked_because"] = reasons


def _without_bases(data: Mapping[str, Any]) -> dict[str, Any]:
    """Enough to find the bases, and to obey the state's own revocations meanwhile."""
    overrides = {group: {"policy": each.get("policy", {})} for group, each in data.get("overrides", {}).items()}
    groups = {} if circular(data.get("groups", {})) else data.get("groups", {})
    kept = {key: data[key] for key in ("name", "extends", "policy") if key in data}
    return kept | {"groups": groups, "overrides": overrides}


def _by_text(places: Mapping[KeyPath, Place]) -> dict[str, Place]:
    shallow = (path for path in places if len(path) <= (6 if path[:1] == ("overrides",) else 4))
    return {"/".join(map(str, path)): places[path] for path in shallow}


def parse_lock(raw: bytes, file: str) -> dict[str, Any]:
    """The lock's `pins` by full name and its `servers`, the same for each of its `groups`, and its `bases`."""
    converter = Converter(schema := json.loads(schema_file("lock").read_bytes()))
    root = _read_root(raw, file)
    data = {} if root is None else converter.convert(root, file)
    places = converter.places
    _check_version(data, places)
    _raise_any([*converter.faults, *violations(data, schema, {(): Place(file), **places})])
    groups = {group: _pins_in(own, ("overrides", group), places) for group, own in data.get("overrides", {}).items()}
    return _pins_in(data, (), places) | {"groups": groups, "bases": data.get("extends", [])}


def _pins_in(data: Mapping[str, Any], scope: KeyPath, places: Mapping[KeyPath, Place]) -> dict[str, Any]:
    pins = {full_name(kind, name): pin for kind in (SKILL, PLUGIN) for name, pin in _section(data, kind).items()}
    servers = _section(data, MCP_SERVER)
    for name, server in servers.items():
        for tool, text in server.get("tools", {}).items():
            server["tools"][tool] = _definition(tool, text, places[(*scope, "mcp_servers", name, "tools", tool)])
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
    for base in data.get("extends", ()):
        if "path" in base:
            base["path"] = posixpath.normpath(base["path"])
    for section in ("indexes", *(gated.section for gated in GATED.values())):
        for entry in data.get(section, {}).values():
            for key in entry.keys() & {"path", "local", "snapshot", "script"}:
                entry[key] = posixpath.normpath(entry[key])


def _raise_any(faults: list[Fault]) -> None:
    if faults:
        raise InputError.of(sorted(faults, key=lambda f: (f.place.file, f.place.line or 0) if f.place else ("", 0)))
