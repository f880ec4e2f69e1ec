"""What a change to a server's entry grants. Its wording is shown as the diff of its content."""

from collections.abc import Collection, Iterator, Mapping

from reconciler.kinds.trust import resource_changes
from reconciler.model.address import MCP_SERVER
from reconciler.model.server import Server
from reconciler.model.spec import Desired
from reconciler.model.trust import Narrows, TrustChange, falls, rises, shown, shrinks, verb_for

_NARROWS: Mapping[str, Narrows] = {
    "tools": shrinks,
    "proxy": rises,
    **dict.fromkeys(("resources", "prompts", "sampling"), falls),
}


def trust_changes(before: Desired, after: Desired) -> Iterator[TrustChange]:
    yield from resource_changes(MCP_SERVER, before, after)
    earlier = before.of_kind(MCP_SERVER)
    for name, resource in after.of_kind(MCP_SERVER).items():
        subject, new = f"mcp_servers.{name}", Server.from_data(name, after.entry_of(resource.name))
        old = Server.from_data(name, before.entry_of(resource.name)) if name in earlier else Server(name, new.tools)
        if new.builtin and not old.builtin:
            yield TrustChange(subject, "built-in tools given, with no approval", True, after=shown(new.tools))
        elif name in earlier and old.launch != new.launch:
            yield TrustChange(subject, "started in another way", True)
        for field, narrows in _NARROWS.items():
            then, now = getattr(old, field), getattr(new, field)
            if then != now and not (field == "tools" and set(then) == set(now)):
                verb, widens = verb_for(narrows, then, now, wider="loosened", narrower="tightened")
                yield TrustChange(subject, f"{field} {verb}", widens, shown(then), shown(now))


def unenforced(server: Server, agents: Collection[str]) -> str:
    """For a server with no proxy."""
    losses = [
        "its wording is not pinned" if server.auth else "a tool whose wording changes is still offered",
        "a running agent keeps it after a revocation",
    ]
    if "claude-code" in agents:
        which = "every tool" if server.auth else "any tool that it adds later"
        losses.append(f"Claude Code offers {which}")
    if not (server.resources and server.prompts) and set(agents) - {"hermes"}:
        losses.append("only Hermes keeps out its resources and prompts")
    return f"with no proxy, {'; '.join(losses)}"
