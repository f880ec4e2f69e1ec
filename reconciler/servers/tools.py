"""Reading a server's tools. The lock and the proxy both read them here, so that they can be compared."""

import json
from collections.abc import Iterator
from typing import Any

import anyio
from mcp import MCPError, types

from reconciler.model.errors import InputError
from reconciler.model.server import Definition
from reconciler.servers import limits
from reconciler.servers.failures import GONE, error_reply, malformed
from reconciler.servers.startup import Startup
from reconciler.servers.upstream import Upstream

# Only one version of the protocol has it. It says whether a call may be a task, and the proxy offers no tasks.
_EXECUTION = "execution"


async def read_tools(upstream: Upstream, startup: Startup) -> dict[str, Definition]:
    if upstream.capabilities.tools is None:
        return {}
    try:
        with anyio.fail_after(limits.SECONDS):
            return await _read_pages(upstream, startup)
    except TimeoutError:
        raise limits.too_slow("list its tools") from None
    except GONE:
        raise
    except MCPError as error:
        raise error_reply(error, startup) from None


async def _read_pages(upstream: Upstream, startup: Startup) -> dict[str, Definition]:
    tools: dict[str, Definition] = {}
    size, cursor = _size(upstream.instructions), None
    for _ in range(limits.PAGES):
        page = await upstream.request("tools/list", {"cursor": cursor} if cursor else {})
        size += _size(page)
        if size > limits.LISTING_BYTES:
            raise limits.too_much(f"more than {limits.LISTING_BYTES >> 20} MiB of tools and instructions")
        for tool in _definitions(page):
            if tool["name"] in tools:
                message = f"the server lists the tool '{startup.shown(tool['name'])[:200]}' twice"
                raise InputError("server_protocol", message, "Tell its authors. Neither definition can be pinned.")
            tools[tool["name"]] = tool
        if len(tools) > limits.TOOLS:
            raise limits.too_much(f"more than {limits.TOOLS:,} tools")
        if not (cursor := page.get("nextCursor")):
            return tools
    raise limits.too_much(f"more than {limits.PAGES} pages of tools")


def _size(data: object) -> int:
    """It also refuses what a lock file could not hold: NaN, and half a character."""
    try:
        return len(json.dumps(data, allow_nan=False, ensure_ascii=False).encode())
    except (ValueError, RecursionError):
        raise malformed("the JSON of its tools or instructions") from None


def _definitions(page: dict[str, Any]) -> Iterator[Definition]:
    try:
        types.ListToolsResult.model_validate({"tools": page.get("tools")}, by_name=False)
    except ValueError:
        raise malformed("its list of tools") from None
    for tool in page["tools"]:
        yield {key: value for key, value in tool.items() if value is not None and key != _EXECUTION}
