"""A web site's `.well-known` index as a source. A pin's revision is the SHA-256 of its artifact."""

import contextlib
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from shlex import quote

from reconciler.model.errors import InputError, ReconcilerError, RefusedError
from reconciler.model.frontmatter import frontmatter_of
from reconciler.model.lock import Origin, Pin
from reconciler.model.tree import Tree, short
from reconciler.sources.catalogue import Entry
from reconciler.sources.source import Access, Offers
from reconciler.sources.well_known.artifacts import Artifact, unpack
from reconciler.sources.well_known.index import Listed
from reconciler.sources.well_known.offers import offer_at, offer_by_download
from reconciler.sources.well_known.site import WebIndex

_AT_ONCE = 6


class WellKnownSource:
    history = None

    def __init__(self, access: Access) -> None:
        self._url, self._site = access.location, WebIndex(access)

    def latest(self, ref: str | None) -> str:
        if ref is not None:
            raise InputError("no_ref", f"{self._url} is a well-known index, which has no refs", "Delete `ref`.")
        return self._site.index().revision

    def offers(self, ref: str | None, revision: str, path: str) -> Offers:
        """`revision` is the index's, or a pin's. The latter offers only the skill that it belongs to."""
        is_latest = revision == self.latest(ref)
        offers = {}
        for skill in self._under(path):
            if is_latest and skill.kind == "files":
                offers[skill.name] = [offer_by_download(self._url, skill, self._site.revision_of)]
            elif is_latest:
                offers[skill.name] = [offer_at(self._url, skill, skill.sha256)]
            elif revision == skill.sha256 or self._site.cache.artifact(skill.name, revision):
                offers[skill.name] = [offer_at(self._url, skill, revision)]
        return offers

    def passed_over(self, ref: str | None, revision: str, path: str) -> Iterable[str]:
        return self._site.index().passed_over

    def tree(self, name: str, origin: Origin, ref: str | None, exclude: Sequence[str]) -> Tree:
        return self._unpack(name, self._artifact(name, origin.commit), exclude)

    def fetch(self, pins: Sequence[Pin]) -> None:
        def fetch_one(pin: Pin) -> None:
            with contextlib.suppress(ReconcilerError):
                self._artifact(pin.path, pin.commit)

        with ThreadPoolExecutor(_AT_ONCE) as pool:
            list(pool.map(fetch_one, pins))

    def cached_tree(self, name: str, pin: Pin) -> Tree | None:
        artifact = self._site.cache.artifact(name, pin.commit)
        if artifact is None:
            return None
        try:
            return self._unpack(name, artifact, pin.exclude)
        except InputError:
            return None

    def catalogue(self, ref: str | None, revision: str, path: str) -> Iterable[Entry]:
        return [Entry(skill.name, skill.description) for skill in self._under(path)]

    def close(self) -> None:
        self._site.close()

    def _under(self, path: str) -> Iterable[Listed]:
        skills = self._site.index().skills
        if path in ("", "."):
            return skills.values()
        if path not in skills:
            message = f"{self._url} is a well-known index, which has no directory '{path}'"
            raise InputError("not_found", message, "Delete `path`.")
        return [skills[path]]

    def _artifact(self, name: str, revision: str) -> Artifact:
        if cached := self._site.cache.artifact(name, revision):
            return cached
        skill = self._site.index().skills.get(name)
        if skill is None:
            remedy = f"Restore its copy in the state's vault/, or drop it with `reconcile remove {quote(name)}`."
            raise RefusedError("bad_revision", f"{self._url} no longer serves '{name}'", remedy)
        if skill.kind == "files" or skill.sha256 == revision:
            artifact = self._site.download(skill)
            if artifact.sha256 == revision:
                return artifact
        message = f"{self._url} no longer serves '{name}' as it was pinned, at {short(revision)}"
        remedy = f"Restore its copy in the state's vault/, or take today's with `reconcile update {quote(name)}`."
        raise RefusedError("bad_revision", message, remedy)

    def _unpack(self, name: str, artifact: Artifact, exclude: Sequence[str]) -> Tree:
        tree = unpack(name, artifact, exclude)
        called = frontmatter_of(tree).name
        if called not in (None, name):
            message = f"skill '{name}' is refused: {self._url} lists it so, but its SKILL.md says '{called[:128]}'"
            raise InputError("unusable_skill", message, "Ask its publisher to make the two names agree.")
        return tree
