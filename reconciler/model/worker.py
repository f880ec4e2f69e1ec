"""A declared worker."""

import re
from collections.abc import Iterator, Mapping
from typing import Any, Literal, NamedTuple

from reconciler.model.address import HOME

PRESETS: Mapping[str, tuple[str, ...]] = {
    "repo-read": ("terminal", "file"),
    "repo-edit": ("terminal", "file"),
    "web-research": ("web",),
    "hybrid-research": ("web", "terminal", "file"),
    "orchestrator": ("delegation", "terminal", "file", "web"),
}
DEFAULT_PRESET = "repo-read"
LONGEST_ID = 256


class Worker(NamedTuple):
    id: str
    role: str
    conversation: str
    session_key: str
    endpoint: str = "http://127.0.0.1:8642"
    api_key_env: str = "API_SERVER_KEY"
    workspace: str | None = None
    preset: str | None = None  # None when `toolsets` was given instead
    toolsets: tuple[str, ...] = ()
    skills: tuple[str, ...] = ()
    write_roots: tuple[str, ...] | None = None  # None: the whole workspace; empty: nothing
    read_roots: tuple[str, ...] | None = None
    deny_write_roots: tuple[str, ...] = ()
    search_policy: Literal["workspace", "read_roots", "artifact_only"] = "workspace"
    max_turns: int = 6
    verify_command: str | None = None
    groups: tuple[str, ...] = ()
    model: str | None = None
    timeout: int = 900
    persistent_transport: Literal["session", "responses"] = "session"
    completion_mode: Literal["marker", "judge"] = "marker"
    judgment_mode: Literal["auto", "manager"] = "auto"
    execution_required: bool = False
    approve_commands: tuple[str, ...] = ()
    auto_revert: bool = False
    firewall: bool = False
    targets: tuple[str, ...] = ()  # at most one; none means the home
    scope_ignore: tuple[str, ...] = ()  # beside the usual caches of tools
    max_tokens: int | None = None  # for one goal

    @classmethod
    def from_data(cls, worker_id: str, entry: Mapping[str, Any]) -> "Worker":
        """Build from a validated `workers` entry, or from `to_data`, filling in the defaults."""
        fields: dict[str, Any] = {"role": "", "conversation": f"worker:{worker_id}"}
        fields["session_key"] = f"agent:{worker_id}"
        fields |= {key: tuple(value) if isinstance(value, list) else value for key, value in entry.items()}
        if "toolsets" not in fields:
            fields["toolsets"] = PRESETS[fields.setdefault("preset", DEFAULT_PRESET)]
        if fields.get("preset") == "repo-read":
            fields["write_roots"] = ()
        return cls(worker_id, **fields)

    def to_data(self) -> dict[str, Any]:
        """Every field but the id, as JSON holds it."""
        fields = self._asdict()
        del fields["id"]
        for key in ("targets", "scope_ignore", "max_tokens"):
            if not fields[key]:
                del fields[key]  # the definition is part of a host's digest, which a new field must not change
        return {key: list(value) if isinstance(value, tuple) else value for key, value in fields.items()}

    @property
    def target(self) -> str:
        return self.targets[0] if self.targets else HOME

    def problems(self) -> Iterator[tuple[str, str, str]]:
        """What would keep it from running any task: the key, a message and a remedy."""
        for key, name in (("conversation", self.conversation), ("session_key", self.session_key)):
            if not (name.isascii() and name.isprintable() and name == name.strip()) or len(name) > LONGEST_ID:
                remedy = f"Use up to {LONGEST_ID} printable ASCII characters, with no space at either end."
                yield key, f"no HTTP header can carry the {key} '{name}'", remedy
        if re.search(r"[/\\]|\.\.|^[A-Za-z]:", self.conversation):
            remedy = "Choose one without /, \\ and .., that does not start with one letter and a colon."
            yield "conversation", f"Hermes refuses the conversation '{self.conversation}'", remedy
        if self.firewall and self.persistent_transport == "responses":
            message = "the firewall cannot recognise a `responses` conversation"
            yield "firewall", message, "Use `persistent_transport: session`."
