"""The keys and values of `settings`. Hermes accepts nearly anything there, and then does something else."""

from collections.abc import Collection, Iterator, Mapping
from difflib import get_close_matches
from typing import Any

from reconciler.desired.convert import KeyPath
from reconciler.desired.references.problems import Problem
from reconciler.model.hermes_settings import ALLOWING_LISTS, DENYING_LISTS, ENABLED_PLUGINS, is_list, leaves, overlap

_RESERVED = {
    "mcp_servers": "Declare a server under `mcp_servers`, where it meets the gate.",
    "skills.config": "Give the skill a `config`.",
    "plugins.disabled": "Take the plugin out, or revoke it.",
    "_config_version": "Take it out. Hermes sets it as it migrates the file.",
}
_FIREWALL = {"hooks.pre_tool_call": "A worker's firewall uses it. Take this key out, or that `firewall`."}
_CHOICES = {"approvals.mode": ("manual", "smart", "off"), "approvals.cron_mode": ("deny", "approve")}
_WELL_KNOWN = [*_CHOICES, *(key for key in (*ALLOWING_LISTS, *DENYING_LISTS) if "*" not in key)]


def _settings(data: Mapping[str, Any], _given: Collection[KeyPath]) -> Iterator[Problem]:
    has_firewall = any(worker.get("firewall") for worker in data.get("workers", {}).values())
    reserved = _RESERVED | (_FIREWALL if has_firewall else {})
    for name, entry in data.get("settings", {}).items():
        seen: list[str] = []
        for written, nested in entry.get("values", {}).items():
            for key, value in leaves({written: nested}):
                problem = _of_key(key, reserved, seen) or _of_value(key, value)
                if problem:
                    yield Problem(("settings", name, "values", written), *problem)
                seen.append(key)


def _of_key(key: str, reserved: Mapping[str, str], seen: Collection[str]) -> tuple[str, str] | None:
    if not all(part and part.isprintable() and part == part.strip() for part in key.split(".")):
        return f"{key!r} is no dotted key", "Write it as in approvals.mode."
    for other, remedy in reserved.items():
        if overlap(key, other):
            return f"{other} is not for `settings`", remedy
    if key != ENABLED_PLUGINS and overlap(key, ENABLED_PLUGINS):
        return f"{ENABLED_PLUGINS} is a list", "Write [one, two]."
    if other := next((other for other in seen if overlap(key, other)), ""):
        return f"this entry sets {other} too", "Keep one of them."
    if key not in _WELL_KNOWN and (meant := get_close_matches(key, _WELL_KNOWN, n=1, cutoff=0.92)):
        return f"Hermes has no key {key}", f"Did you mean '{meant[0]}'?"
    return None


def _of_value(key: str, value: Any) -> tuple[str, str] | None:
    from reconciler.audit.known.written_secrets import secrets_in_data

    if value is None:
        return f"{key} has no value", "Give it one, or leave the key out."
    if value != {} and (inner := next((known for known in _WELL_KNOWN if known.startswith(f"{key}.")), "")):
        return f"{key} holds other keys, so it takes no plain value", f"Name one of them, such as {inner}."
    if is_list(key) and not isinstance(value, list):
        return f"{key} must be a list, or Hermes takes its default", "Write [one, two], or [] for none."
    if key == ENABLED_PLUGINS and not all(isinstance(item, str) for item in value):
        return f"each item of {key} must be text", "Put it in quotes."
    if key in _CHOICES and value not in _CHOICES[key] and (value is not False or "off" not in _CHOICES[key]):
        return f"{key} has no value {value!r}", f"Use one of {', '.join(_CHOICES[key])}."
    if any(secrets_in_data(key, value)):
        return f"{key} has a secret written out", "Set a variable to it on the hosts, and write ${VARIABLE}."
    return None


CHECKS = (_settings,)
