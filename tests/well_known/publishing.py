"""A site that publishes skills."""

import hashlib
import io
import json
import os
import shutil
import stat
import tarfile
import zipfile
from urllib.parse import quote

from tests.support.web import Page, WebServer
from tests.support.world import skill_md

SCHEMA = "https://schemas.agentskills.io/discovery/0.2.0/schema.json"
NEW = "/.well-known/agent-skills"
OLD = "/.well-known/skills"


class Publisher(WebServer):
    def __init__(self, tls=None):
        super().__init__(tls)
        self.entries = {}

    def publish(self, name, body="Say hello.\n", *, data=None, at=NEW, **fields):
        """In the 0.2.0 form. Returns the artifact's SHA-256."""
        data = data or skill_md(name, body).encode()
        sha256 = hashlib.sha256(data).hexdigest()
        self.pages[f"{at}/{name}.bin"] = Page(data)
        entry = {"type": "skill-md", "url": f"{name}.bin", "digest": f"sha256:{sha256}", **fields}
        self._list(name, entry, at, {"$schema": SCHEMA, "unknown": 1})
        return sha256

    def publish_files(self, name, body="Say hello.\n", files=None):
        """In the 0.1.0 form."""
        files = {"SKILL.md": skill_md(name, body), **(files or {})}
        for path, text in files.items():
            self.pages[quote(f"{OLD}/{name}/{path}")] = Page(text.encode())
        self._list(name, {"files": list(files)}, OLD, {})

    def _list(self, name, entry, at, top):
        entries = self.entries.setdefault(at, {})
        entries[name] = {"name": name, "description": f"Use for {name}.", "unknown": [], **entry}
        self.pages[f"{at}/index.json"] = Page(json.dumps({**top, "skills": list(entries.values())}).encode())


def allowlist(world, url):
    world.declare("indexes", "docs", url=url, type="well-known")
    world.declare("tiers", "site", sources=[url.partition("://")[2]], approval="auto", sandbox=False)


def forget_cache():
    shutil.rmtree(os.environ["XDG_CACHE_HOME"])


def forget_copies(world):
    """Leave the site as the only place that has the pinned bytes."""
    forget_cache()
    shutil.rmtree(world.state / "vault", ignore_errors=True)


def tar_gz(files, links=None):
    """A path that ends in * is executable."""
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:gz", compresslevel=1) as archive:
        for path, content in files.items():
            data = content.encode() if isinstance(content, str) else content
            member = tarfile.TarInfo(path.rstrip("*"))
            member.size, member.mode = len(data), 0o755 if path.endswith("*") else 0o644
            archive.addfile(member, io.BytesIO(data))
        for path, target in (links or {}).items():
            member = tarfile.TarInfo(path)
            member.type, member.linkname = tarfile.SYMTYPE, target
            archive.addfile(member)
    return packed.getvalue()


def zipped(files, links=None, method=zipfile.ZIP_DEFLATED):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for path, content in {**files, **(links or {})}.items():
            member = zipfile.ZipInfo(path.rstrip("*"))
            file_type = stat.S_IFREG if path in files else stat.S_IFLNK
            member.external_attr = (file_type | (0o755 if path.endswith("*") else 0o644)) << 16
            archive.writestr(member, content, method, 1)
    return packed.getvalue()
