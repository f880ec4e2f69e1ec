"""The checks that several sections share."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from reconciler.desired.convert import KeyPath
from reconciler.model.address import HOME
from reconciler.model.errors import did_you_mean
from reconciler.model.groups import circular, covers


class Problem(NamedTuple):
    path: KeyPath
    message: str
    remedy: str


def one_of(path: KeyPath, first: str, second: str, given: Collection[KeyPath]) -> Iterator[Problem]:
    if (*path, first) in given and (*path, second) in given:
        yield Problem(path, f"it has both '{first}' and '{second}'", "Keep one.")
    elif (*path, first) not in given and (*path, second) not in given:
        yield Problem(path, f"it has neither '{first}' nor '{second}'", "Add one.")


def unknown(path: KeyPath, name: str, section: str, given: Collection[KeyPath]) -> Iterator[Problem]:
    if (section, name) not in given:
        names = [str(known[1]) for known in given if len(known) == 2 and known[0] == section]
        remedy = did_you_mean(name, names, f"Declare it under `{section}`.")
        yield Problem(path, f"{name!r} is not in `{section}`", remedy)


def unknown_groups(path: KeyPath, entry: Mapping[str, Any], given: Collection[KeyPath]) -> Iterator[Problem]:
    for position, group in enumerate(entry.get("groups", ())):
        yield from unknown((*path, "groups", position), group, "groups", given)


def unknown_targets(path: KeyPath, entry: Mapping[str, Any], given: Collection[KeyPath]) -> Iterator[Problem]:
    for position, target in enumerate(entry.get("targets", ())):
        if target != HOME:
            yield from unknown((*path, "targets", position), target, "targets", given)


def targets_of(data: Mapping[str, Any], entry: Mapping[str, Any]) -> Sequence[str]:
    return list(entry.get("targets") or data.get("policy", {}).get("targets") or [HOME])


def agent_of(data: Mapping[str, Any], target: str) -> str:
    return str(data.get("targets", {}).get(target, {}).get("agent", target))


class SkillUser(NamedTuple):
    """A worker or a cron job."""

    noun: str
    path: KeyPath
    skills: Sequence[str]
    groups: Sequence[str]
    targets: Sequence[str]


def missing_skills(data: Mapping[str, Any], user: SkillUser, given: Collection[KeyPath]) -> Iterator[Problem]:
    for position, name in enumerate(user.skills):
        path, skill = (*user.path, "skills", position), data.get("skills", {}).get(name, _in_overrides(data, name))
        if skill is None:
            yield from unknown(path, name, "skills", given)
            continue
        if not _covers(data, skill.get("groups", ()), user.groups):
            message = f"'{name}' is not declared for every host of this {user.noun}"
            yield Problem(path, message, f"Widen its `groups`, or narrow the {user.noun}'s.")
        for target in (target for target in user.targets if target not in targets_of(data, skill)):
            message = f"'{name}' is not declared for {target}, the target of this {user.noun}"
            yield Problem(path, message, "Add that to the skill's `targets`.")


def _in_overrides(data: Mapping[str, Any], name: str) -> dict[str, Any] | None:
    """A skill that only some groups' overrides declare, as one entry."""
    overrides = data.get("overrides", {})
    entries = {group: each["skills"][name] for group, each in overrides.items() if name in each.get("skills", {})}
    return {**next(iter(entries.values())), "groups": list(entries)} if entries else None


def _covers(data: Mapping[str, Any], skill_groups: Sequence[str], user_groups: Sequence[str]) -> bool:
    groups = data.get("groups", {})
    if not skill_groups or circular(groups):  # which is reported
        return True
    return covers(groups, skill_groups, user_groups, data.get("within", ()))
