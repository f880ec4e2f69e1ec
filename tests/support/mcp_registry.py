"""An MCP registry on loopback, with the read-only routes of its API, and builders for a server.json."""

import json
from urllib.parse import parse_qsl, unquote, urlsplit

from tests.support.web import Page, WebServer

OFFICIAL = "io.modelcontextprotocol.registry/official"


def package(identifier="@acme/files", version="1.4.2", registry_type="npm", **fields):
    given = {"registryType": registry_type, "identifier": identifier, "version": version}
    return {**{key: value for key, value in given.items() if value}, "transport": {"type": "stdio"}, **fields}


def remote(url="https://mcp.acme.example/mcp", transport="streamable-http", **fields):
    return {"type": transport, "url": url, **fields}


def reply(document, status=200):
    return Page(json.dumps(document).encode(), status, {"Content-Type": "application/json"})


class Registry(WebServer):
    """`items` is what it lists, and may be given malformed ones. `instead` has a `Page` by the number of a page."""

    def __init__(self, tls=None, prefix=""):
        super().__init__(tls)
        self.items, self.instead, self.page_size, self.filters = [], {}, 100, True
        self.root, self.url = f"{prefix}/v0.1/servers", self.url + prefix
        self.otherwise = self._answer

    def declare(self, world, name="registry"):
        world.declare("indexes", name, url=self.url, type="mcp-registry")

    def publish(self, name, description="Does things.", version="1.0.0", status="active", **fields):
        """Add the latest version of a server. It has one npm package unless `packages` or `remotes` is given."""
        for earlier in self._versions(name):
            earlier["_meta"][OFFICIAL]["isLatest"] = False
        ways = {} if {"packages", "remotes"} & fields.keys() else {"packages": [package(version=version)]}
        server = {"name": name, "description": description, "version": version, **ways, **fields}
        self.items.append({"server": server, "_meta": {OFFICIAL: {"status": status, "isLatest": True}}})

    def _answer(self, headers):
        url = urlsplit(next(path for path, sent in reversed(self.requests) if sent is headers))
        if url.path == self.root:
            return self._list(dict(parse_qsl(url.query)))
        match url.path.removeprefix(f"{self.root}/").split("/"):
            case [name, "versions", version]:
                for item in self._versions(unquote(name)):
                    if _has_version(item, unquote(version)):
                        return reply(item)
        return reply({"error": "no such server"}, 404)

    def _list(self, query):
        size = min(int(query.get("limit", 30)), self.page_size)
        number = int(query.get("cursor", "1").rpartition("=")[2])
        if number in self.instead:
            return self.instead[number]
        wanted = query.get("version") if self.filters else None
        items = [item for item in self.items if not wanted or not _is_whole(item) or _has_version(item, wanted)]
        page = items[(number - 1) * size : number * size]
        # A cursor is opaque, so this one only comes back whole if it was escaped.
        following = {"nextCursor": f"a/b +&#page={number + 1}"} if number * size < len(items) else {}
        return reply({"servers": page, "metadata": {"count": len(page), **following}})

    def _versions(self, name):
        return [item for item in self.items if _is_whole(item) and item["server"]["name"] == name]


def _is_whole(item):
    return isinstance(item, dict) and item.keys() == {"server", "_meta"}


def _has_version(item, version):
    return item["_meta"][OFFICIAL]["isLatest"] if version == "latest" else item["server"]["version"] == version
