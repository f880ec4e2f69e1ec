"""An agent's entry for an MCP server as ours, with the pin that a listing gives."""

import json
from collections.abc import Iterator
from typing import Any

from reconciler.app.capture.conversion.filters import AgentFilter, filter_of, undeclarable_keys
from reconciler.app.capture.conversion.pending import PendingState
from reconciler.app.capture.conversion.records import Converted, Original
from reconciler.app.capture.conversion.secrets import command_has_secret
from reconciler.app.capture.conversion.variables import WithVariables, with_variables
from reconciler.app.server_pins import offering_of, pin_of
from reconciler.kinds.mcp_server import SPELLINGS
from reconciler.kinds.mcp_server.builtin import starts_builtin
from reconciler.kinds.mcp_server.spelling import is_proxied, without_proxy
from reconciler.model.address import HOME, MCP_SERVER, full_name
from reconciler.model.errors import InputError, ReconcilerError
from reconciler.model.server import FLAGS, Offering, Server, ServerPin
from reconciler.model.text import some

KEYS = ("builtin", "command", "image", "url", "type", "args", "env", "headers", "tools", *FLAGS)
_ANY_TOOL = ("any",)  # an entry needs one before it can be judged, and so before it can be listed


def why_left(original: Original) -> str:
    if starts_builtin(original.value):
        return "it starts `reconcile mcp`, whose entry is `builtin: true`"
    if not _declaration(original).keys() & {"command", "url"}:
        return "it has no command and no url"
    return "" if filter_of(original).enabled else "disabled"


def convert(original: Original, name: str, pending: PendingState) -> Converted:
    """Where the state declares it for this target already, what the agent's entry leaves unsaid stays as declared."""
    declared, allowed = declared_server(name, pending), filter_of(original)
    resource = pending.desired.resources.get(full_name(MCP_SERVER, name))
    own = declared if resource and original.target.name in pending.desired.targets_of(resource) else None
    found = launch_of(original, name, pending, own)
    if own and allowed.include is None:
        allowed = allowed._replace(include=own.tools)
    notes = list(_lost_keys(original))
    offering = _pinned_offering(found.server, allowed, pending)
    try:
        offering = offering or _listed(original, found, pending)
    except ReconcilerError as error:
        if allowed.include is None:
            raise _unlisted(error, original) from None
        if error.code not in ("not_listed", "login"):
            notes.append(f"it could not be listed: {error.faults[0].message}")
    server = found.server._replace(tools=_tools(allowed, offering, notes))
    server = _with_features(server, allowed, offering, declared)
    if declared is None:
        notes += _lost_features(original, server, allowed, offering)
    pin = _pin(found._replace(server=server), offering) if offering else None
    pending.secrets.setdefault(original.target.name, {}).update(found.secrets)
    return Converted(_entry(server), pin=pin, notes=notes, variables=found.needed)


def declared_server(name: str, pending: PendingState) -> Server | None:
    entry = pending.desired.data.get("mcp_servers", {}).get(name)
    return Server.from_data(name, entry) if entry else None


def launch_of(original: Original, name: str, pending: PendingState, own: Server | None = None) -> WithVariables:
    server = Server.from_data(name, _declaration(original))
    if own and (is_proxied(original.value) or server.launch == without_proxy(own).launch):
        server = own
    elif is_proxied(original.value):
        message = "it starts our proxy, so its entry does not say what the server is"
        raise InputError("unresolved", message, "Declare it as the state that wrote it does.")
    elif own and not own.proxy:
        server = server._replace(proxy=False)
    if command_has_secret(server.command or ""):
        raise InputError("secret", "its command has a secret written out", "Move that to its args or its env.")
    return with_variables(server, original, pending.secrets.get(original.target.name, {}))


def listed_pin(original: Original, found: WithVariables, pending: PendingState) -> ServerPin:
    return _pin(found, _listed(original, found, pending))


def is_same(declared: Server, other: Server) -> bool:
    """Whether `declared` gives the agent of `other` its tools, and nothing that it did not have."""
    grants_more = any(getattr(declared, key) > getattr(other, key) for key in ("resources", "prompts", "sampling"))
    starts_alike = (declared.launch, declared.auth) == (other.launch, other.auth)
    return starts_alike and set(declared.tools) == set(other.tools) and not grants_more


