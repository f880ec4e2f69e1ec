"""Adding a skill beside another of its name, which no host of its groups gets."""

from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from typing import Any

from reconciler.desired.edit import Entries, save
from reconciler.desired.state import State
from reconciler.model.groups import shared_host
from reconciler.model.lock import Lock, Pins
from reconciler.model.spec import Resource
from reconciler.storage.yaml_edit import edit_yaml


def names_to_share(state: State, skills: Sequence[Resource], groups: Sequence[str]) -> set[str]:
    """Those of `skills` that are declared from other sources, and only for other hosts."""
    sources = {skill.name: (skill.index_name, skill.local) for skill in skills}
    versions = [version for version in state.versions() if groups and version.resource.name in sources]
    taken = {
        resource.name
        for group, _, resource in versions
        if not _may_stand_beside(state, group, resource, sources[resource.name])
        or shared_host(state.desired.groups, resource.groups, groups)
    }
    return {version.resource.name for version in versions} - taken


def _may_stand_beside(state: State, group: str | None, resource: Resource, source: tuple[str | None, ...]) -> bool:
    if group:
        return ["skills", resource.name, group] in state.desired.data.get("namesakes", ())
    return (resource.index_name, resource.local) != source and not state.inherits(("skills", resource.name))


def without(state: State, names: Collection[str]) -> State:
    skills = {name: skill for name, skill in state.desired.skills.items() if name not in names}
    return state._replace(desired=state.desired._replace(skills=skills), lock=state.pins.common.without(names).lock)


def save_beside(state: State, entries: Entries, lock: Lock, shared: Collection[str]) -> list[str]:
    """A file can give a name once, so the new entries get one of their own. Each group then has its own pin."""
    beside: Mapping[tuple[str, ...], Any] = {("skills", name): entries["skills", name] for name in shared}
    groups = next(iter(beside.values()))["groups"]
    file = state.folder.label(f"skills-{groups[0]}.yaml")
    group_pins, earlier = dict(state.group_pins), state.desired.skills
    for name in shared:
        for its_groups, pins in ((groups, lock), (earlier[name].groups if name in earlier else (), state.lock)):
            for group in its_groups:
                group_pins[group] = group_pins.get(group, Pins()).with_those_of(Pins(pins).only([name]))
    others = {path: entry for path, entry in entries.items() if path not in beside}
    content = edit_yaml(state.files.get(file, b""), beside, file)
    return [file, *save(state, others, Pins(lock).without(shared).lock, {Path(file): content}, group_pins=group_pins)]
