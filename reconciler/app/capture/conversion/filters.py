"""What an agent's own entry lets a server offer, and which of its keys we cannot declare."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

from reconciler.app.capture.conversion.records import Original
from reconciler.hermes.config import value_at
from reconciler.kinds.denied_tool import DENIED_TOOL
from reconciler.kinds.mcp_server import SPELLINGS
from reconciler.model.server import Server
from reconciler.plan.inputs import Known

_WORDS = dict.fromkeys(("true", "1", "yes", "on"), True) | dict.fromkeys(("false", "0", "no", "off"), False)
_LAUNCH = ("command", "args", "env", "url", "headers")
_DECLARABLE = {
    "hermes": (*_LAUNCH, "enabled", "transport", "tools", "sampling.enabled"),
    "claude-code": (*_LAUNCH, "type"),
    "codex": (
        *_LAUNCH,
        *("enabled", "enabled_tools", "disabled_tools"),
        *("env_vars", "bearer_token_env_var", "http_headers", "env_http_headers"),
    ),
}


class AgentFilter(NamedTuple):
    """None is what the entry leaves unsaid."""

    enabled: bool = True
    include: tuple[str, ...] | None = None
    excludes: Callable[[str], bool] = lambda _: False
    resources: bool | None = None
    prompts: bool | None = None
    sampling: bool | None = None

    def among(self, tools: Iterable[str]) -> list[str]:
        return [tool for tool in dict.fromkeys(tools) if not self.excludes(tool)]


def filter_of(original: Original) -> AgentFilter:
    return _READERS[original.target.agent.name](original)


def undeclarable_keys(original: Original) -> list[str]:
    """Those that we would write ourselves do not count."""
    agent = original.target.agent.name
    ours = dict(_keys_in(SPELLINGS[agent].entry(Server("", command="x", auth="oauth"))))
    return [
        key
        for key, value in _keys_in(original.value)
        if not {key, key.partition(".")[0]}.intersection(_DECLARABLE[agent]) and (key, value) not in ours.items()
    ]


def _keys_in(entry: Mapping[Any, Any]) -> Iterable[tuple[str, Any]]:
    for key, value in entry.items():
        if key in ("sampling", "elicitation") and isinstance(value, dict):
            yield from ((f"{key}.{inner}", each) for inner, each in value.items())
        else:
            yield str(key), value


def _of_hermes(original: Original) -> AgentFilter:
    """An empty `include` allows everything, and any other makes Hermes ignore `exclude`."""
    entry = original.value
    include, exclude = (_names(value_at(entry, f"tools.{key}")) for key in ("include", "exclude"))
    return AgentFilter(
        enabled=_switch(entry.get("enabled")) is not False,
        include=include or None,
        excludes=lambda tool: not include and tool in exclude,
        resources=_switch(value_at(entry, "tools.resources")),
        prompts=_switch(value_at(entry, "tools.prompts")),
        sampling=_switch(value_at(entry, "sampling.enabled")),
    )


def _of_codex(original: Original) -> AgentFilter:
    entry = original.value
    return AgentFilter(
        enabled=entry.get("enabled") is not False,
        include=_names(entry["enabled_tools"]) if "enabled_tools" in entry else None,
        excludes=lambda tool: tool in _names(entry.get("disabled_tools")),
    )


def _of_claude_code(original: Original) -> AgentFilter:
    """Its rules of `permissions.deny` are the only filter that it has."""
    rules, server = DENIED_TOOL.read(original.target, Known()).values, _as_rule(f"mcp__{original.name}")
    return AgentFilter(
        enabled=server not in rules and f"{server}__*" not in rules,
        excludes=lambda tool: _as_rule(f"{server}__{tool}") in rules,
    )


def _as_rule(text: str) -> str:
    return re.sub(r"[^A-Za-z0-9_-]", "_", text)


def _names(value: Any) -> tuple[str, ...]:
    if isinstance(value, list):
        return tuple(map(str, value))
    return (value,) if isinstance(value, str) else ()


def _switch(value: Any) -> bool | None:
    """As Hermes reads it, to which a number says nothing."""
    if isinstance(value, str):
        return _WORDS.get(value.strip().lower())
    return value if isinstance(value, bool) else None


_READERS = {"hermes": _of_hermes, "codex": _of_codex, "claude-code": _of_claude_code}