def _declaration(original: Original) -> dict[str, Any]:
    entry = original.value
    return SPELLINGS[original.target.agent.name].declaration(entry) if isinstance(entry, dict) else {}


def _pinned_offering(server: Server, allowed: AgentFilter, pending: PendingState) -> Offering | None:
    """What the lock has, where that is all that is needed."""
    pin, declared = pending.state.servers.get(server.name), declared_server(server.name, pending)
    if pin is None or declared is None or pin.launch != server.launch_digest:
        return None
    offered = [*pin.tools, *pin.other_tools]
    wanted = allowed.among(tool for tool in allowed.include or offered if tool in offered)
    if not pin.tools.keys() >= set(wanted):
        return None
    tools = {tool: pin.tools.get(tool, {}) for tool in offered}
    return Offering(pin.instructions, tools, resources=True, prompts=True)


def _listed(original: Original, found: WithVariables, pending: PendingState) -> Offering:
    server, targets = found.server, [original.target.name]
    if server.auth:
        remedy = "Name its tools in `tools.include` of that entry, then run this again."
        raise InputError("login", "it needs a login, so its tools cannot be listed", remedy)
    entry = _entry(server._replace(tools=_ANY_TOOL)) | {"targets": targets}
    state = pending.after({("mcp_servers", server.name): entry}, targets)
    resource = state.desired.resources[full_name(MCP_SERVER, server.name)]
    return offering_of(state, resource, run_servers=pending.run_servers, values=found.values)


def _pin(found: WithVariables, offering: Offering) -> ServerPin:
    pin = pin_of(found.server, offering)
    if found.is_told_in(json.dumps(pin, ensure_ascii=False)):
        message = "it repeats a secret in what it says of itself, which the lock would record"
        raise InputError("secret", message, "Give it that secret in another way, or leave it unmanaged.")
    return pin


def _unlisted(error: ReconcilerError, original: Original) -> InputError:
    fault = error.faults[0]
    if fault.code == "not_listed":
        fault = fault._replace(message=f"{original.target.agent.title} names none of its tools, and it was not listed")
    return InputError(*fault)


def _tools(allowed: AgentFilter, offering: Offering | None, notes: list[str]) -> tuple[str, ...]:
    offered = offering.tools.keys() if offering else None
    tools = allowed.among(sorted(offered or ()) if allowed.include is None else allowed.include)
    if offered is not None and (absent := [tool for tool in tools if tool not in offered]):
        notes.append(f"it has no tool called {some(absent)}, which its filter names")
        tools = [tool for tool in tools if tool in offered]
    if not tools:
        raise InputError("no_tools", "it offers no tool that its filter allows", "Correct the filter, or take it out.")
    return tuple(tools)


def _with_features(server: Server, allowed: AgentFilter, offering: Offering | None, declared: Server | None) -> Server:
    def is_on(key: str) -> bool:
        said, is_offered = getattr(allowed, key), getattr(offering, key, None)
        if said is not None:
            return bool(said) and is_offered is not False
        return bool(getattr(declared, key) if declared else is_offered)

    return server._replace(resources=is_on("resources"), prompts=is_on("prompts"), sampling=is_on("sampling"))


def _lost_features(
    original: Original, server: Server, allowed: AgentFilter, offering: Offering | None
) -> Iterator[str]:
    unsure = [] if offering else ["resources", "prompts"]
    unsure += ["sampling"] if original.target.agent.name == HOME else []
    if lost := [key for key in unsure if getattr(allowed, key) is None and not getattr(server, key)]:
        yield f"now off, until its entry says `true`: {', '.join(lost)}"


def _lost_keys(original: Original) -> Iterator[str]:
    keys = undeclarable_keys(original)
    if is_proxied(original.value):
        given = _declaration(original).get("env", {})
        keys += [f"env.{name}" for name, text in given.items() if text != f"${{{name}}}"]
    if keys:
        yield f"these keys cannot be declared, and are dropped: {', '.join(keys)}"


def _entry(server: Server) -> dict[str, Any]:
    return server.launch | {"tools": list(server.tools)} | server.flags
