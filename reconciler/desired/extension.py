"""Merging a desired state with its bases: entries add up, and the policy only tightens."""

import copy
from collections.abc import Collection, Iterator, Mapping
from typing import Any

from reconciler.desired.convert import KeyPath, dotted
from reconciler.desired.merge import Layer, holds_entries
from reconciler.model.bases import MOUNT
from reconciler.model.errors import Fault, Place
from reconciler.model.groups import excluded_by
from reconciler.model.hermes_settings import leaves
from reconciler.model.overrides import KIND_OF_SECTION, for_groups, overridden, without_revoked
from reconciler.model.revocations import missing_from
from reconciler.model.spec import Desired, Tier
from reconciler.model.strictness import loosens
from reconciler.model.trust import shown

_ITS_OWN = ("version", "name", "extends", "namesakes", "revoked_by_bases")
_FILE_KEYS = ("local", "script", "snapshot")


def extend(state: Layer, bases: Mapping[str, Desired]) -> list[Fault]:
    """Add the bases, which are given by their locations, to `state`."""
    policy = state.data.setdefault("policy", {})
    own = tuple(policy.setdefault("revoked", []))
    policy.setdefault("revoked_because", {})
    given, faults = frozenset(state.places), list[Fault]()
    for location, base in bases.items():
        data = {key: value for key, value in copy.deepcopy(base.data).items() if key not in _ITS_OWN}
        for sections in (data, *data.get("overrides", {}).values()):
            _mount(sections, location)
            sections |= without_revoked(sections, own)  # a state cannot take a base's entry out, so this does
        faults += _Inheritance(state, given, base).add(state.data, data, ())
    state.data["revoked_by_bases"] = policy["revoked"][len(own) :]
    faults += [fault for base in bases.values() for fault in (*_loosenings(state, base), *_captures(state, base))]
    return list(dict.fromkeys(faults))


def _mount(sections: Mapping[str, Any], location: str) -> None:
    for section in ("indexes", *KIND_OF_SECTION):
        for entry in sections.get(section, {}).values():
            for key in (key for key in _FILE_KEYS if key in entry and MOUNT not in entry[key]):
                entry[key] = f"{location}{MOUNT}{entry[key]}"


def _captures(state: Layer, base: Desired) -> Iterator[Fault]:
    """A group named like a host that the base excludes would take other hosts out of the base's group."""
    excluded = {name for patterns in base.groups.values() for name in excluded_by(patterns)} - base.groups.keys()
    for name in sorted(excluded & state.data.get("groups", {}).keys()):
        message = f"groups.{name} has the name of a host that a base excludes from a group"
        yield Fault("base", message, "Rename the group.", state.places.get(("groups", name)))


def _loosenings(state: Layer, base: Desired) -> Iterator[Fault]:
    """Of the merged state, for all hosts and for each group."""
    overrides = state.data.get("overrides", {})
    for group in (None, *overrides):
        theirs = for_groups(base, [group] if group else [])
        ours = overridden(state.data, overrides[group]) if group else state.data
        limits = _policy_keys(theirs.data.get("policy", {}))
        for path, key, value in _policy_values(ours):
            is_theirs = path[0] != "policy" and theirs.data.get(str(path[0]), {}).get(path[1], {}).get(key) == value
            if key in limits and loosens(key, limits[key], value) and not is_theirs:
                written = ("overrides", group, *path) if group and ("overrides", group, *path) in state.places else path
                their_place = theirs.places.get(f"policy/{key.replace('.', '/')}")
                message = f"{dotted(written)} is {shown(value)}, and a base sets {shown(limits[key])}"
                remedy = f"Make it at least as strict as {their_place} does."
                yield Fault("base", message, remedy, state.places.get(written))


def _policy_values(sections: Mapping[str, Any]) -> Iterator[tuple[KeyPath, str, Any]]:
    for key, value in _policy_keys(sections.get("policy", {})).items():
        yield ("policy", *key.split(".")), key, value
    for section in ("skills", "plugins"):
        for name, entry in sections.get(section, {}).items():
            if "on_drift" in entry:
                yield (section, name, "on_drift"), "on_drift", entry["on_drift"]


def _policy_keys(policy: Mapping[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in leaves(policy) if not key.startswith("revoked") and value != {}}


def _only_adds_sources(tier: Mapping[str, Any], theirs: Mapping[str, Any]) -> bool:
    inherited = {**Tier._field_defaults, **theirs}
    return all(value == inherited[key] for key, value in tier.items() if key != "sources")


class _Inheritance:
    """Of one base. The state's own value of a policy's key stays, and is judged afterwards."""

    def __init__(self, state: Layer, own: Collection[KeyPath], base: Desired) -> None:
        self._places, self._own, self._base = state.places, own, base

    def add(self, ours: dict[str, Any], theirs: Mapping[str, Any], within: KeyPath) -> Iterator[Fault]:
        for key, value in theirs.items():
            path = (*within, key)
            if key == "policy" and holds_entries(path) and path != ("overrides", "policy"):
                yield from self._tighten(ours.setdefault(key, {}), value, path)
            elif holds_entries(path):
                self._take_place(path)
                yield from self.add(ours.setdefault(key, {}), value, path)
            elif key not in ours or ours[key] == value:
                ours[key] = value
                self._take_places(path, value)
            elif within == ("tiers",) and _only_adds_sources(ours[key], value):
                sources = [*ours[key].get("sources", ()), *value.get("sources", ())]
                ours[key] = value | {"sources": list(dict.fromkeys(sources))}
            elif (within, value) != (("groups",), []):  # a base leaves a group empty for others to fill
                yield self._clash(path)

    def _tighten(self, ours: dict[str, Any], theirs: Mapping[str, Any], within: KeyPath) -> Iterator[Fault]:
        for key, value in theirs.items():
            path = (*within, key)
            name = dotted(path).rpartition("policy.")[2]
            if key == "revoked":
                ours[key] = [*ours.get(key, ()), *missing_from(value, ours.get(key, ()))]
                self._take_place(path)
            elif key == "revoked_because":
                ours[key] = value | ours.get(key, {})
            elif key == "sandbox":
                yield from self._tighten(ours.setdefault(key, {}), value, path)
            elif key not in ours or not (path in self._own or loosens(name, ours[key], value)):
                ours[key] = value
                self._take_places(path, value)
            elif path not in self._own and loosens(name, value, ours[key]):
                yield self._clash(path)  # of two bases, neither is the stricter

    def _take_place(self, path: KeyPath) -> None:
        if place := self._place_of(path):
            self._places.setdefault(path, place)

    def _take_places(self, path: KeyPath, value: object) -> None:
        if place := self._place_of(path):
            self._places[path] = place
        if isinstance(value, dict):
            for key, inner in value.items():
                self._take_places((*path, key), inner)

    def _place_of(self, path: KeyPath) -> Place | None:
        return self._base.places.get("/".join(map(str, path)))

    def _clash(self, path: KeyPath) -> Fault:
        message = f"{dotted(path)} is given here, and differently at {self._place_of(path)}"
        remedy = "Take this one out, or rename it. To change a base's resource for a group, use `overrides`."
        return Fault("duplicate", message, remedy, self._places.get(path))
