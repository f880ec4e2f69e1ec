"""`mcp`: this program's own MCP server. It obeys the host's last apply, as that is at each call."""

import gc
import os
from collections.abc import Sequence
from pathlib import Path

from reconciler.app.show_on_host import last_apply
from reconciler.hermes.home import Home
from reconciler.host.recovery import current_inventory
from reconciler.kinds.mcp_server.content import server_in
from reconciler.model.address import HOME, MCP_SERVER, Address
from reconciler.model.errors import InputError, RefusedError, did_you_mean
from reconciler.model.server import BUILTIN_TOOLS
from reconciler.model.spec import Policy


def serve_tools(
    home_folder: Path | str | None = None,
    *,
    tools: Sequence[str] = (),
    projects: Sequence[Path] = (),
    entry: str | None = None,
    target: str = HOME,
) -> None:
    """Returns when the agent is done with it. With `entry`, a tool is served only while that entry gives it."""
    from reconciler.servers.builtin.server import Service, serve

    gc.freeze()  # or collecting the SDK's models adds half a second to the exit
    for tool in (tool for tool in tools if tool not in BUILTIN_TOOLS):
        remedy = did_you_mean(tool, BUILTIN_TOOLS, f"The tools are {', '.join(BUILTIN_TOOLS)}.")
        raise InputError("usage", f"there is no tool '{tool}'", remedy)
    _forget_unset_variables()
    home, address = Home.locate(home_folder), Address(target, MCP_SERVER, entry) if entry else None

    def permit(tool: str) -> Sequence[str]:
        policy = last_apply(home).desired.policy
        if address and tool not in _tools_given(home, address, policy):
            message = f"{address.full_label} no longer gives this host's agent the tool '{tool}'"
            raise RefusedError("revoked", message, "Work without it.")
        return policy.sandbox.projects

    roots = [Path(os.path.abspath(os.path.expanduser(project))) for project in projects]
    serve(Service(home.root, tools or BUILTIN_TOOLS, roots, permit))


def _tools_given(home: Home, address: Address, policy: Policy) -> Sequence[str]:
    owned = current_inventory(home.store).values.get(address)
    if owned is None or owned.admission is None or policy.revokes(address.full_name, owned.admission.digest):
        return ()
    server = server_in(owned.admission.content)
    return server.tools if server.builtin else ()


def _forget_unset_variables() -> None:
    """Hermes and Claude Code pass on one that is not set as the text ${NAME}."""
    for name in [name for name, value in os.environ.items() if value == f"${{{name}}}"]:
        del os.environ[name]
