"""The `settings` section: keys of Hermes's config.yaml."""

from collections.abc import Iterator, Mapping
from fnmatch import fnmatchcase
from typing import Any, NamedTuple

from reconciler.model.inventory import canonical
from reconciler.model.spec import Desired

ENABLED_PLUGINS = "plugins.enabled"

ALLOWING_LISTS = ("command_allowlist", "skills.external_dirs", ENABLED_PLUGINS, "hooks.*")
"""Each item grants something, and by default there is none."""
TOOLSET_LISTS = ("platform_toolsets.*", "toolsets")
"""Each item grants something, and by default there are many."""
DENYING_LISTS = ("approvals.deny", "skills.disabled", "skills.platform_disabled.*", "agent.disabled_toolsets")

_ORDERED = ("skills.external_dirs", "hooks.*")
_NO_MCP = "no_mcp"  # in a list of toolsets, where it takes the servers away
_BUILT_IN_TOOLSETS = [
    *("terminal", "file", "web", "search", "browser", "vision", "image_gen", "skills", "memory", "todo"),
    *("cronjob", "delegation", "code_execution", "session_search", "clarify", "tts", "messaging"),
]


class DeclaredSetting(NamedTuple):
    owner: str  # the entry of `settings`
    key: str  # dotted
    value: Any
    groups: tuple[str, ...]
    targets: tuple[str, ...]


def declared_settings(desired: Desired) -> Iterator[DeclaredSetting]:
    for owner, entry in sorted(desired.data.get("settings", {}).items()):
        groups, targets = tuple(entry.get("groups", ())), tuple(entry.get("targets", desired.policy.targets))
        for key, value in leaves(entry["values"]):
            yield DeclaredSetting(owner, key, in_order(key, value), groups, targets)


def leaves(values: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    """A mapping stands for its keys, so that those beside them stay the host's. One with a dot in a key is whole."""
    for key, value in values.items():
        if isinstance(value, dict) and value and not any("." in str(inner) for inner in value):
            yield from leaves(value, f"{prefix}{key}.")
        else:
            yield f"{prefix}{key}", value


def is_among(key: str, *patterns: str) -> bool:
    return any(fnmatchcase(key, pattern) for pattern in patterns)


def is_list(key: str) -> bool:
    return is_among(key, *ALLOWING_LISTS, *TOOLSET_LISTS, *DENYING_LISTS) and not key.startswith("hooks.output_spill")


def in_order(key: str, value: Any) -> Any:
    """Hermes writes some lists back in any order."""
    if isinstance(value, list) and is_list(key) and not is_among(key, *_ORDERED):
        return sorted(value, key=str)
    return value


def overlap(one: str, other: str) -> bool:
    """Whether two keys are the same, or one lies inside the other."""
    return f"{one}.".startswith(f"{other}.") or f"{other}.".startswith(f"{one}.")


def items_of(value: list[Any] | None) -> set[str]:
    return set(map(canonical, value or ()))


def has_fewer_toolsets(then: list[Any] | None, now: list[Any] | None) -> bool:
    """A list that names no server gets them all, so dropping an item is sure to narrow only beside `no_mcp`."""
    if then is None or now is None or items_of(now) - items_of([*then, _NO_MCP]):
        return False
    dropped = items_of(then) - items_of(now)
    return _NO_MCP in now or (_NO_MCP not in then and dropped <= items_of(_BUILT_IN_TOOLSETS))
