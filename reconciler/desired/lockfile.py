"""Writing `reconcile.lock`, and telling whether it still answers the desired state."""

import json
import re
from collections.abc import Iterator
from typing import Any

from reconciler.model.address import MCP_SERVER, PLUGIN, SKILL
from reconciler.model.bases import BasePin
from reconciler.model.errors import Fault
from reconciler.model.gated import GATED, bare_name, kind_of
from reconciler.model.lock import LOCK_FILE, Lock, LockFile, Pin, Pins
from reconciler.model.overrides import for_groups, own_versions
from reconciler.model.server import Server, ServerPin, ServerPins
from reconciler.model.spec import Desired, Resource
from reconciler.model.text import readable_json, some

_HEADER = "# Written by `reconcile lock`, `add`, `remove` and `update`. Do not edit.\nversion: 1\n"
_PLAIN = re.compile(r"(?!(?i:y|n|yes|no|on|off|true|false|null)$)[A-Za-z/][\w./@:+-]*(?<!:)", re.ASCII)


def render_lock(lock: LockFile) -> bytes:
    """Sorted, without clocks, and one block for each resource, so that two pull requests merge."""
    has_skills = any(kind_of(name) == SKILL for name in lock.common.lock)
    parts = [*([] if has_skills else ["skills: {}\n"]), *_sections(lock.common)]
    groups = {group: "\n".join(_sections(pins)) for group, pins in sorted(lock.groups.items()) if pins.names}
    if groups:
        blocks = (f"\n  {_scalar(group)}:\n{_indented(text)}" for group, text in groups.items())
        parts.append("overrides:\n" + "".join(blocks))
    if lock.bases:
        parts.append("extends:\n" + "".join(map(_base_block, lock.bases)))
    return (_HEADER + "\n".join(parts)).encode()


def _sections(pins: Pins) -> list[str]:
    blocks = {GATED[kind].section: _pin_blocks(pins.lock, kind) for kind in (SKILL, PLUGIN)}
    blocks["mcp_servers"] = "".join(_server_block(name, pins.servers[name]) for name in sorted(pins.servers))
    return [f"{section}:\n{text}" for section, text in blocks.items() if text]


def _indented(text: str) -> str:
    return "\n".join(f"    {line}" if line else line for line in text.split("\n"))


def _base_block(pin: BasePin) -> str:
    fields = {**pin.spec._asdict(), "commit": pin.commit}
    return "\n  - " + "\n    ".join(f"{key}: {_scalar(value)}" for key, value in fields.items() if value) + "\n"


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
    """The same for a server."""
    if not server.is_listed:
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


def answering(desired: Desired, lock: LockFile) -> LockFile:
    """Only the pins that answer a declaration."""
    groups = {
        group: _answering(for_groups(desired, [group]), pins.only(own_versions(desired, group)))
        for group, pins in lock.groups.items()
    }
    return LockFile(_answering(desired, lock.common), groups)


def _answering(desired: Desired, pins: Pins) -> Pins:
    def is_fresh(resource: Resource) -> bool:
        if resource.kind == MCP_SERVER:
            return not stale_server_fault(desired, resource.name, pins.servers)
        return bool(resource.index_name) and not staleness(resource, pins.lock[resource.name], desired)

    return pins.only([name for name in pins.names if name in desired.resources and is_fresh(desired.resources[name])])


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
