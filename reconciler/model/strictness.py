"""Which of two values of a policy's key is the stricter."""

from collections.abc import Mapping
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
}


def loosens(key: str, before: Any, after: Any) -> bool:
    """In doubt, it does."""
    return bool(before != after) and not (key in NARROWS and NARROWS[key](before, after))


def _bytes(size: str) -> int:
    unit = size[-1].lower()
    return int(size) if unit.isdigit() else int(size[:-1]) << {"k": 10, "m": 20, "g": 30}[unit]
