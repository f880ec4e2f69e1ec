"""Servers and clients that are built on the SDK, old and new."""

import sys

import anyio
import pytest
from mcp import Client, StdioServerParameters

from reconciler.model.server import Server
from reconciler.model.spec import SandboxLimits
from reconciler.servers.listing import list_server
from tests.servers.driver import prepare
from tests.support.prerequisites import hermes_environment

SCRIPT = '''
try:
    from mcp.server.mcpserver import MCPServer as App
except ImportError:
    from mcp.server.fastmcp import FastMCP as App
app = App("sums", instructions="Add with care.")

@app.tool()
def add(a: int, b: int | None = None) -> int:
    """Add two numbers."""
    return a + b

@app.tool()
def wipe() -> str:
    return "wiped"

app.run()
'''


@pytest.mark.parametrize("sdk", ["1.x", "2.x"])
def test_what_was_listed_is_served_to_the_sdks_client(tmp_path, sdk):
    python = sys.executable if sdk == "2.x" else str(hermes_environment("0.19.0") / "bin" / "python")
    entry = {"command": python, "args": ["-c", SCRIPT], "tools": ["add"]}
    offering = list_server(Server.from_data("sums", entry), SandboxLimits())
    command, *args = prepare(tmp_path, entry, offering.instructions, offering.tools.values())

    async def use():
        async with Client(StdioServerParameters(command=command, args=args)) as client:
            names = [tool.name for tool in (await client.list_tools()).tools]
            result = await client.call_tool("add", {"a": 2, "b": 3})
            return client.instructions, names, result.structured_content

    assert anyio.run(use) == ("Add with care.", ["add"], {"result": 5})
