"""Downloading what an entry names."""

import threading
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import quote

from reconciler.model import limits
from reconciler.model.errors import InputError, RefusedError
from reconciler.model.tree import short
from reconciler.sources.web import Web
from reconciler.sources.well_known.artifacts import Artifact, bundle
from reconciler.sources.well_known.index import Listed

_FILES_AT_ONCE = 4


def download_artifact(web: Web, index_url: str, skill: Listed) -> Artifact:
    if skill.kind == "files":
        return bundle(_download_files(web, index_url, skill))
    reply = web.get(skill.url, limits.BYTES_PER_SKILL, named_by=index_url, sha256=skill.sha256)
    artifact = Artifact(skill.kind, reply.body)
    if artifact.sha256 != skill.sha256:
        digests = f"its index has the digest {short(skill.sha256)}, and its download has {short(artifact.sha256)}"
        raise RefusedError("blocked", f"skill '{skill.name}' is refused: {digests}", "Tell its publisher.")
    return artifact


def _download_files(web: Web, index_url: str, skill: Listed) -> dict[str, bytes]:
    room, guard = limits.BYTES_PER_SKILL, threading.Lock()

    def download(path: str) -> bytes:
        nonlocal room
        body = web.get(quote(f"./{skill.name}/{path}"), limits.BYTES_PER_SKILL, named_by=index_url).body
        with guard:
            room -= len(body)
        if room < 0:
            message = f"skill '{skill.name}' is refused: it is larger than {limits.BYTES_PER_SKILL // limits.MIB} MiB"
            raise InputError("limit", message, "Ask its publisher to leave the bulk out.")
        return body

    with ThreadPoolExecutor(_FILES_AT_ONCE) as pool:
        return dict(zip(skill.files, pool.map(download, skill.files), strict=True))
