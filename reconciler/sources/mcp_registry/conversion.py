"""A server.json as an entry of `mcp_servers`. Pure."""

import re
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from reconciler.model.errors import InputError, RefusedError
from reconciler.sources.catalogue import DEPRECATED
from reconciler.sources.mcp_registry.fields import Fields, UnusableError, field, object_of, objects_of, shown, text_of
from reconciler.sources.mcp_registry.images import image_entry
from reconciler.sources.mcp_registry.inputs import HEADER_NAME, Inputs
from reconciler.sources.mcp_registry.names import plain_name
from reconciler.sources.mcp_registry.packages import ECOSYSTEMS, command_entry
from reconciler.sources.mcp_registry.published import DELETED, Published
from reconciler.sources.source import Proposed

_URL = re.compile(r"https?://[^\s/?#@\\]+([/?#]\S*)?")


class _Way(NamedTuple):
    """A package or a remote."""

    label: str
    fields: Fields
    convert: Callable[[Fields, Inputs], dict[str, Any]]


def propose(server: Published) -> Proposed:
    """From its first usable package, else its first usable remote."""
    what, name = f"{server.name} {server.version}", plain_name(server.name)
    if server.status == DELETED:
        raise RefusedError("deleted", f"{what} was deleted from its registry", "Use another version or another server.")
    chosen: Proposed | None = None
    passed_over = []
    for way in _ways(server.document):
        inputs = Inputs(name)
        try:
            entry = {key: value for key, value in way.convert(way.fields, inputs).items() if value}
        except UnusableError as error:
            passed_over.append(f"{way.label} is passed over: {error}")
            continue
        if chosen:
            passed_over.append(f"{way.label} is passed over, though it could be used too")
        else:
            chosen = Proposed(name=name, entry=entry, version=server.version, notes=tuple(inputs.notes))
    if chosen is None:
        remedy = "\n".join([*passed_over, "Write its entry under `mcp_servers` yourself, or use another server."])
        raise InputError("unusable_server", f"{what} has no package or remote that can be used", remedy)
    warnings = [f"{what} is deprecated in its registry"] if server.status == DEPRECATED else []
    return chosen._replace(notes=(*warnings, *chosen.notes, *passed_over))


def _ways(document: Fields) -> Iterator[_Way]:
    for package in _items(document, "packages"):
        yield _Way(f"the package '{shown(str(package.get('identifier', '')))}'", package, _package_entry)
    # The protocol has replaced SSE.
    for remote in sorted(_items(document, "remotes"), key=lambda remote: remote.get("type") == "sse"):
        yield _Way(f"the remote '{shown(str(remote.get('url', '')))}'", remote, _remote_entry)


def _items(document: Fields, key: str) -> list[Fields]:
    """What is no object becomes an empty one, to be passed over by itself."""
    items = field(document, key) or []
    return [item if isinstance(item, dict) else {} for item in (items if isinstance(items, list) else [None])]


def _package_entry(package: Fields, inputs: Inputs) -> dict[str, Any]:
    kind, transport = text_of(package, "registryType"), text_of(object_of(package, "transport"), "type")
    if kind != "oci" and kind not in ECOSYSTEMS:
        raise UnusableError(f"its type '{shown(kind)}' is not supported")
    if transport not in ("", "stdio"):
        raise UnusableError(f"it is reached by {shown(transport)}, and a server that is started must use stdio")
    return image_entry(package, inputs) if kind == "oci" else command_entry(package, ECOSYSTEMS[kind], inputs)


def _remote_entry(remote: Fields, inputs: Inputs) -> dict[str, Any]:
    kind = text_of(remote, "type") or text_of(remote, "transportType")
    if kind not in ("streamable-http", "streamable", "sse"):
        raise UnusableError(f"its type '{shown(kind)}' is not supported")
    url = inputs.url(text_of(remote, "url"), object_of(remote, "variables"))
    if not _URL.fullmatch(url):
        raise UnusableError("it is not an http or https address without credentials")
    if url.startswith("http:"):
        inputs.notes.append("its address is plain http, so all that is sent can be read on the way")
    headers = inputs.pairs(objects_of(remote, "headers"), HEADER_NAME)
    return {"url": url, "type": "sse" if kind == "sse" else None, "headers": headers}
