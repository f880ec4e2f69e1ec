"""What a schema cannot say: entries that name other entries, and keys that exclude each other.

Each value here has the right type, but a key may be missing because its value was already reported.
"""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Any

from reconciler.desired.convert import KeyPath, dotted
from reconciler.desired.references import overrides, resources, rules, settings
from reconciler.desired.references.problems import (
    Problem,
    SkillUser,
    missing_skills,
    one_of,
    unknown,
    unknown_groups,
    unknown_targets,
)
from reconciler.model.address import HOME
from reconciler.model.errors import Fault, Place, did_you_mean
from reconciler.model.gated import bare_name, usual_spelling
from reconciler.model.groups import circular
from reconciler.model.names import SKIPPED, folder_name
from reconciler.model.spec import LOCAL, UNTRUSTED
from reconciler.model.tree import parents_of
from reconciler.model.urls import source_key, url_problem
from reconciler.model.worker import Worker
from reconciler.sources.catalogue import MCP_REGISTRY
from reconciler.sources.registry import SOURCES
from reconciler.targets.registry import AGENTS


def reference_faults(data: Mapping[str, Any], places: Mapping[KeyPath, Place]) -> Iterator[Fault]:
    for check in (
        _indexes,
        _tiers,
        _groups,
        _targets,
        _skills,
        _folders,
        _workers,
        _approvals,
        *resources.CHECKS,
        *settings.CHECKS,
        *overrides.CHECKS,
        *rules.CHECKS,
    ):
        yield from as_faults(check(data, places), places)


def as_faults(problems: Iterable[Problem], places: Mapping[KeyPath, Place]) -> Iterator[Fault]:
    for path, message, remedy in problems:
        yield Fault("reference", f"{dotted(path)}: {message}", remedy, places.get(path) or places.get(path[:2]))


def _indexes(data: Mapping[str, Any], given: Collection[KeyPath]) -> Iterator[Problem]:
    for name, index in data.get("indexes", {}).items():
        yield from one_of(("indexes", name), "url", "snapshot", given)
        if "url" in index and (problem := url_problem(index["url"])):
            yield Problem(("indexes", name, "url"), *problem)
        if "type" in index:
            yield from _index_type(("indexes", name, "type"), index)


def _index_type(path: KeyPath, index: Mapping[str, Any]) -> Iterator[Problem]:
    types = sorted(SOURCES.keys() - {"snapshot"})
    if "snapshot" in index:
        yield Problem(path, "a snapshot takes no 'type'", "Take it out.")
    elif index["type"] not in types:
        remedy = did_you_mean(index["type"], types, f"The types are {', '.join(types)}.")
        yield Problem(path, f"there is no type of source called {index['type']!r}", remedy)
    elif index["type"] == MCP_REGISTRY:
        for key in sorted(index.keys() & {"path", "ref"}):
            yield Problem((*path[:-1], key), f"an MCP registry takes no '{key}'", "Take it out.")


def _tiers(data: Mapping[str, Any], _given: Collection[KeyPath]) -> Iterator[Problem]:
    owners: dict[tuple[str, ...], str] = {}
    for name, tier in data.get("tiers", {}).items():
        loose = tier.get("approval") == "auto" or tier.get("sandbox") is False or tier.get("accept")
        if name == LOCAL.name or (name == UNTRUSTED.name and loose):
            yield Problem(("tiers", name), "that tier is built in and cannot be loosened", "Use another name.")
        for position, source in enumerate(tier.get("sources", ())):
            path = ("tiers", name, "sources", position)
            if "*" in source:
                yield Problem(path, "a source takes no wildcard", "`github.com/org` covers all below it.")
            elif (owner := owners.setdefault(source_key(source), name)) != name:
                yield Problem(path, f"tier '{owner}' lists that source too", "Keep it in one tier.")


def _groups(data: Mapping[str, Any], _given: Collection[KeyPath]) -> Iterator[Problem]:
    groups = data.get("groups", {})
    for name in circular(groups):
        yield Problem(("groups", name), "through its exclusions, it depends on itself", "Exclude by pattern instead.")
    for name, patterns in groups.items():
        for position, pattern in enumerate(patterns):
            if pattern == "!":
                yield Problem(
                    ("groups", name, position), "'!' excludes nothing", "Write a pattern or a group after it."
                )
            elif re.search(r"[,;\s]", re.sub(r"\[.*?]", "", pattern)):
                message = f"{pattern!r} is read as one host name"
                yield Problem(("groups", name, position), message, "Give each host an item of its own: [one, two].")


