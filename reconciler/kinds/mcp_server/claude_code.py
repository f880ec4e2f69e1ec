"""`mcpServers` in Claude Code's `.claude.json`, where it keeps its own state too."""

from collections.abc import Iterator
from typing import Any

from reconciler.kinds.denied_tool import denied_rules
from reconciler.kinds.mcp_server.spelling import Entry, Spelling, launch_keys, texts_of, without_defaults
from reconciler.model.address import MCP_SERVER
from reconciler.model.errors import InputError
from reconciler.model.server import Server
from reconciler.plan.inputs import Obstacle, Reading
from reconciler.plan.target import Rescuer, Stranger, Target, listed
from reconciler.plan.values import Writing, strangers_among
from reconciler.storage.json_files import edit_json, mapping_at, read_json
from reconciler.targets.claude_code import settings_file, state_file

_SECTION = "mcpServers"


def _read(target: Target) -> Reading:
    file = state_file(target)
    document = read_json(file)
    entries = without_defaults(mapping_at(document, file, _SECTION), type="stdio")
    strangers = (*strangers_among(MCP_SERVER, target, entries, str(file)), *_of_projects(document, target))
    return Reading(entries, strangers=strangers)


def _of_projects(document: Any, target: Target) -> Iterator[Stranger]:
    """`claude mcp add` puts a server here unless it is told otherwise."""
    file = state_file(target)
    for project in mapping_at(document, file, "projects"):
        for name in mapping_at(document, file, "projects", project, _SECTION):
            remedy = f"Take it out with `claude mcp remove`, in {project}."
            yield listed(MCP_SERVER, target, name, f"{file}, for {project}", remedy)


def _write(target: Target, writing: Writing, rescue: Rescuer) -> None:
    file = state_file(target)

    def edited(document: Any) -> Any:
        entries = mapping_at(document, file, _SECTION)
        new = writing.over(without_defaults(entries, type="stdio"))
        kept = {name: entry for name, entry in (entries | new).items() if entry is not None}
        return document | {_SECTION: kept} if new else document

    edit_json(file, edited, lambda version: rescue.keep_bytes("claude.json", version, ".json"))


def _obstacle(target: Target) -> Obstacle | None:
    try:
        denied_rules(target)
    except (InputError, OSError):
        return Obstacle(f"its filter goes into {settings_file(target)}, which cannot be read", "Correct that file.")
    return None


def _entry(server: Server) -> Entry:
    """It has no list of allowed tools. `kinds/denied_tool.py` names the others instead."""
    transport = {"type": "sse" if server.type == "sse" else "http"} if server.url else {}
    return transport | launch_keys(server) | {"alwaysLoad": True}  # or `claude -p` starts without waiting for it


def _declaration(entry: Entry) -> Entry:
    return texts_of(entry) | ({"type": "sse"} if entry.get("type") == "sse" else {})


CLAUDE_CODE = Spelling(
    read=_read,
    write=_write,
    entry=_entry,
    declaration=_declaration,
    obstacle=_obstacle,
    directories=lambda target: [state_file(target).parent],
    passes_every_variable=True,
    starts_in_project=True,
)
