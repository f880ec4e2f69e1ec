"""An MCP server as it is declared, and what the lock records of it."""

import hashlib
import json
import re
from collections.abc import Mapping
from typing import Any, NamedTuple

FLAGS = ("auth", "proxy", "resources", "prompts", "sampling")
VARIABLE = re.compile(r"\$\{([A-Za-z_][A-Za-z0-9_]*)\}")
INSTRUCTIONS = "(instructions)"  # stands for a server's instructions among the names of withheld tools
WORKER_TOOLS = (
    *("list_workers", "start_task", "wait_for_task", "task_log"),
    *("continue_task", "judge_task", "cancel_task"),
)
BUILTIN_TOOLS = ("discover", "show", "vet", "inject", "run", *WORKER_TOOLS)  # of `reconcile mcp`

Definition = Mapping[str, Any]
"""A tool as its server lists it, in the protocol's JSON."""


class Server(NamedTuple):
    """It has exactly one of `command`, `image`, `url` and `builtin`. Any text may hold ${VARIABLE}."""

    name: str
    tools: tuple[str, ...] = ()  # the allowed ones
    command: str | None = None
    image: str | None = None
    url: str | None = None
    type: str | None = None  # as READMEs write it; only `sse` changes anything
    args: tuple[str, ...] = ()
    env: Mapping[str, str] = {}
    headers: Mapping[str, str] = {}
    auth: str | None = None  # `oauth`, a login that only the agent can make
    proxy: bool = True
    resources: bool = False
    prompts: bool = False
    sampling: bool = False
    groups: tuple[str, ...] = ()
    targets: tuple[str, ...] = ()
    adopt: bool = False
    builtin: bool = False  # this program's own, `reconcile mcp`

    @classmethod
    def from_data(cls, name: str, entry: Mapping[str, Any]) -> "Server":
        fields: dict[str, Any] = {k: tuple(v) if isinstance(v, list) else v for k, v in entry.items()}
        if fields.get("builtin"):
            fields.setdefault("tools", BUILTIN_TOOLS)
        return cls(name, **fields)

    @property
    def is_listed(self) -> bool:
        """Whether the lock has its tools. One with a login cannot be listed, and ours come with this program."""
        return not (self.auth or self.builtin)

    @property
    def launch(self) -> dict[str, Any]:
        """The keys that say what is started or connected to."""
        keys: dict[str, Any] = {"command": self.command, "image": self.image, "url": self.url, "args": list(self.args)}
        keys |= {"env": dict(self.env), "headers": dict(self.headers), "builtin": self.builtin}
        return {key: value for key, value in keys.items() if value} | ({"type": "sse"} if self.type == "sse" else {})

    @property
    def flags(self) -> dict[str, Any]:
        """Those that differ from their defaults."""
        return {key: getattr(self, key) for key in FLAGS if getattr(self, key) != self._field_defaults[key]}

    @property
    def launch_digest(self) -> str:
        return digest_of_data(self.launch)

    @property
    def variables(self) -> list[str]:
        texts = (self.command or "", self.url or "", *self.args, *self.env.values(), *self.headers.values())
        return sorted({name for text in texts for name in VARIABLE.findall(text)})

    def expanded(self, values: Mapping[str, str]) -> "Server":
        """With each variable's value in its place. `values` must have them all."""

        def expand(text: str) -> str:
            return VARIABLE.sub(lambda found: values[found[1]], text)

        return self._replace(
            command=self.command and expand(self.command),
            url=self.url and expand(self.url),
            args=tuple(map(expand, self.args)),
            env={name: expand(text) for name, text in self.env.items()},
            headers={name: expand(text) for name, text in self.headers.items()},
        )


class Offering(NamedTuple):
    """All that a server said of itself when it was listed."""

    instructions: str
    tools: Mapping[str, Definition]
    resources: bool = False  # whether it has any to offer
    prompts: bool = False


class ServerPin(NamedTuple):
    launch: str  # the `launch_digest` of the entry that was listed
    instructions: str = ""
    tools: Mapping[str, Definition] = {}  # the allowed ones
    other_tools: tuple[str, ...] = ()  # what else it offered


ServerPins = Mapping[str, ServerPin]
"""By each server's bare name."""


def is_builtin_summary(summary: bytes) -> bool:
    """Of the `server.json` that stands for a server before the gate."""
    return json.loads(summary)["entry"].get("builtin") is True


def digest_of_data(data: object) -> str:
    return "sha256:" + hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()
