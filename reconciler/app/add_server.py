"""`add` for a server of an MCP registry: its entry, and the pin of its tools."""

import shlex
from collections.abc import Sequence
from typing import Any, NamedTuple

from reconciler.app.edits import Edit, Edits
from reconciler.app.lookup import AddOptions
from reconciler.app.registry_servers import Proposed, server_from_registry
from reconciler.app.server_pins import ListedServers, offering_of, pin_of, take_pin
from reconciler.desired.edit import desired_after, edited_files, save
from reconciler.desired.state import State
from reconciler.model.address import MCP_SERVER, full_name
from reconciler.model.errors import InputError, ReconcilerError
from reconciler.model.server import Server
from reconciler.model.text import some
from reconciler.sources.registry import Sources

_ANY_TOOL = "any"  # stands in while the tools are not yet known


class ServerOptions(NamedTuple):
    tools: Sequence[str] = ()  # none means all that it lists
    run_servers: bool = False


def add_server(state: State, sources: Sources, identifier: str, options: AddOptions, choice: ServerOptions) -> Edits:
    """With `tools`, a server that cannot be listed now is declared all the same, and `lock` lists it later."""
    placement = options.given()
    if unfit := sorted(placement.keys() - {"groups", "targets"}):
        raise InputError("usage", f"--{unfit[0]} is for skills, and {identifier} is a server", "Leave it out.")
    proposed = server_from_registry(state, sources, identifier)
    name, warnings = full_name(MCP_SERVER, proposed.name), [f"{proposed.name}: {note}" for note in proposed.notes]
    entry = proposed.entry | {"tools": list(choice.tools) or [_ANY_TOOL]} | placement
    if name in state.desired.resources:
        return _as_declared(state, proposed)
    trial = _with_entry(state, proposed.name, entry)
    try:
        offering = offering_of(trial, trial.desired.resources[name], run_servers=choice.run_servers)
    except ReconcilerError as error:
        if error.code == "blocked" or not choice.tools:
            raise _with_way_out(error, proposed) from error
        files = save(state, {("mcp_servers", proposed.name): entry})
        lock = "reconcile lock --run-servers" if "command" in entry else "reconcile lock"
        warnings.append(f"{proposed.name}: {error}. Hosts refuse the state until `{lock}` has pinned its tools.")
        return Edits([Edit(name, "added")], files, warnings=warnings)
    if not choice.tools:
        entry["tools"] = sorted(offering.tools)
        warnings.append(f"{proposed.name}: every tool is allowed: {some(entry['tools'], 20)}. --tool names fewer.")
    trial, listed = _with_entry(state, proposed.name, entry), ListedServers(dict(state.servers), [], [])
    pin = pin_of(Server.from_data(proposed.name, entry), offering)
    take_pin(trial, trial.desired.resources[name], pin, listed, locking=False)
    (edit,) = listed.edits
    if edit.action == "refused":
        return Edits([edit], (), warnings=warnings)
    files = save(state, {("mcp_servers", proposed.name): entry}, servers=listed.pins)
    return Edits([edit._replace(action="added")], files, warnings=warnings)


def _with_entry(state: State, name: str, entry: dict[str, Any]) -> State:
    return state._replace(desired=desired_after(state, edited_files(state, {("mcp_servers", name): entry})))


def _as_declared(state: State, proposed: Proposed) -> Edits:
    name = full_name(MCP_SERVER, proposed.name)
    declared, offered = (Server.from_data(name, each) for each in (state.desired.entry_of(name), proposed.entry))
    if declared.launch != offered.launch:
        message = f"'{name}' is already declared, and is started in another way than {_shown(proposed)}"
        raise InputError("clash", message, "Edit its entry, or remove it first.", state.desired.place_of(name))
    return Edits([Edit(name, "unchanged")], ())


def _with_way_out(error: ReconcilerError, proposed: Proposed) -> ReconcilerError:
    fault = error.faults[0]
    remedy = (
        fault.remedy if error.code == "blocked" else f"{fault.remedy} To declare it first, name its tools with --tool."
    )
    return error.of([fault._replace(message=f"{proposed.name} ({_shown(proposed)}): {fault.message}", remedy=remedy)])


def _shown(proposed: Proposed) -> str:
    server = Server.from_data(proposed.name, proposed.entry)
    return server.url or shlex.join([server.command or server.image or "", *server.args])
