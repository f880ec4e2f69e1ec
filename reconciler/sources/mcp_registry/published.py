"""One version of a server as a registry sends it: its server.json, and what the registry says of it."""

from typing import NamedTuple

from reconciler.sources.mcp_registry.fields import Fields, UnusableError, field, object_of, shown, text_of
from reconciler.sources.mcp_registry.names import SERVER_NAME, is_exact

DELETED = "deleted"

_OFFICIAL = "io.modelcontextprotocol.registry/official"


class Published(NamedTuple):
    name: str
    version: str
    status: str
    is_latest: bool | None  # None where the registry does not say
    document: Fields  # the server.json


def read_published(item: object) -> Published:
    """Earlier registries send the server.json bare, with their own fields inside it."""
    if not isinstance(item, dict):
        raise UnusableError("it is not an object")
    document = object_of(item, "server") or item
    official = object_of(object_of(item, "_meta"), _OFFICIAL)
    name = text_of(document, "name")
    version = text_of(document, "version") or text_of(object_of(document, "versionDetail"), "version")
    if not SERVER_NAME.fullmatch(name):
        raise UnusableError("it has no `name` of the form NAMESPACE/NAME")
    if not is_exact(version):
        raise UnusableError(f"its version '{shown(version)}' is not an exact one")
    is_latest = field(official, "isLatest")
    return Published(
        name=name,
        version=version,
        status=text_of(official, "status") or text_of(document, "status"),
        is_latest=is_latest if isinstance(is_latest, bool) else None,
        document=document,
    )


def label_of(item: object, otherwise: str) -> str:
    """What to call an item that could not be read."""
    document = item.get("server", item) if isinstance(item, dict) else None
    name = document.get("name") if isinstance(document, dict) else None
    return shown(name) if name and isinstance(name, str) else otherwise
