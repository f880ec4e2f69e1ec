"""What an entry lets through besides tools. Anything that is not named here stops at the proxy."""

from typing import Any

from reconciler.model.server import Server
from reconciler.servers.upstream import Params, Upstream

_RESOURCES = {
    "resources/list",
    "resources/templates/list",
    "resources/read",
    "resources/subscribe",
    "resources/unsubscribe",
}
_PROMPTS = {"prompts/list", "prompts/get"}


def forwards_request(server: Server, method: str, params: Params) -> bool:
    match method, params:
        case "completion/complete", {"ref": {"type": "ref/resource"}}:
            return server.resources
        case "completion/complete", {"ref": {"type": "ref/prompt"}}:
            return server.prompts
    if method in _RESOURCES:
        return server.resources
    return method in _PROMPTS and server.prompts


def forwards_notification(server: Server, method: str) -> bool:
    if method in ("notifications/resources/list_changed", "notifications/resources/updated"):
        return server.resources
    return method == "notifications/prompts/list_changed" and server.prompts


def advertised(server: Server, upstream: Upstream) -> dict[str, Any]:
    """Built afresh, because a server can put any text in its own capabilities."""
    theirs = upstream.capabilities
    ours: dict[str, Any] = {"tools": {"listChanged": True}}
    if server.resources and theirs.resources:
        subscribe = bool(theirs.resources.subscribe) and not upstream.stateless
        ours["resources"] = {"listChanged": bool(theirs.resources.list_changed), "subscribe": subscribe}
    if server.prompts and theirs.prompts:
        ours["prompts"] = {"listChanged": bool(theirs.prompts.list_changed)}
    if theirs.completions and (server.resources or server.prompts):
        ours["completions"] = {}
    return ours


def subscriptions(server: Server) -> dict[str, bool]:
    return {"toolsListChanged": True, "resourcesListChanged": server.resources, "promptsListChanged": server.prompts}
