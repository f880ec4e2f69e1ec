"""`overrides` and `extends`. The other checks run again on what each group gets."""

from collections.abc import Collection, Iterator, Mapping
from itertools import combinations
from typing import Any

from reconciler.desired.convert import KeyPath
from reconciler.desired.merge import Layer
from reconciler.desired.references.problems import Problem, unknown
from reconciler.model.bases import BaseSpec
from reconciler.model.errors import did_you_mean
from reconciler.model.groups import shared_host
from reconciler.model.overrides import SECTIONS, displaced_by, overridden
from reconciler.model.urls import url_problem

_STARTS_AN_ENTRY = ("index", "local", "command", "image", "url", "builtin", "schedule", "values")


def as_group_gets(state: Layer, group: str) -> Layer:
    override = state.data["overrides"][group]
    displaced = {
        (section, name, key)
        for section in override.keys() & set(SECTIONS)
        for name, keys in override[section].items()
        for key in displaced_by(state.data.get(section, {}).get(name, {}), keys)
    }
    places = {path: place for path, place in state.places.items() if path[:3] not in displaced}
    places |= {path[2:]: place for path, place in state.places.items() if path[:2] == ("overrides", group)}
    return Layer(overridden(state.data, override) | {"within": [group]}, places)


def base_problems(data: Mapping[str, Any], _given: Collection[KeyPath]) -> Iterator[Problem]:
    locations = set()
    for position, entry in enumerate(data.get("extends", ())):
        if problem := url_problem(entry["url"]):
            yield Problem(("extends", position, "url"), *problem)
        elif (location := BaseSpec(**entry).location) in locations:
            yield Problem(("extends", position), "that base is listed twice", "Keep one of them.")
        else:
            locations.add(location)


def _overrides(data: Mapping[str, Any], given: Collection[KeyPath]) -> Iterator[Problem]:
    for group, override in data.get("overrides", {}).items():
        yield from unknown(("overrides", group), group, "groups", given)
        for section in override.keys() & set(SECTIONS) - {"workers"}:
            declared = data.get(section, {})
            for name in override[section].keys() - declared.keys():
                path = ("overrides", group, section, name)
                if not any((*path, key) in given for key in _STARTS_AN_ENTRY):
                    remedy = did_you_mean(name, declared, "Declare it there, or give all of its keys here.")
                    yield Problem(path, f"{name!r} is not in `{section}`", remedy)


def namesake_problems(data: Mapping[str, Any], _given: Collection[KeyPath]) -> Iterator[Problem]:
    groups, overrides = data.get("groups", {}), data.get("overrides", {})
    for (section, name, one), (*other_entry, other) in combinations(data.get("namesakes", ()), 2):
        if [section, name] != other_entry or other in overrides[one][section][name]["groups"]:
            continue
        if host := shared_host(groups, [one], [other]):
            message = f"the group {one} gets another of that name, and a host can be in both, such as {host}"
            yield Problem(("overrides", other, section, name), message, "Rename one, or keep the groups apart.")


CHECKS = (_overrides,)
