"""The limits of a container, and noticing that the engine does not apply them."""

from collections.abc import Mapping
from typing import Any

from docker import APIClient

PROCESSES = 256

NO_MEMORY_LIMIT = "the container has no memory limit, so its code can use all of the machine's memory"
NO_PROCESS_LIMIT = f"the container has no limit of {PROCESSES} processes"
LIMITS_REMEDY = "Give the engine the cgroup controllers `memory` and `pids`. A rootless one needs cgroup v2."


def creation_warnings(api: APIClient, name: str, created: Mapping[str, Any], *, memory: str | None) -> list[str]:
    """An engine that cannot apply a limit makes the container all the same, and only warns."""
    warnings = [f"the container engine says: {warning}" for warning in created.get("Warnings") or ()]
    if not warnings:
        return []
    applied = api.inspect_container(name)["HostConfig"]
    if memory and not applied.get("Memory"):
        warnings.append(NO_MEMORY_LIMIT)
    if (applied.get("PidsLimit") or 0) <= 0:
        warnings.append(NO_PROCESS_LIMIT)
    return warnings


def unsupported_limits(info: Mapping[str, Any]) -> list[str]:
    """By the engine's account of itself."""
    rootless_v1 = is_rootless(info) and info.get("CgroupVersion") == "1"
    if rootless_v1 or info.get("CgroupDriver") == "none":
        return ["memory", "processes"]
    fields = {"memory": "MemoryLimit", "processes": "PidsLimit"}
    return [limit for limit, field in fields.items() if info.get(field) is False]


def is_rootless(info: Mapping[str, Any]) -> bool:
    return "name=rootless" in (info.get("SecurityOptions") or ())
