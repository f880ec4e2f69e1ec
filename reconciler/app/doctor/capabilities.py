"""Checks of what gives the agents capabilities beside skills: MCP servers, and all that nobody declared."""

import os
import shutil
from collections.abc import Iterator

from reconciler.app.doctor.checks import Result, ok, problem, warning
from reconciler.app.doctor.records import APPLY
from reconciler.app.status import status
from reconciler.hermes.home import Home
from reconciler.kinds.mcp_server.content import server_in
from reconciler.kinds.mcp_server.spelling import without_proxy
from reconciler.model.address import MCP_SERVER, Address
from reconciler.model.inventory import Owned
from reconciler.model.text import count, some
from reconciler.plan.target import Target


def unmanaged(home: Home) -> Iterator[Result]:
    found = status(home.root)
    names = [stranger.address.full_label for stranger in found.undeclared]
    message, remedy = f"nobody declared {some(names)}", "`reconcile status` lists them, and `import` declares them."
    if names:
        yield (
            warning(message, remedy) if found.desired.policy.unmanaged == "report" else problem("held", message, remedy)
        )
    elif found.errors:
        yield warning(f"could not look everywhere: {some(found.errors, 2)}", "Correct that first.")
    else:
        yield ok("all that the agents have is declared")


def servers(home: Home) -> Iterator[Result]:
    found = status(home.root)
    ours = {address: owned for address, owned in found.inventory.values.items() if address.kind == MCP_SERVER}
    results = [
        problem("held", f"{each.server.full_label} withholds {each.tool}: {each.reason}", each.remedy)
        for each in found.withheld
    ]
    for address, owned in sorted(ours.items()):
        results += _can_start(address, owned, found.targets[address.target])
    names = {address.name for address in ours}
    yield from results or [ok(f"{count(len(names), 'MCP server')} of ours, and no tool is withheld")]


def _can_start(address: Address, owned: Owned, target: Target) -> Iterator[Result]:
    assert owned.admission
    server, label = server_in(owned.admission.content), address.full_label
    if server.proxy and not os.access(owned.value["command"], os.X_OK):
        yield problem("degraded", f"{label} is started through {owned.value['command']}, which is gone", APPLY)
    command = server.command if server.proxy else without_proxy(server).command
    if command and "${" not in command and not shutil.which(os.path.expanduser(command)):
        yield warning(f"{label} needs {command}, which is not on this PATH", "Install it where the agent finds it.")
    if unset := sorted(set(server.variables) - target.agent.variables(target)):
        yield warning(f"{label} needs {some(unset)}, which is not set here", f"Set it for {target.agent.title}.")
