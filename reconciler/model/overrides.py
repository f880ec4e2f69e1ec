"""`overrides`: the desired state as the hosts of some groups get it."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import combinations
from typing import Any

from reconciler.model.address import PLUGIN, SKILL, full_name
from reconciler.model.errors import Fault
from reconciler.model.gated import GATED, usual_spelling
from reconciler.model.hermes_settings import leaves, overlap
from reconciler.model.spec import Desired, Policy

Entry = Mapping[str, Any]

KIND_OF_SECTION = {gated.section: kind for kind, gated in GATED.items()}
SECTIONS = (*KIND_OF_SECTION, "workers", "settings")
PLACEMENT_KEYS = ("groups", "targets", "adopt")
_SOURCE_KEYS = ("index", "local", "path", "ref", "exclude")
# The keys that lose their meaning when an override gives that key another value.
_DISPLACES = {
    "index": ("local", "path", "ref"),
    "local": ("index", "path", "ref"),
    "command": ("image", "url", "headers", "auth", "type"),
    "image": ("command", "url", "headers", "auth", "type"),
    "url": ("command", "image", "args", "env"),
    "preset": ("toolsets",),
    "toolsets": ("preset",),
}


def for_groups(desired: Desired, groups: Collection[str]) -> Desired:
    """It has no `overrides` left. Where the groups disagree, the last in the alphabet wins."""
    if "overrides" not in desired.data:
        return desired
    data, places = desired.data, dict(desired.places)
    for group in overriding(desired, groups):
        data = overridden(data, desired.overrides[group])
        prefix = f"overrides/{group}/"
        places |= {key.removeprefix(prefix): place for key, place in desired.places.items() if key.startswith(prefix)}
    data = {key: value for key, value in data.items() if key not in ("overrides", "namesakes")}
    return Desired.from_data(data, places)._replace(within=frozenset(groups))


def overriding(desired: Desired, groups: Collection[str]) -> list[str]:
    return sorted(desired.overrides.keys() & set(groups))


def overridden(data: Entry, override: Entry) -> dict[str, Any]:
    """Mappings merge, a list replaces, and revocations add up."""
    result = dict(data)
    for section in override.keys() & set(SECTIONS):
        entries = data.get(section, {})
        changed = {name: _entry(section, entries.get(name, {}), keys) for name, keys in override[section].items()}
        result[section] = {**entries, **changed}
    if approvals := override.get("approvals"):
        replaced = set(map(usual_spelling, approvals))
        kept = {name: each for name, each in data.get("approvals", {}).items() if usual_spelling(name) not in replaced}
        result["approvals"] = kept | approvals
    if policy := override.get("policy"):
        revoked = [*data.get("policy", {}).get("revoked", ()), *policy.get("revoked", ())]
        result["policy"] = _merged(data.get("policy", {}), policy) | {"revoked": list(dict.fromkeys(revoked))}
        result |= without_revoked(result, policy.get("revoked", ()))  # the entry is still there for other hosts
    return result


def without_revoked(data: Entry, revoked: Sequence[str]) -> dict[str, Any]:
    """The sections that change, as `revoke` would change them, once what is revoked by name is undeclared."""
    policy, changed = Policy(revoked=tuple(revoked)), dict[str, Any]()
    for section in data.keys() & KIND_OF_SECTION.keys() if revoked else ():
        kind = KIND_OF_SECTION[section]
        changed[section] = {
            name: each for name, each in data[section].items() if not policy.revokes(full_name(kind, name))
        }
    for section in data.keys() & {"workers", "cron_jobs"} if revoked else ():
        entries = dict(changed[section] if section in changed else data[section])
        for name, entry in entries.items():
            if (skills := [s for s in entry.get("skills", ()) if not policy.revokes(s)]) != entry.get("skills", []):
                entries[name] = {**entry, "skills": skills, **({"enabled": False} if section == "cron_jobs" else {})}
        changed[section] = entries
    return changed


def displaced_by(entry: Entry, override: Entry) -> set[str]:
    changed = (key for key, value in override.items() if entry.get(key) != value)
    return {other for key in changed for other in _DISPLACES.get(key, ())}


def _entry(section: str, entry: Entry, override: Entry) -> dict[str, Any]:
    if section == "settings" and "values" in entry and "values" in override:  # a key may be dotted or nested
        return {**entry, **override, "values": dict(leaves(entry["values"])) | dict(leaves(override["values"]))}
    displaced = displaced_by(entry, override)
    return _merged({key: value for key, value in entry.items() if key not in displaced}, override)


def _merged(old: Entry, new: Entry) -> dict[str, Any]:
    nested = [key for key in new if isinstance(new[key], dict) and isinstance(old.get(key), dict)]
    return {**old, **new, **{key: _merged(old[key], new[key]) for key in nested}}


def content_keys(section: str, entry: Entry) -> dict[str, Any]:
    """Those that decide what meets the gate."""
    if KIND_OF_SECTION.get(section) in (SKILL, PLUGIN):
        return {key: value for key, value in entry.items() if key in _SOURCE_KEYS}
    return {key: value for key, value in entry.items() if section in KIND_OF_SECTION and key not in PLACEMENT_KEYS}


def own_versions(desired: Desired, group: str) -> list[str]:
    """The resources of which the group has a version of its own, with its own pin."""
    override = desired.overrides.get(group, {})
    return [
        full_name(kind, name)
        for section, kind in KIND_OF_SECTION.items()
        for name, keys in override.get(section, {}).items()
        if content_keys(section, keys)
    ]


def with_group(name: str, group: str | None) -> str:
    """How a report calls one version of a resource."""
    return f"{name} (group {group})" if group else name


def in_group(fault: Fault, group: str | None) -> Fault:
    return fault._replace(message=f"for the group {group}, {fault.message}") if group else fault


def groups_with_own(desired: Desired, name: str) -> list[str]:
    return [group for group in sorted(desired.overrides) if name in own_versions(desired, group)]


def skill_lists(desired: Desired) -> dict[tuple[str, ...], Sequence[str]]:
    """The skills that workers and cron jobs name, by the path of the entry or the override that names them."""
    scopes: dict[tuple[str, ...], Entry] = {(): desired.data}
    scopes |= {("overrides", group): each for group, each in desired.overrides.items()}
    return {
        (*scope, section, name): entry["skills"]
        for scope, sections in scopes.items()
        for section in ("workers", "cron_jobs")
        for name, entry in sorted(sections.get(section, {}).items())
        if "skills" in entry
    }


def disagreements(desired: Desired, groups: Collection[str]) -> Iterator[Fault]:
    """Between the overrides of a host that is in all those groups."""
    for one, other in combinations(overriding(desired, groups), 2):
        for path in _differing(desired.overrides[one], desired.overrides[other]):
            yield disagreement(desired, (one, other), path, f"override {'.'.join(path)} differently")


def disagreement(desired: Desired, groups: Sequence[str], path: Sequence[str], what: str) -> Fault:
    one, other = groups
    remedy = f'Make them agree, or keep the groups apart by adding "!{one}" to the group {other}.'
    place = desired.places.get("/".join(("overrides", other, *path[:2])))
    return Fault("override", f"the groups {one} and {other} {what}, and a host is in both", remedy, place)


def _differing(one: Entry, other: Entry) -> Iterator[tuple[str, ...]]:
    for section in SECTIONS:
        for name in sorted(one.get(section, {}).keys() & other.get(section, {}).keys()):
            ours, theirs = one[section][name], other[section][name]
            contents = content_keys(section, ours), content_keys(section, theirs)
            if all(contents) and contents[0] != contents[1]:
                yield section, name  # a mixture of the two was never pinned or approved
            else:
                yield from ((section, name, key) for key in _differing_keys(ours, theirs))
    keys = _differing_keys(one.get("policy", {}), other.get("policy", {}))
    yield from (("policy", key) for key in keys if not key.startswith("revoked"))


def _differing_keys(one: Entry, other: Entry) -> Iterator[str]:
    theirs = dict(_flat(other))
    for key, value in _flat(one):
        if any(overlap(key, their_key) and value != theirs[their_key] for their_key in theirs):
            yield key


def _flat(entry: Entry, prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in entry.items():
        yield from _flat(value, f"{prefix}{key}.") if isinstance(value, dict) else [(f"{prefix}{key}", value)]
