"""An MCP server in an agent's configuration. Unless it says otherwise, the entry starts our proxy in its place."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from reconciler import __version__
from reconciler.kinds.mcp_server import hermes
from reconciler.kinds.mcp_server.builtin import builtin_entry, starts_builtin
from reconciler.kinds.mcp_server.claude_code import CLAUDE_CODE
from reconciler.kinds.mcp_server.codex import CODEX
from reconciler.kinds.mcp_server.content import content_of, server_in, tree_of, with_secrets_masked
from reconciler.kinds.mcp_server.spelling import Spelling, as_started, is_proxied, without_proxy
from reconciler.kinds.mcp_server.trust import trust_changes, unenforced
from reconciler.model.address import MCP_SERVER
from reconciler.model.inventory import Values
from reconciler.model.server import Server
from reconciler.model.text import some
from reconciler.plan.changes import ValueChange
from reconciler.plan.inputs import Known, Reading
from reconciler.plan.kind import About, Decided, Declaration, Gating, Scene, ValueKind, declared_resources
from reconciler.plan.target import Rescuer, Target
from reconciler.plan.values import Writing, overrides_in, plan_declared

SPELLINGS: Mapping[str, Spelling] = {"hermes": hermes.HERMES, "claude-code": CLAUDE_CODE, "codex": CODEX}


def _entry(name: str, content: Mapping[str, Any], target: Target) -> dict[str, Any]:
    server, spelling = server_in(content, name), SPELLINGS[target.agent.name]
    if server.builtin:
        return builtin_entry(server, target, spelling)
    return spelling.entry(as_started(server, target, spelling))


def _starts_us(entry: Any) -> bool:
    """Then this program filters the tools, and sees a removal while it runs."""
    return is_proxied(entry) or starts_builtin(entry)


def _found(entry: Any, target: Target) -> dict[str, Any] | None:
    declaration = SPELLINGS[target.agent.name].declaration(entry) if isinstance(entry, dict) else {}
    return {"entry": declaration} if declaration.keys() & {"command", "url"} else None


def _version(content: Mapping[str, Any]) -> str | None:
    """The package or the image that it runs."""
    from reconciler.audit.known import runners

    server = server_in(content)
    if server.builtin:
        return __version__
    if server.command is None:
        return server.image
    words = [server.command, *server.args]
    fetch = runners.image_run_by(words) or next(runners.packages_run_by(words), None)
    return fetch.what if fetch and "://" not in fetch.what else None


def _rivalry(one: Declaration, other: Declaration) -> str:
    first, second = ("".join(c if c.isalnum() else "_" for c in each.name) for each in (one, other))
    return "agents would give their tools the same names" if first == second else ""


def _unwritable(entry: Mapping[str, Any], agent: str) -> str:
    server = Server.from_data("", entry)
    return SPELLINGS[agent].problem(without_proxy(server)) if agent in SPELLINGS and not server.proxy else ""


def _read(target: Target, known: Known) -> Reading:
    spelling = SPELLINGS[target.agent.name]
    unproxied = [name for name, entry in known.wanted.items() if entry and not _starts_us(entry)]
    obstacle = spelling.obstacle(target) if unproxied else None
    return spelling.read(target)._replace(obstacles=dict.fromkeys(unproxied, obstacle) if obstacle else {})


def _plan(scene: Scene) -> Decided:
    decided = plan_declared(scene)
    leaving = {*scene.owned, *(scene.live if scene.wanted.unmanaged == "quarantine" else ())} - decided.owned.keys()
    warnings = [
        f"{scene.address(name).full_label} is removed, and {some(scene.users[name])} still names it; "
        "Hermes then offers the tools of every other server there"
        for name in sorted(leaving & scene.users.keys())
        if scene.address(name) not in scene.spared
    ]
    return decided._replace(warnings=[*warnings, *overrides_in(scene)])


def _write(target: Target, changes: Sequence[ValueChange], _owned: Values, rescue: Rescuer) -> None:
    SPELLINGS[target.agent.name].write(target, Writing(changes, rescue), rescue)


def _gaps(content: Mapping[str, Any], target: Target | None) -> Iterator[str]:
    server = server_in(content)
    if not server.proxy:
        yield unenforced(server, [target.agent.name] if target else SPELLINGS)
    if target is None and server.variables:
        yield f"hosts must set {some(server.variables)} for it"
    elif target and (unset := sorted(set(server.variables) - target.agent.variables(target))):
        yield f"it needs {some(unset)}, which this host does not set for {target.agent.title}"


def _describe(change: ValueChange) -> str:
    if change.after is None or change.action == "update":
        return ""
    return _summary(change.after)


def _summary(entry: Mapping[str, Any]) -> str:
    if starts_builtin(entry):
        return "built in"
    return "through the proxy" if is_proxied(entry) else "with no proxy"


MCP_SERVERS = ValueKind(
    about=About(name=MCP_SERVER, heading="MCP servers", section="mcp_servers", agents=SPELLINGS, needs_restart=True),
    declared=declared_resources(MCP_SERVER),
    rivalry=_rivalry,
    unwritable=_unwritable,
    gating=Gating(
        content=content_of,
        tree=tree_of,
        value=_entry,
        found=_found,
        version=_version,
        shown=with_secrets_masked,
        gaps=_gaps,
    ),
    directories=lambda target: SPELLINGS[target.agent.name].directories(target),
    read=_read,
    plan=_plan,
    write=_write,
    summary=_summary,
    describe=_describe,
    is_live=lambda change: change.action == "remove" and _starts_us(change.before),
    trust_changes=trust_changes,
)
