"""Recording what MCP servers say of themselves. Listing one runs it, so a `command` is listed only on request."""

from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from reconciler.app.edits import Edit, EditAction
from reconciler.desired.lockfile import server_staleness
from reconciler.desired.state import State
from reconciler.host.intake import examine_one
from reconciler.kinds.drafts import draft
from reconciler.kinds.mcp_server.content import content_of, tree_of
from reconciler.model.address import MCP_SERVER
from reconciler.model.errors import Fault, InputError, ReconcilerError, did_you_mean
from reconciler.model.gated import bare_name
from reconciler.model.inventory import same_value
from reconciler.model.server import Offering, Server, ServerPin
from reconciler.model.spec import Resource
from reconciler.model.text import some
from reconciler.plan.candidates import Candidate, Content
from reconciler.plan.kind import Material

_RUN_IT = "Listing its tools runs its code here, unsandboxed. To do that, add --run-servers."


class ListedServers(NamedTuple):
    pins: dict[str, ServerPin]  # of every server, listed now or not
    edits: list[Edit]
    warnings: list[str]


def lock_servers(state: State, *, run_servers: bool, only: Collection[str] | None = None) -> ListedServers:
    """Only those whose pin is stale are listed. The others drop the tools that are no longer allowed."""
    listed = ListedServers(dict(state.servers), [], [])
    for resource in state.desired.of_kind(MCP_SERVER).values():
        if only is not None and resource.name not in only:
            continue
        server = _server_of(state, resource)
        pin = state.servers.get(server.name)
        if server_staleness(server, pin):
            _list(state, resource, listed, run_servers=run_servers, locking=True)
        elif pin and server.is_listed:
            take_pin(state, resource, _narrowed(pin, server), listed, locking=True)
        else:
            listed.pins.pop(server.name, None)
            listed.edits.append(Edit.of(_judged(state, resource, None), "unchanged"))
    return listed


def update_servers(state: State, resources: Iterable[Resource], *, run_servers: bool, by_name: bool) -> ListedServers:
    listed = ListedServers(dict(state.servers), [], [])
    for resource in (resource for resource in resources if resource.kind == MCP_SERVER):
        server = _server_of(state, resource)
        if server.builtin:
            listed.edits.append(Edit.of(_judged(state, resource, None), "unchanged"))
        elif server.auth:
            listed.warnings.append(f"{resource.name} needs a login, so its tools cannot be listed")
        elif server.command and not run_servers and not by_name:
            listed.warnings.append(f"{resource.name} was not listed again. {_RUN_IT}")
        else:
            _list(state, resource, listed, run_servers=run_servers, locking=False)
    return listed


def offering_of(
    state: State, resource: Resource, *, run_servers: bool, values: Mapping[str, str] | None = None
) -> Offering:
    """An entry that is revoked, or that FAILs before any tool is known, is never started or connected to."""
    from reconciler.servers.listing import list_server

    server, decision = _server_of(state, resource), _judged(state, resource, None).decision
    if decision.outcome == "blocked":
        causes = [finding.message for finding in decision.findings if finding.severity == "FAIL"]
        reason = f"{decision.reason} ({some(causes, 2)})" if causes else decision.reason
        raise InputError("blocked", f"it was not started: {reason}", "Correct its entry, or take it out.")
    if server.command and not run_servers:
        raise InputError("not_listed", "its tools are not listed", _RUN_IT)
    return list_server(server, state.desired.policy.sandbox, values)


def pin_of(server: Server, offering: Offering) -> ServerPin:
    for tool in server.tools:
        if tool not in offering.tools:
            remedy = did_you_mean(tool, offering.tools, f"Its tools are {some(sorted(offering.tools), 20) or 'none'}.")
            raise InputError("not_found", f"it has no tool called {tool!r}", remedy)
    return _narrowed(ServerPin(server.launch_digest, offering.instructions, offering.tools), server)


def _list(state: State, resource: Resource, listed: ListedServers, *, run_servers: bool, locking: bool) -> None:
    """One that cannot be listed keeps no other from its pin."""
    try:
        pin = pin_of(_server_of(state, resource), offering_of(state, resource, run_servers=run_servers))
    except ReconcilerError as error:
        fault: Fault = error.faults[0]._replace(place=state.desired.place_of(resource.name))
        listed.edits.append(Edit(resource.name, "skipped", fault=fault))
    else:
        take_pin(state, resource, pin, listed, locking=locking)


def take_pin(state: State, resource: Resource, pin: ServerPin, listed: ListedServers, *, locking: bool) -> None:
    old, candidate = state.servers.get(bare_name(resource.name)), _judged(state, resource, pin)
    action: EditAction = "pinned" if old is None else "unchanged" if same_value(old, pin) else "updated"
    if candidate.decision.outcome == "blocked" and action != "unchanged" and not locking:
        action = "refused"
    else:
        listed.pins[bare_name(resource.name)] = pin
    listed.edits.append(Edit.of(candidate, action))


def _narrowed(pin: ServerPin, server: Server) -> ServerPin:
    others = sorted({*pin.tools, *pin.other_tools} - set(server.tools))
    return pin._replace(tools={tool: pin.tools[tool] for tool in server.tools}, other_tools=tuple(others))


def _judged(state: State, resource: Resource, pin: ServerPin | None) -> Candidate:
    content = content_of(Material(state.desired.entry_of(resource.name), "", pin))
    examined = examine_one(Content(resource.name, tree_of(content)), state.desired)
    return draft(resource, examined, state.desired, lambda _: content)


def _server_of(state: State, resource: Resource) -> Server:
    return Server.from_data(bare_name(resource.name), state.desired.entry_of(resource.name))
