"""Writing `reconcile.lock`, and telling whether it still answers the desired state."""

import json
import re
from collections.abc import Iterator
from typing import Any

from reconciler.model.address import MCP_SERVER, PLUGIN, SKILL
from reconciler.model.errors import Fault
from reconciler.model.gated import bare_name, kind_of
from reconciler.model.lock import LOCK_FILE, Lock, Pin
from reconciler.model.server import Server, ServerPin, ServerPins
from reconciler.model.spec import Desired, Resource
from reconciler.model.text import readable_json, some

_HEADER = "# Written by `reconcile lock`, `add`, `remove` and `update`. Do not edit.\nversion: 1\n"
_PLAIN = re.compile(r"(?!(?i:y|n|yes|no|on|off|true|false|null)$)[A-Za-z/][\w./@:+-]*(?<!:)", re.ASCII)


def render_lock(lock: Lock, servers: ServerPins | None = None) -> bytes:
    """Sorted, without clocks, and one block for each resource, so that two pull requests merge."""
    skills, plugins = (_pin_blocks(lock, kind) for kind in (SKILL, PLUGIN))
    text = _HEADER + (f"skills:\n{skills}" if skills else "skills: {}\n")
    if plugins:
        text += f"\nplugins:\n{plugins}"
    if servers:
        text += "\nmcp_servers:\n" + "".join(_server_block(name, servers[name]) for name in sorted(servers))
    return text.encode()


def _pin_blocks(lock: Lock, kind: str) -> str:
    lines = []
    for name in sorted(name for name in lock if kind_of(name) == kind):
        lines += ["", f"  {_scalar(bare_name(name))}:"]
        lines += [f"    {key}: {_scalar(value)}" for key, value in lock[name].to_data().items() if value != ""]
    return "".join(f"{line}\n" for line in lines)


def _server_block(name: str, pin: ServerPin) -> str:
    """A definition stays JSON, which YAML's reading of numbers and words cannot change."""
    lines = ["", f"  {_scalar(name)}:", f"    launch: {pin.launch}"]
    if pin.instructions:
        lines.append(f"    instructions: {_scalar(pin.instructions)}")
    if pin.other_tools:
        lines.append(f"    other_tools: {_scalar(sorted(pin.other_tools))}")
    if pin.tools:
        lines.append("    tools:")
    for tool in sorted(pin.tools):
        lines.append(f"      {_scalar(tool)}: |")
        lines += [f"        {line}" for line in readable_json(pin.tools[tool]).split("\n")]
    return "".join(f"{line}\n" for line in lines)


def _scalar(value: Any) -> str:
    if isinstance(value, str) and _PLAIN.fullmatch(value):
        return value
    # JSON is YAML, but for the characters that YAML wants escaped.
    text = json.dumps(value, ensure_ascii=False)
    return "".join(c if c.isprintable() else f"\\U{ord(c):08x}" for c in text)


def staleness(resource: Resource, pin: Pin | None, desired: Desired) -> str:
    """Why `pin` does not answer the declaration of something indexed, or nothing when it does."""
    if pin is None:
        return "it is not pinned"
    url, ref = desired.source_of(resource)
    index = desired.index_of(resource)
    for key, declared, pinned in (("url", url, pin.url), ("type", index.type, pin.type), ("ref", ref, pin.ref)):
        if declared != pinned:
            return f"its {key} is not the pinned one"
    if set(resource.exclude) != set(pin.exclude):
        return "its exclude is not the pinned one"
    root = index.path
    inside = root in ("", ".") or f"{pin.path}/".startswith(f"{root}/")
    return "" if (pin.path == resource.path if resource.path else inside) else "its path is not the pinned one"


def server_staleness(server: Server, pin: ServerPin | None) -> str:
    """The same for a server. One with a login cannot be listed, and has no pin."""
    if server.auth:
        return ""
    if pin is None:
        return "its tools are not listed"
    if pin.launch != server.launch_digest:
        return "it is not started as it was when its tools were listed"
    if unlisted := sorted(set(server.tools) - pin.tools.keys()):
        return f"it has no definition of {some(unlisted, 3)}"
    return ""


def stale_server_fault(desired: Desired, name: str, servers: ServerPins) -> Fault | None:
    """`name` is the server's full name."""
    server = Server.from_data(bare_name(name), desired.entry_of(name))
    if not (why := server_staleness(server, servers.get(server.name))):
        return None
    remedy = f"Run `reconcile lock{' --run-servers' if server.command else ''}` and commit the result."
    return Fault("stale_lock", f"{LOCK_FILE} is stale for '{name}': {why}", remedy, desired.place_of(name))


def stale_faults(desired: Desired, lock: Lock, servers: ServerPins) -> Iterator[Fault]:
    remedy = "Run `reconcile lock` and commit the result."
    indexed = {name: resource for name, resource in desired.resources.items() if resource.index_name}
    for name, resource in indexed.items():
        if why := staleness(resource, lock.get(name), desired):
            yield Fault("stale_lock", f"{LOCK_FILE} is stale for '{name}': {why}", remedy, desired.place_of(name))
    for name in sorted(lock.keys() - indexed.keys()):
        yield Fault("stale_lock", f"{LOCK_FILE} is stale: it pins '{name}', which no index supplies", remedy)
    for server in desired.of_kind(MCP_SERVER).values():
        if fault := stale_server_fault(desired, server.name, servers):
            yield fault
