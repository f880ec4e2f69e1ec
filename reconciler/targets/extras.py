"""The hooks and plugins of Claude Code and Codex. None can be declared, so they are only listed."""

from collections.abc import Iterator
from typing import Any

from reconciler.model.address import PLUGIN
from reconciler.model.hooks import HOOK, hook_name
from reconciler.plan.target import Stranger, Target, listed


def hooks_in(section: Any, place: str, target: Target) -> Iterator[Stranger]:
    """Each event has a list of matchers, and each of those a list of hooks."""
    for event, matchers in section.items() if isinstance(section, dict) else ():
        for hook in (hook for matcher in _objects(matchers) for hook in _objects(matcher.get("hooks"))):
            what = hook.get("command") or f"{hook.get('type')} {hook.get('url') or hook.get('prompt')}"
            yield listed(HOOK, target, hook_name(event, str(what)), place, f"Take it out of {target.root / place}.")


def plugin_of(name: str, place: str, target: Target) -> Stranger:
    stranger = listed(PLUGIN, target, name, place, f"Disable it in {target.agent.title}.")
    return stranger._replace(owner="stock", is_stock=True) if name.endswith("@builtin") else stranger


def _objects(items: Any) -> list[dict[str, Any]]:
    return [item for item in items if isinstance(item, dict)] if isinstance(items, list) else []
