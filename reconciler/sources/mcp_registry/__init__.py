"""An MCP registry as a source. It lists servers, and no skill installs from it."""

import json
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from reconciler.model.errors import DegradedError
from reconciler.model.lock import Origin, Pin
from reconciler.model.tree import Tree
from reconciler.sources.catalogue import Entry, has_no_skills
from reconciler.sources.source import Access, Offers, Proposed
from reconciler.storage.cache import key_of

if TYPE_CHECKING:
    from reconciler.sources.mcp_registry.api import RegistryApi
    from reconciler.sources.mcp_registry.listing import ServerList


class RegistrySource:
    """The list is read once in the life of this object. Only the catalogue that is built from it is kept."""

    history = None

    def __init__(self, access: Access) -> None:
        self._access = access
        self._api: RegistryApi | None = None
        self._listed: ServerList | None = None

    def server(self, name: str, version: str | None) -> Proposed | None:
        from reconciler.sources.mcp_registry.conversion import propose

        published = self._open_api().server(name, version)
        return None if published is None else propose(published)

    def latest(self, ref: str | None) -> str:
        return key_of(json.dumps(self._list().entries))

    def catalogue(self, ref: str | None, revision: str, path: str) -> Iterable[Entry]:
        return self._list().entries

    def passed_over(self, ref: str | None, revision: str, path: str) -> Iterable[str]:
        return self._list().passed_over

    def offers(self, ref: str | None, revision: str, path: str) -> Offers:
        raise has_no_skills(self._access.location)

    def tree(self, name: str, origin: Origin, ref: str | None, exclude: Sequence[str]) -> Tree:
        raise has_no_skills(self._access.location)

    def fetch(self, pins: Sequence[Pin]) -> None:
        """It has no files."""

    def cached_tree(self, name: str, pin: Pin) -> None:
        return None

    def close(self) -> None:
        if self._api:
            self._api.close()
            self._api = None

    def _list(self) -> "ServerList":
        from reconciler.sources.mcp_registry.listing import list_servers

        if self._listed is None:
            self._listed = list_servers(self._open_api().servers(), self._access.location)
        return self._listed

    def _open_api(self) -> "RegistryApi":
        if self._access.offline:
            message = f"the MCP registry {self._access.location} cannot be asked offline"
            raise DegradedError("offline", message, "Run it again without --offline.")
        from reconciler.sources.mcp_registry.api import RegistryApi

        if self._api is None:
            self._api = RegistryApi(self._access)
        return self._api
