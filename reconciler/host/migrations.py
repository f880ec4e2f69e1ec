"""From each earlier format of the inventory and its generations to the next. These work on plain data."""

from collections.abc import Mapping
from typing import Any

Data = dict[str, Any]


def inventory_to_format_2(old: Data) -> Data:
    """Format 1 knew only the home, and had a field for each kind."""
    values = {
        **_values("config", old["config"], derived=False),
        **_values("worker", old["workers"], derived=False),
        **_values("pin", old["pins"], derived=True),
        **_values("manifest", dict.fromkeys(old["manifest"], True), derived=True),
        **_values("hook", {"firewall": old["hook"]} if old["hook"] else {}, derived=True),
    }
    unchanged = {field: old[field] for field in ("state_name", "host", "revision", "rules", "paused", "restoring")}
    intent = _intent(old["intent"]) if old["intent"] else None
    return unchanged | {"trees": _skills(old["skills"]), "values": values, "intent": intent}


def generation_to_format_2(old: Data) -> Data:
    return old | {"inventory": inventory_to_format_2(old["inventory"])}


def _intent(old: Data) -> Data:
    return {
        "trees": _skills(old["skills"]),
        "inodes": {f"hermes/skill/{name}": inode for name, inode in old["inodes"].items()},
        "values": _values("config", old["config"], derived=False) | _values("worker", old["workers"], derived=False),
    }


def _skills(skills: Mapping[str, Data]) -> Data:
    return {
        f"hermes/skill/{name}": skill | {"name": name, "agent_keys": skill["hermes_keys"]}
        for name, skill in skills.items()
    }


def _values(kind: str, values: Mapping[str, Any], *, derived: bool) -> Data:
    return {f"hermes/{kind}/{name}": {"value": value, "derived": derived} for name, value in values.items()}
