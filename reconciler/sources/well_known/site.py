"""One site's index and artifacts: from the web, and offline from the cache."""

import threading
from typing import TYPE_CHECKING

from reconciler.model.errors import DegradedError, ReconcilerError
from reconciler.sources.source import Access
from reconciler.sources.well_known.artifacts import Artifact
from reconciler.sources.well_known.cache import SiteCache
from reconciler.sources.well_known.index import Listed, SiteIndex, parse_index

if TYPE_CHECKING:
    from reconciler.sources.web import Web


class WebIndex:
    """The index is read once in the life of this object, and what failed is not asked for again."""

    def __init__(self, access: Access) -> None:
        self._access = access
        self.cache = SiteCache(access.location)
        self._guard = threading.RLock()
        self._web: Web | None = None
        self._index: SiteIndex | ReconcilerError | None = None
        self._failures: dict[str, ReconcilerError] = {}
        self._revisions: dict[str, str] = {}

    def index(self) -> SiteIndex:
        with self._guard:
            if self._index is None:
                try:
                    self._index = self._read_index()
                except ReconcilerError as error:
                    self._index = error
        if isinstance(self._index, ReconcilerError):
            raise self._index
        return self._index

    def download(self, skill: Listed) -> Artifact:
        if self._access.offline:
            raise self._not_cached()
        from reconciler.sources.well_known.downloads import download_artifact

        if skill.name in self._failures:
            raise self._failures[skill.name]
        try:
            artifact = download_artifact(self._open_web(), self.index().url, skill)
        except ReconcilerError as error:
            self._failures[skill.name] = error
            raise
        self.cache.keep_artifact(skill.name, artifact)
        return artifact

    def revision_of(self, skill: Listed) -> str:
        """Of the files that an entry without a digest names now; offline, of those that it named last."""
        if self._access.offline and (last := self.cache.last_revision(skill.name)):
            return last
        if skill.name not in self._revisions:
            self._revisions[skill.name] = self.download(skill).sha256
        return self._revisions[skill.name]

    def close(self) -> None:
        """The next request connects again."""
        if self._web:
            self._web.close()
            self._web = None

    def _read_index(self) -> SiteIndex:
        if self._access.offline:
            if cached := self.cache.index():
                return cached
            raise self._not_cached()
        from reconciler.sources.well_known.discovery import find_index

        reply = find_index(self._open_web(), self._access.location, existed=self._access.existed)
        index = parse_index(reply.url, reply.body)
        self.cache.keep_index(reply.url, reply.body)
        return index

    def _open_web(self) -> "Web":
        from reconciler.sources.web import Web

        with self._guard:
            if self._web is None:
                self._web = Web(self._access)
            return self._web

    def _not_cached(self) -> DegradedError:
        message = f"what is needed of {self._access.location} is not in the cache"
        return DegradedError("offline", message, "Run it again without --offline.")
