"""All that an approval of a server is bound to, as plain data and as the tree that the audit reads."""

import json
from collections.abc import Iterator, Mapping
from typing import Any
from urllib.parse import quote

from reconciler.model.server import Definition, Server, ServerPin, digest_of_data
from reconciler.model.text import readable_json
from reconciler.model.tree import Tree, tree_of_texts
from reconciler.plan.kind import Material


def content_of(material: Material) -> dict[str, Any]:
    server, pin = Server.from_data("", material.entry), material.pin
    content: dict[str, Any] = {"entry": server.launch | server.flags | {"tools": sorted(set(server.tools))}}
    if pin and server.is_listed:
        content |= {"instructions": pin.instructions, "tools": {tool: pin.tools[tool] for tool in server.tools}}
        if not server.proxy:  # Claude Code's filter names what it keeps out
            content["other_tools"] = sorted({*pin.other_tools, *pin.tools} - set(server.tools))
    return content


def server_in(content: Mapping[str, Any], name: str = "") -> Server:
    return Server.from_data(name, content["entry"])


def pin_in(content: Mapping[str, Any]) -> ServerPin:
    launch = server_in(content).launch_digest
    return ServerPin(launch, content.get("instructions", ""), content.get("tools", {}))


def tree_of(content: Mapping[str, Any]) -> Tree:
    """A tool is a page of prose, as a model meets it. `server.json` has the digest of its exact definition."""
    tools = content.get("tools", {})
    summary = {key: content[key] for key in ("entry", "other_tools") if key in content}
    summary["definitions"] = {name: digest_of_data(definition) for name, definition in tools.items()}
    texts = {f"tools/{quote(name, safe='')}.md": _page(definition) for name, definition in tools.items()}
    texts["server.json"] = readable_json(summary) + "\n"
    if content.get("instructions"):
        texts["instructions.md"] = content["instructions"] + "\n"
    return tree_of_texts(texts)


def with_secrets_masked(tree: Tree) -> Tree:
    from reconciler.audit.known.written_secrets import secrets_of, without

    summary = tree.get("server.json")
    secrets = [secret.value for secret in secrets_of(server_in(json.loads(summary.data)))] if summary else []
    if not secrets:
        return tree
    return tree_of_texts({file.path: without(secrets, file.data.decode()) for file in tree.files})


def _page(definition: Definition) -> str:
    others = {key: value for key, value in definition.items() if key not in ("name", "description")}
    return "\n\n".join([str(definition.get("description", "")), *_fields(others, "")]) + "\n"


def _fields(data: Any, path: str) -> Iterator[str]:
    if isinstance(data, dict) and data:
        for key in sorted(data):
            yield from _fields(data[key], f"{path}.{key}" if path else key)
    elif isinstance(data, list) and data:
        for item in data:
            yield from _fields(item, f"{path}[]")
    else:
        yield f"{path}: {data if isinstance(data, str) else readable_json(data)}"
