"""Which of two values of a policy's key is the stricter."""

from collections.abc import Mapping, Sequence
from pathlib import PurePosixPath
from typing import Any

from reconciler.model.spec import Policy
from reconciler.model.trust import Narrows, falls, harmless, rises, shrinks

_UNMANAGED = ("report", "hold", "quarantine")

NARROWS: Mapping[str, Narrows] = {
    **dict.fromkeys(("max_removals", "allow_waivers", "ad_hoc_skills", "ad_hoc_workers", "sandbox.timeout"), falls),
    **dict.fromkeys(("manifest", "default_engine"), harmless),
    "llm_review": rises,
    "cooldown": lambda before, after: (
        Policy(cooldown=after).cooldown_seconds >= Policy(cooldown=before).cooldown_seconds
    ),
    "on_drift": lambda _, after: after == "repair",
    **dict.fromkeys(("targets", "known_hosts"), shrinks),
    "unmanaged": lambda before, after: _UNMANAGED.index(after) > _UNMANAGED.index(before),
    "sandbox.memory": lambda before, after: _bytes(after) <= _bytes(before),
    **dict.fromkeys(("sandbox.inputs", "sandbox.outputs"), lambda before, after: _lie_within(after, before)),
    "sandbox.projects": lambda before, after: "/" in before or _lie_within(after, before),
}


def loosens(key: str, before: Any, after: Any) -> bool:
    """In doubt, it does."""
    return bool(before != after) and not (key in NARROWS and NARROWS[key](before, after))


def _lie_within(directories: Sequence[str], others: Sequence[str]) -> bool:
    def holds(other: str, directory: str) -> bool:
        in_a_home = directory.startswith("~") and not other.startswith("~")  # to a path, `~` is a name below `.`
        return PurePosixPath(directory).is_relative_to(other) and not in_a_home

    return all(any(holds(other, directory) for other in others) for directory in directories)


def _bytes(size: str) -> int:
    unit = size[-1].lower()
    return int(size) if unit.isdigit() else int(size[:-1]) << {"k": 10, "m": 20, "g": 30}[unit]
