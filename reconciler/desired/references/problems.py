"""The checks that several sections share."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from fnmatch import fnmatchcase
from typing import Any, NamedTuple

from reconciler.desired.convert import KeyPath
from reconciler.model.address import HOME
from reconciler.model.errors import did_you_mean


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
        path, skill = (*user.path, "skills", position), data.get("skills", {}).get(name)
        yield from unknown(path, name, "skills", given)
        if skill is None:
            continue
        if not _covers(data, skill.get("groups"), user.groups):
            message = f"'{name}' is not declared for every host of this {user.noun}"
            yield Problem(path, message, f"Widen its `groups`, or narrow the {user.noun}'s.")
        for target in (target for target in user.targets if target not in targets_of(data, skill)):
            message = f"'{name}' is not declared for {target}, the target of this {user.noun}"
            yield Problem(path, message, "Add that to the skill's `targets`.")


def _covers(data: Mapping[str, Any], skill_groups: list[str] | None, user_groups: Sequence[str]) -> bool:
    def patterns(groups: Collection[str] | None) -> list[str]:
        if not groups:
            return ["*"]
        return [pattern.lower() for group in groups for pattern in data.get("groups", {}).get(group, ())]

    wide = patterns(skill_groups)
    return all(
        any(
            narrow == other or (fnmatchcase(narrow, other) and ("*" not in narrow or "?" not in other))
            for other in wide
        )
        for narrow in patterns(user_groups)
    )
