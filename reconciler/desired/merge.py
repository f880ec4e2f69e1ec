"""Merging the files of one desired state, entry by entry."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from reconciler.desired.convert import KeyPath, given_twice
from reconciler.model.errors import Fault, Place
from reconciler.model.overrides import SECTIONS

_SINGLE_VALUES = (("version",), ("name",))


class Layer(NamedTuple):
    """Data that has not been validated, with the place of each value."""

    data: dict[str, Any]
    places: dict[KeyPath, Place]


def merge_files(files: Sequence[Layer]) -> tuple[Layer, list[list[str]], list[Fault]]:
    """Also returns the section, the name and the group of each namesake."""
    merged, faults = Layer({}, {}), list[Fault]()
    namesakes = list(_namesakes(files))
    for layer in (*files, *(layer for _, layer in namesakes)):
        repeated = list(_merge(merged.data, layer.data, ()))
        faults += [given_twice(path, merged.places[path], layer.places[path]) for path in repeated]
        for path, place in layer.places.items():
            if not any(path[: len(other)] == other for other in repeated):
                merged.places.setdefault(path, place)
    return merged, [path for path, _ in namesakes], faults


def holds_entries(path: KeyPath) -> bool:
    """Whether the keys of the mapping there may come from several files."""
    return len(path) <= (3 if path[:1] == ("overrides",) else 1)


def _merge(data: dict[str, Any], more: dict[str, Any], within: KeyPath) -> Iterator[KeyPath]:
    """Yields the paths that both give."""
    for key, value in more.items():
        path, existing = (*within, key), data.get(key)
        if key not in data or (existing is None and holds_entries(path)):
            data[key] = value
        elif not holds_entries(path):
            yield path
        elif isinstance(existing, dict) and isinstance(value, dict):
            yield from _merge(existing, value, path)
        elif value is not None and (path not in _SINGLE_VALUES or value != existing):
            yield path


def _namesakes(files: Sequence[Layer]) -> Iterator[tuple[list[str], Layer]]:
    """Entries of one name for different groups. Each is taken from its file, and becomes an override of its groups."""
    declaring: dict[tuple[str, str], list[Layer]] = defaultdict(list)
    for layer in files:
        for section in (section for section in SECTIONS if isinstance(layer.data.get(section), dict)):
            for name in layer.data[section]:
                declaring[section, name].append(layer)
    for (section, name), layers in declaring.items():
        groups = [_groups_of(layer.data[section][name]) for layer in layers]
        if len(layers) > 1 and all(groups) and len(set().union(*groups)) == sum(map(len, groups)):
            for layer, its_groups in zip(layers, groups, strict=True):
                taken = _taken_from(layer, section, name)
                for group in sorted(its_groups):
                    yield [section, name, group], _as_override(taken, section, name, group)


def _groups_of(entry: object) -> set[str]:
    groups = entry.get("groups") if isinstance(entry, dict) else None
    return set(groups) if isinstance(groups, list) and all(isinstance(each, str) for each in groups) else set()


def _taken_from(layer: Layer, section: str, name: str) -> Layer:
    paths = [path for path in layer.places if path[:2] == (section, name)]
    return Layer(layer.data[section].pop(name), {path: layer.places.pop(path) for path in paths})


def _as_override(entry: Layer, section: str, name: str, group: str) -> Layer:
    path = ("overrides", group, section)
    places: dict[KeyPath, Place] = {path[:length]: entry.places[section, name] for length in (1, 2, 3)}
    places |= {("overrides", group, *inner): place for inner, place in entry.places.items()}
    return Layer({"overrides": {group: {section: {name: dict(entry.data)}}}}, places)
