"""`[mcp_servers.NAME]` in Codex's config.toml. Codex expands nothing: it forwards a variable by its name."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from reconciler.kinds.mcp_server.spelling import CALL_SECONDS, Entry, Spelling, texts_of, without_defaults
from reconciler.model.address import MCP_SERVER
from reconciler.model.server import VARIABLE, Server
from reconciler.plan.inputs import Reading
from reconciler.plan.target import Rescuer, Target
from reconciler.plan.values import Writing, strangers_among
from reconciler.storage.json_files import mapping_at
from reconciler.storage.shared_files import edit_shared
from reconciler.storage.toml_files import parse_toml, read_toml, with_entries
from reconciler.targets.codex import config_file

_SECTION = "mcp_servers"
_BEARER = re.compile(f"Bearer {VARIABLE.pattern}")
_STARTUP_SECONDS = 60  # its own 10 are too few for a package that is fetched first
_PATIENCE = {"tool_timeout_sec": CALL_SECONDS}


def _read(target: Target) -> Reading:
    file = config_file(target)
    entries = _entries(read_toml(file), file)
    return Reading(entries, strangers=strangers_among(MCP_SERVER, target, entries, file.name))


def _entries(config: Mapping[str, Any], file: Path) -> dict[str, Any]:
    entries = without_defaults(mapping_at(config, file, _SECTION), enabled=True)
    for entry in entries.values():
        for key, seconds in {"startup_timeout_sec": _STARTUP_SECONDS, **_PATIENCE}.items():
            if isinstance(entry, dict) and entry.get(key) == seconds:
                entry[key] = seconds  # Codex saves 60 as 60.0
    return entries


def _write(target: Target, writing: Writing, rescue: Rescuer) -> None:
    file = config_file(target)

    def edited(raw: bytes) -> bytes:
        new = writing.over(_entries(parse_toml(raw, file), file))
        return with_entries(raw, file, _SECTION, new) if new else raw

    edit_shared(file, edited, lambda version: rescue.keep_bytes(file.name, version, ".toml"), mode=0o600)


def _entry(server: Server) -> Entry:
    headers, token = dict(server.headers), _BEARER.fullmatch(server.headers.get("Authorization", ""))
    if token:
        del headers["Authorization"]
    entry = {
        "command": server.command,
        "args": list(server.args),
        "url": server.url,
        "env_vars": sorted(name for name, text in server.env.items() if VARIABLE.search(text)),
        "bearer_token_env_var": token and token[1],
        "enabled_tools": list(server.tools),
        "startup_timeout_sec": _STARTUP_SECONDS,
        "required": server.proxy,  # or it starts without waiting
        "env": _without_variables(server.env),
        "http_headers": _without_variables(headers),
        "env_http_headers": {name: found[1] for name, text in headers.items() if (found := VARIABLE.fullmatch(text))},
    }
    return {key: value for key, value in entry.items() if value}


def _without_variables(texts: Mapping[str, str]) -> dict[str, str]:
    return {name: text for name, text in texts.items() if not VARIABLE.search(text)}


def _problem(server: Server) -> str:
    if server.type == "sse":
        return "Codex does not speak SSE"
    if any(map(VARIABLE.search, (server.command or "", server.url or "", *server.args))):
        return "Codex puts no variable into a command, an argument or a URL"
    for name, text in server.env.items():
        if VARIABLE.search(text) and text != f"${{{name}}}":
            return f"Codex forwards a variable only under its own name, as in {name}: ${{{name}}}"
    for name, text in server.headers.items():
        is_bearer = name == "Authorization" and _BEARER.fullmatch(text)
        if VARIABLE.search(text) and not VARIABLE.fullmatch(text) and not is_bearer:
            return f"Codex can fill the header {name} only with one whole variable"
    return ""


def _declaration(entry: Entry) -> Entry:
    def table(key: str) -> dict[str, Any]:
        return entry[key] if isinstance(entry.get(key), dict) else {}

    def items(key: str) -> list[str]:
        return [item for item in entry[key] if isinstance(item, str)] if isinstance(entry.get(key), list) else []

    headers = table("http_headers") | {name: f"${{{variable}}}" for name, variable in table("env_http_headers").items()}
    if token := entry.get("bearer_token_env_var"):
        headers["Authorization"] = f"Bearer ${{{token}}}"
    env = table("env") | {name: f"${{{name}}}" for name in items("env_vars")}
    tools = {"tools": items("enabled_tools")} if items("enabled_tools") else {}
    return texts_of(entry | {"env": env, "headers": headers}) | tools


CODEX = Spelling(
    read=_read,
    write=_write,
    entry=_entry,
    declaration=_declaration,
    problem=_problem,
    starts_in_project=True,
    patience=_PATIENCE,
)