def _targets(data: Mapping[str, Any], given: Collection[KeyPath]) -> Iterator[Problem]:
    yield from unknown_targets(("policy",), data.get("policy", {}), given)
    places: dict[tuple[str, str | None], str] = {}
    for name, target in data.get("targets", {}).items():
        path, agent, profile = ("targets", name), target.get("agent", name), target.get("profile")
        yield from unknown_groups(path, target, given)
        if name == HOME:
            if target not in ({}, {"agent": HOME}):
                yield Problem(path, "that is the home itself, which every host has", "Give a profile another name.")
        elif agent not in AGENTS:
            remedy = did_you_mean(agent, AGENTS, f"Set `agent` to one of {', '.join(AGENTS)}.")
            yield Problem((*path, "agent"), f"there is no agent called {agent!r}", remedy)
        elif AGENTS[agent].has_profiles and (*path, "profile") not in given:
            yield Problem(path, "it names no profile, and the home is the target `hermes`", "Add `profile: NAME`.")
        elif profile and not AGENTS[agent].has_profiles:
            yield Problem((*path, "profile"), f"{agent} has no profiles", "Take it out.")
        elif not target.get("groups") and (other := places.setdefault((agent, profile), name)) != name:
            yield Problem(path, f"the target '{other}' is the same directory", "Keep one of them.")


def _skills(data: Mapping[str, Any], given: Collection[KeyPath]) -> Iterator[Problem]:
    for name, skill in data.get("skills", {}).items():
        path = ("skills", name)
        yield from one_of(path, "index", "local", given)
        if bare_name(name) != name:
            yield Problem(path, "that is how a resource of some kind is named in full", "Rename the skill.")
        yield from unknown_groups(path, skill, given)
        yield from unknown_targets(path, skill, given)
        if "index" in skill:
            yield from unknown((*path, "index"), skill["index"], "indexes", given)
            if ("indexes", skill["index"], "snapshot") in given:
                yield Problem((*path, "index"), "nothing installs from a snapshot", "Use an index with a url.")
            elif data.get("indexes", {}).get(skill["index"], {}).get("type") == MCP_REGISTRY:
                yield Problem((*path, "index"), "no skill installs from an MCP registry", "Use an index of skills.")
        elif "local" in skill:
            for key in sorted(skill.keys() & {"path", "ref"}):
                yield Problem((*path, key), f"a local skill takes no '{key}'", "Take it out.")


def _folders(data: Mapping[str, Any], _given: Collection[KeyPath]) -> Iterator[Problem]:
    """No skill may land in, or on, another's directory, even where letter case does not count."""
    skills = data.get("skills", {})
    folders = {name: f"{skill.get('category', '')}/{folder_name(name)}".lstrip("/") for name, skill in skills.items()}
    owners: dict[str, str] = {}
    flat: dict[str, str] = {}  # as agents without categories hold them
    for name, folder in folders.items():
        if (other := flat.setdefault(folder_name(name), name)) != name:
            yield Problem(("skills", name), f"its directory would be that of '{other}'", "Keep one of them.")
        elif (other := owners.setdefault(folder.lower(), name)) != name:
            yield Problem(("skills", name), f"it differs from '{other}' only in case", "Keep one of them.")
    for name, folder in folders.items():
        for hidden in SKIPPED.intersection(folder.split("/")):
            yield Problem(("skills", name), f"Hermes never looks in a directory called '{hidden}'", "Rename it.")
        for parent in parents_of(folder.lower()):
            if outer := owners.get(parent):
                message = f"that would put it inside the skill '{outer}'"
                yield Problem(("skills", name, "category"), message, "Choose another category.")


def _workers(data: Mapping[str, Any], given: Collection[KeyPath]) -> Iterator[Problem]:
    conversations: dict[str, str] = {}
    for name, entry in data.get("workers", {}).items():
        path = ("workers", name)
        worker = Worker.from_data(name, entry)
        yield from unknown_groups(path, entry, given)
        yield from (Problem((*path, key), message, remedy) for key, message, remedy in worker.problems())
        if "preset" in entry and "toolsets" in entry:
            yield from one_of(path, "preset", "toolsets", given)
        if entry.get("write_roots") and not worker.write_roots:
            message = f"the preset {worker.preset} writes nothing"
            yield Problem((*path, "write_roots"), message, "Set `preset: repo-edit`, or take this out.")
        if (other := conversations.setdefault(worker.conversation, name)) != name:
            yield Problem((*path, "conversation"), f"worker '{other}' has it too", "Give each its own.")
        yield from unknown_targets(path, entry, given)
        yield from _worker_target(data, worker)
        yield from missing_skills(data, SkillUser("worker", path, worker.skills, worker.groups, [worker.target]), given)


def _worker_target(data: Mapping[str, Any], worker: Worker) -> Iterator[Problem]:
    target = data.get("targets", {}).get(worker.target)
    if len(worker.targets) > 1 or (target is not None and target.get("agent", worker.target) != HOME):
        remedy = "Name the home or one of its profiles."
        yield Problem(("workers", worker.id, "targets"), "a worker runs on one Hermes gateway", remedy)


def _approvals(data: Mapping[str, Any], _given: Collection[KeyPath]) -> Iterator[Problem]:
    for name in data.get("approvals", {}):
        if usual_spelling(name) != name and usual_spelling(name) in data["approvals"]:
            yield Problem(("approvals", name), f"'{usual_spelling(name)}' has an approval too", "Keep one of them.")
