"""A registry's list of servers as the entries of a catalogue."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from reconciler.model.errors import InputError, Place
from reconciler.sources.catalogue import DEPRECATED, Entry
from reconciler.sources.mcp_registry.fields import UnusableError, text_of
from reconciler.sources.mcp_registry.names import publisher, subject
from reconciler.sources.mcp_registry.published import DELETED, Published, label_of, read_published

_TEXT_CHARACTERS = 500  # the schema allows 100


class ServerList(NamedTuple):
    entries: Sequence[Entry]
    passed_over: Sequence[str]  # each with the reason


def list_servers(items: Iterable[object], url: str) -> ServerList:
    """A registry may ignore our filter and list every version. The one that it calls latest wins, else the first."""
    by_name: dict[str, Entry] = {}
    passed_over = []
    for number, item in enumerate(items, 1):
        try:
            server = read_published(item)
            entry = _entry(server)
        except UnusableError as error:
            passed_over.append(f"{label_of(item, f'server {number}')} ({error})")
            continue
        if server.is_latest:
            by_name[server.name] = entry
        elif server.is_latest is None:
            by_name.setdefault(server.name, entry)
    if passed_over and not by_name:
        message = f"none of its servers can be read, starting with {passed_over[0]}"
        raise InputError("bad_index", message, "Check the index's `url`, or upgrade hermes-reconciler.", Place(url))
    return ServerList([entry for _, entry in sorted(by_name.items()) if entry.status != DELETED], passed_over)


def _entry(server: Published) -> Entry:
    title = _one_line(text_of(server.document, "title"))
    return Entry(
        name=server.name,
        description=_one_line(text_of(server.document, "description")),
        tags=tuple(filter(None, (title, publisher(server.name)))),
        version=server.version,
        status=server.status if server.status in (DEPRECATED, DELETED) else "",
        short_name=subject(server.name),
    )


def _one_line(text: str) -> str:
    """JSON can spell half of a surrogate pair, which UTF-8 cannot."""
    return " ".join(text.split())[:_TEXT_CHARACTERS].encode(errors="replace").decode()
