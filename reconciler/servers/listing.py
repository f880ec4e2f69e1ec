"""Asking a server what it offers, for the lock."""

from collections.abc import Mapping

from reconciler.model.errors import Fault, ReconcilerError
from reconciler.model.server import Offering, Server
from reconciler.model.spec import SandboxLimits
from reconciler.servers.connection import connect
from reconciler.servers.failures import run
from reconciler.servers.startup import Startup, values_here
from reconciler.servers.tools import read_tools

PLACEHOLDER = "reconcile-placeholder"


def list_server(server: Server, limits: SandboxLimits, values: Mapping[str, str] | None = None) -> Offering:
    """Start or connect to the server, read its instructions and tools, and stop. `values` go before our own."""
    if server.image is not None:
        startup = Startup(server, dict.fromkeys(server.variables, PLACEHOLDER), limits)
        return run(lambda: _list(startup))
    values = values_here(server) | dict(values or {})
    unset = [name for name in server.variables if name not in values]
    try:
        return run(lambda: _list(Startup(server, values | dict.fromkeys(unset, ""))))
    except ReconcilerError as error:
        raise error.of(_naming(unset, fault) for fault in error.faults) from None


async def _list(startup: Startup) -> Offering:
    async with connect(startup) as upstream:
        tools = await read_tools(upstream, startup)
    has = upstream.capabilities
    return Offering(upstream.instructions, tools, resources=has.resources is not None, prompts=has.prompts is not None)


def _naming(unset: list[str], fault: Fault) -> Fault:
    if not unset:
        return fault
    return fault._replace(message=f"{fault.message} (not set here: {', '.join(unset)})")
