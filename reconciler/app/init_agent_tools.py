"""`init --agent-tools`: declare this program's own MCP server, and the skills that ship with it."""

import os
from pathlib import Path
from typing import Any

from reconciler.app.versions import with_every_resource
from reconciler.desired.edit import editing, save
from reconciler.desired.shipped import shipped
from reconciler.desired.state import State
from reconciler.model.address import MCP_SERVER, full_name
from reconciler.model.spec import Desired

_SERVER = "reconcile"


def declare_agent_tools(folder: Path) -> tuple[list[Path], list[Path]]:
    """The files written, and the directories in the way. A name that is declared or revoked is passed over."""
    entries: dict[tuple[str, ...], Any] = {}
    files, in_the_way = dict[Path, bytes](), []
    with editing(folder) as state:
        desired = with_every_resource(state)
        if _is_free(full_name(MCP_SERVER, _SERVER), desired) and not _has_builtin(state):
            entries["mcp_servers", _SERVER] = {"builtin": True}
        for skill in sorted(shipped("desired-state/skills").iterdir()):
            local = f"skills/{skill.name}"
            if not (skill.is_dir() and _is_free(skill.name, desired)):
                continue
            if os.path.lexists(folder / local):
                in_the_way.append(folder / local)
                continue
            entries["skills", skill.name] = {"local": local}
            files |= _copies(skill, folder / local)
        edited = save(state, entries, also=files)
    return [*map(Path, edited), *files], in_the_way


def _has_builtin(state: State) -> bool:
    return any(version.state.desired.is_builtin(version.resource.name) for version in state.versions())


def _is_free(name: str, desired: Desired) -> bool:
    return name not in desired.resources and not desired.policy.revokes(name)


def _copies(source: Path, destination: Path) -> dict[Path, bytes]:
    files = (file for file in sorted(source.rglob("*")) if file.is_file())
    return {destination / file.relative_to(source): file.read_bytes() for file in files}
