"""Asking an agent for its roots: the directories in which its user has let it work."""

import os
from pathlib import Path
from typing import Any
from urllib.parse import unquote_to_bytes

from mcp import MCPError, types
from mcp.server.context import ServerRequestContext

from reconciler.model.errors import DegradedError
from reconciler.servers.limits import SECONDS

_KEY = "roots"
QUESTION = types.InputRequiredResult(input_requests={_KEY: types.ListRootsRequest()})
"""From 2026-07-28 a server sends no requests. It returns this, and the agent calls again with the answer."""


async def roots_of(context: ServerRequestContext[Any], params: types.CallToolRequestParams) -> list[Path] | None:
    """None when only `QUESTION` can get them. They are asked for at every call, since they change."""
    capabilities = context.session.client_capabilities
    if capabilities is None or capabilities.roots is None:
        return []
    if not context.session.can_send_request:
        answer = (params.input_responses or {}).get(_KEY)
        return _paths_in(answer) if isinstance(answer, types.ListRootsResult) else None
    try:
        return _paths_in(await context.session.send_request(types.ListRootsRequest(), types.ListRootsResult, SECONDS))
    except (MCPError, ValueError) as error:
        message = "the agent has roots, and did not say which"
        raise DegradedError("no_roots", message, "Try again, or restart the agent.") from error


def _paths_in(answer: types.ListRootsResult) -> list[Path]:
    return [Path(os.fsdecode(unquote_to_bytes(root.uri.path or "/"))) for root in answer.roots]
