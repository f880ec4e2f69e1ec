"""The two requests that we make of a registry. Importing this imports httpx, which is slow."""

import json
from collections.abc import Iterator
from typing import Any
from urllib.parse import quote, urlencode

from reconciler.model import limits
from reconciler.model.errors import InputError, Place
from reconciler.sources.mcp_registry.fields import Fields, UnusableError, object_of, shown, text_of
from reconciler.sources.mcp_registry.names import SERVER_NAME, is_exact
from reconciler.sources.mcp_registry.published import Published, read_published
from reconciler.sources.source import Access
from reconciler.sources.web import AbsentError, NotServedError, Web

MOST_PAGES = 2_000
MOST_SERVERS = 200_000
_PAGE_SIZE = 100
_REPLY_BYTES = 16 * limits.MIB
_CURSOR_CHARACTERS = 2_000
_TELL_THEM = "Tell whoever runs the registry."


class RegistryApi:
    def __init__(self, access: Access) -> None:
        self._url, self._web = access.location, Web(access)
        base = self._url.rstrip("/").removesuffix("/v0.1/servers").removesuffix("/v0.1")
        self._servers = f"{base}/v0.1/servers"

    def close(self) -> None:
        self._web.close()

    def servers(self) -> Iterator[object]:
        """The items of every page, unread."""
        cursor, seen, total = "", set[str](), 0
        for _ in range(MOST_PAGES):
            items, cursor = self._page(cursor)
            total += len(items)
            if total > MOST_SERVERS:
                raise InputError("limit", f"{self._url} lists more than {MOST_SERVERS:,} servers", _TELL_THEM)
            yield from items
            if not cursor:
                return
            if cursor in seen:
                message = f"the pages of {self._url} go in a loop: it gave the cursor '{shown(cursor)}' twice"
                raise InputError("bad_index", message, _TELL_THEM)
            seen.add(cursor)
        raise InputError("limit", f"{self._url} has more than {MOST_PAGES:,} pages", _TELL_THEM)

    def server(self, name: str, version: str | None) -> Published | None:
        if version is not None and not is_exact(version):
            remedy = "Give one version, as in NAME@1.2.3, or none to pin the latest."
            raise InputError("usage", f"'{shown(version)}' is not an exact version", remedy)
        if not SERVER_NAME.fullmatch(name):
            return None
        address = f"{self._servers}/{quote(name, safe='')}/versions/{quote(version or 'latest', safe='')}"
        try:
            published = read_published(self._get(address))
        except AbsentError:
            return None
        except NotServedError as error:
            raise self._no_registry(error) from error
        except UnusableError as error:
            raise _malformed(str(error), Place(address)) from error
        if published.name != name or version not in (None, published.version):
            raise _malformed(f"it describes {published.name} {published.version}, not what was asked", Place(address))
        return published

    def _page(self, cursor: str) -> tuple[list[Any], str]:
        """Its items, and the cursor of the next."""
        query = {"version": "latest", "limit": _PAGE_SIZE} | ({"cursor": cursor} if cursor else {})
        try:
            page = self._get(f"{self._servers}?{urlencode(query, quote_via=quote)}")
            following = text_of(object_of(page, "metadata"), "nextCursor")
        except NotServedError as error:
            raise self._no_registry(error) from error
        except UnusableError as error:
            raise _malformed(str(error), Place(self._servers)) from error
        if not isinstance(page.get("servers"), list):
            raise _malformed("it has no list of `servers`", Place(self._servers))
        if len(following) > _CURSOR_CHARACTERS or not following.isprintable():
            raise _malformed("its `nextCursor` cannot be put in a URL", Place(self._servers))
        return page["servers"], following

    def _get(self, address: str) -> Fields:
        body, place = self._web.get(address, _REPLY_BYTES).body, address.partition("?")[0]
        try:
            document = json.loads(body)
        except json.JSONDecodeError as error:
            raise _malformed(f"it is not JSON: {error.msg}", Place(place, error.lineno, error.colno)) from error
        except (ValueError, RecursionError) as error:
            raise _malformed("it cannot be read as JSON", Place(place)) from error
        if not isinstance(document, dict):
            raise _malformed("it is not a JSON object", Place(place))
        return document

    def _no_registry(self, error: NotServedError) -> InputError:
        remedy = "Check the URL, and that it can be read without logging in."
        return InputError("no_repository", f"cannot read an MCP registry at {self._url}: {error}", remedy)


def _malformed(message: str, place: Place) -> InputError:
    return InputError("bad_index", message, "Check the index's `url`, or tell whoever runs the registry.", place)
