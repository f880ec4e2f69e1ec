"""What one site served before."""

import contextlib
from base64 import b64decode, b64encode
from pathlib import Path
from typing import get_args

from reconciler.sources.well_known.artifacts import Artifact
from reconciler.sources.well_known.index import ArtifactKind, SiteIndex, parse_index
from reconciler.storage.cache import cache_root, key_of, recall, remember
from reconciler.storage.files import write_atomically


class SiteCache:
    """Every key holds the site's URL, so that nothing from one site passes for another's."""

    def __init__(self, url: str) -> None:
        self._url = url

    def index(self) -> SiteIndex | None:
        return recall(self._file("index"), lambda data: parse_index(data["url"], b64decode(data["body"])))

    def keep_index(self, url: str, body: bytes) -> None:
        remember(self._file("index"), {"url": url, "body": b64encode(body).decode()})

    def artifact(self, name: str, sha256: str) -> Artifact | None:
        for kind in get_args(ArtifactKind):
            with contextlib.suppress(OSError):
                artifact = Artifact(kind, self._file(kind, name, sha256).read_bytes())
                if artifact.sha256 == sha256:
                    return artifact
        return None

    def last_revision(self, name: str) -> str | None:
        return recall(self._file("last", name), str)

    def keep_artifact(self, name: str, artifact: Artifact) -> None:
        sha256 = artifact.sha256
        with contextlib.suppress(OSError):
            write_atomically(self._file(artifact.kind, name, sha256), artifact.data, durable=False)
        if artifact.kind == "files":
            remember(self._file("last", name), sha256)

    def _file(self, *key: str) -> Path:
        return cache_root() / "well-known" / key_of(self._url, *key)
