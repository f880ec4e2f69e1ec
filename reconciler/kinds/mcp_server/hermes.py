"""`mcp_servers` in Hermes's config.yaml."""

import json
import re
from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from reconciler.hermes import config
from reconciler.hermes.home import Home
from reconciler.kinds.mcp_server.spelling import CALL_SECONDS, Entry, Spelling, launch_keys, texts_of, without_defaults
from reconciler.model.address import MCP_SERVER
from reconciler.model.server import Server
from reconciler.plan.inputs import Reading
from reconciler.plan.target import Rescuer, Target, listed
from reconciler.plan.values import Writing, strangers_among
from reconciler.storage.json_files import mapping_at

_SECTION = "mcp_servers"


def _read(target: Target) -> Reading:
    home, scope = Home(target.root), config.managed_scope()
    settings = config.read_config(home)
    entries = _entries(home, settings)
    managed = config.read_managed_config().get(_SECTION)
    names = sorted(map(str, managed)) if isinstance(managed, dict) else []
    remedy = "It belongs to the managed scope, so only an administrator can take it out."
    of_scope = [listed(MCP_SERVER, target, name, str(scope.config), remedy) for name in names]
    return Reading(
        values=entries,
        strangers=(
            *strangers_among(MCP_SERVER, target, entries, home.config.name),
            *(stranger._replace(owner="administrator") for stranger in of_scope),
        ),
        overriding=dict.fromkeys(names, f"the entry in {scope.config}"),
        users=_toolset_lists(settings),
    )


def _entries(home: Home, settings: Mapping[str, Any]) -> dict[str, Any]:
    return without_defaults(mapping_at(settings, home.config, _SECTION), enabled=True)


def _write(target: Target, writing: Writing, rescue: Rescuer) -> None:
    home = Home(target.root)

    def edits_for(current: Mapping[str, Any]) -> config.KeyEdits:
        return {(_SECTION, name): entry for name, entry in writing.over(_entries(home, current)).items()}

    config.edit_keys(home, edits_for, rescue)


def _entry(server: Server) -> Entry:
    """Left unsaid, Hermes turns each of these on."""
    entry = launch_keys(server)
    entry |= {"transport": "sse"} if server.type == "sse" else {}
    entry |= {"auth": server.auth} if server.auth else {}
    return entry | {
        "tools": {"include": list(server.tools), "resources": server.resources, "prompts": server.prompts},
        "sampling": {"enabled": server.sampling},
        "elicitation": {"enabled": False},
    }


def _declaration(entry: Entry) -> Entry:
    keys: Entry = json.loads(re.sub(r"\$\{env:", "${", json.dumps(texts_of(entry))))
    keys |= {"type": "sse"} if entry.get("transport") == "sse" else {}
    keys |= {"auth": "oauth", "proxy": False} if entry.get("auth") == "oauth" else {}
    included = config.value_at(entry, "tools.include")
    return keys | ({"tools": list(map(str, included))} if included and isinstance(included, list) else {})


def _toolset_lists(settings: Mapping[str, Any]) -> dict[str, list[str]]:
    """The keys that name each toolset or server."""
    users, lists = defaultdict(list), settings.get("platform_toolsets")
    for platform, items in lists.items() if isinstance(lists, dict) else ():
        for name in items if isinstance(items, list) else ():
            users[str(name)].append(f"platform_toolsets.{platform}")
    return users


HERMES = Spelling(read=_read, write=_write, entry=_entry, declaration=_declaration, patience={"timeout": CALL_SECONDS})
