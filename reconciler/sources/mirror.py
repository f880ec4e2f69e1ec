"""Bare copies of upstream repositories in the cache, each holding only the refs that were asked for."""

import contextlib
import os
import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Self, TypeVar

from reconciler.model.errors import DegradedError, InputError, ReconcilerError, RefusedError
from reconciler.model.lock import Origin
from reconciler.model.tree import Tree, short
from reconciler.model.urls import is_path
from reconciler.sources.git import DEFAULT_TIMEOUT, GitError, run_git
from reconciler.sources.objects import Objects
from reconciler.storage.cache import cache_root, key_of
from reconciler.storage.folders import delete
from reconciler.storage.locks import locked

T = TypeVar("T")

_BARE = "--git-dir=."
_MAYBE_COMMIT = re.compile(r"[0-9a-fA-F]{7,40}")
_NO_REPOSITORY = re.compile(r"does not appear to be a git repository|repository .*not found", re.I)
_NAMESPACES = ("heads", "tags")
_FETCH = ("-c", "fetch.unpackLimit=1", "-c", "gc.auto=0", "-c", "maintenance.auto=false", "fetch", "--quiet")
_FETCH_FLAGS = ("--no-tags", "--no-recurse-submodules", "--no-write-fetch-head", "--update-shallow")


class Mirror:
    """One upstream. Each ref is fetched at most once in the life of this object. Not for several threads."""

    def __init__(self, url: str, location: str, offline: bool) -> None:
        self.url, self._location, self._offline = url, location, offline
        self.path = cache_root() / "git" / key_of(location)[:32]
        self.objects = Objects(self.path, _BARE)
        self._fetched: dict[str | None, str | ReconcilerError] = {}
        self._reachable: set[tuple[str, str | None]] = set()

    def git(self, *arguments: str) -> bytes:
        return run_git(self.path, _BARE, *arguments)

    @staticmethod
    def local_ref(ref: str | None) -> str:
        """Where the mirror keeps what `ref` pointed at when it was last fetched."""
        return f"refs/declared/{key_of(ref or 'HEAD')[:32]}"

    def tip(self, ref: str | None) -> str:
        """The commit that `ref` names upstream now; offline, the one that it named last."""
        if ref not in self._fetched:
            try:
                self._fetched[ref] = self._fetch(ref)
            except ReconcilerError as error:
                self._fetched[ref] = error
        tip = self._fetched[ref]
        if isinstance(tip, ReconcilerError):
            raise tip
        return tip

    def require(self, commit: str, ref: str | None) -> None:
        """Make sure that `commit` is here and reachable from `ref`, which a commit from a fork is not."""
        if (commit, ref) in self._reachable:
            return
        if not self.is_ancestor(commit, self._last_tip(ref)) and not self.is_ancestor(commit, self.tip(ref)):
            if self._offline:
                raise self._not_cached()
            message = f"commit {short(commit)} is not reachable from {ref or 'HEAD'} of {self.url}"
            remedy = "The ref was moved or the commit is a fork's. Pin it again with `reconcile update`."
            raise RefusedError("bad_revision", message, remedy)
        self._reachable.add((commit, ref))

    def is_ancestor(self, commit: str, tip: str | None) -> bool:
        if tip in (None, commit):
            return tip is not None
        try:
            self.git("merge-base", "--is-ancestor", commit, str(tip))
        except GitError:
            return False
        return True

    def tree(self, name: str, origin: Origin, ref: str | None, exclude: Sequence[str]) -> Tree:
        def read() -> Tree:
            self.require(origin.commit, ref)
            item = self.objects.find(origin.commit, origin.path)
            if item is None or item.kind != "folder":
                message = f"skill '{name}': {self.url} has no folder {origin.path} at {short(origin.commit)}"
                raise InputError("not_found", message, f"Pin it again with `reconcile update {name}`.")
            return self.objects.tree(name, item.oid, exclude)

        return self.healing(read)

    def healing(self, read: Callable[[], T]) -> T:
        """Call `read`, and once more on a new mirror if this one turns out damaged."""
        try:
            return read()
        except GitError as error:
            if error.code != "damaged" or self._offline:
                raise
        with self._locked():
            self._discard()
        self._fetched.clear()
        self._reachable.clear()
        return read()

    def _last_tip(self, ref: str | None) -> str | None:
        if not self.path.exists():
            return None
        try:
            return self.objects.resolve(f"{self.local_ref(ref)}^{{commit}}")
        except GitError:
            return None

    def _fetch(self, ref: str | None) -> str:
        if self._offline:
            if tip := self._last_tip(ref):
                return tip
            raise self._not_cached()
        with self._locked():
            known = self.path.exists()
            try:
                self._download_or_rebuild(ref, known)
            except GitError as error:
                if not known:
                    self._discard()
                raise self._explain(error, ref, known) from error
        if tip := self._last_tip(ref):
            return tip
        raise self._no_such_ref(ref)

    def _download_or_rebuild(self, ref: str | None, known: bool) -> None:
        try:
            self._download(ref)
        except GitError as error:
            if not known or error.code == "timeout" or "couldn't find remote ref" in error.stderr:
                raise
            run_git(self.path.parent, "ls-remote", "--", self._location, "HEAD")
            self._discard()  # the remote answers, so the fault is in our copy
            self._download(ref)

    def _download(self, ref: str | None) -> None:
        self.objects.close()
        if not self.path.exists():
            run_git(self.path.parent, "init", "--quiet", "--bare", "--template=", self.path.name)
        target = self.local_ref(ref)
        if ref is None or ref == "HEAD" or ref.startswith("refs/"):
            self.git(*_FETCH, *_FETCH_FLAGS, "--", self._location, f"+{ref or 'HEAD'}:{target}")
            return
        # Left to itself, Git lets a tag stand in for the branch of its name, and a server hands out a
        # fork's commit by its id. So fetch the branches and tags that could be meant, and look here.
        start = "" if _MAYBE_COMMIT.fullmatch(ref) else ref
        patterns = [f"+refs/{kind}/{start}*:refs/all/{kind}/{start}*" for kind in _NAMESPACES]
        self.git(*_FETCH, *_FETCH_FLAGS, "--prune", "--", self._location, *patterns)
        found = self._meanings_of(ref)
        if len({self.objects.resolve(f"{oid}^{{commit}}") for oid in found}) > 1:
            message = f"'{ref}' has more than one meaning in {self.url}"
            raise InputError("no_ref", message, f"Write refs/heads/{ref} or refs/tags/{ref}, or delete the impostor.")
        self.objects.close()
        self.git("update-ref", *((target, found[-1]) if found else ("-d", target)))

    def _meanings_of(self, ref: str) -> list[str]:
        named = [self.objects.resolve(f"refs/all/{kind}/{ref}") for kind in _NAMESPACES]
        commit = self.objects.resolve(f"{ref}^{{commit}}") if _MAYBE_COMMIT.fullmatch(ref) else None
        if commit and self.git("for-each-ref", "--count=1", "--contains", commit, "refs/all"):
            named.insert(0, commit)
        return [oid for oid in named if oid]

    def _locked(self) -> contextlib.AbstractContextManager[None]:
        return locked(self.path.with_suffix(".lock"), f"the mirror of {self.url}", DEFAULT_TIMEOUT)

    def _discard(self) -> None:
        self.objects.close()
        delete(self.path)

    def _explain(self, error: GitError, ref: str | None, known: bool) -> ReconcilerError:
        if "couldn't find remote ref" in error.stderr:
            return self._no_such_ref(ref)
        if not known and _NO_REPOSITORY.search(error.stderr):
            remedy = "Check the URL, and that Git can read it without a prompt."
            return InputError("no_repository", f"there is no repository at {self.url}", remedy)
        remedy = error.faults[0].remedy or "Check the network and Git's credentials, then try again."
        return DegradedError("unreachable", f"cannot fetch {self.url}: {error}", remedy)

    def _no_such_ref(self, ref: str | None) -> InputError:
        message = f"{self.url} has no branch, tag or commit '{ref or 'HEAD'}'"
        return InputError("no_ref", message, "Correct `ref`. A commit must be on a branch or a tag.")

    def _not_cached(self) -> DegradedError:
        message = f"what is needed of {self.url} is not in the cache"
        return DegradedError("offline", message, "Run `reconcile --apply` without --offline.")


class Mirrors:
    """The mirrors that one run uses. A context manager. Relative paths start at `base`."""

    def __init__(self, base: Path | None = None, *, offline: bool = False) -> None:
        self._base, self._offline = base or Path(), offline
        self._open: dict[str, Mirror] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        for mirror in self._open.values():
            mirror.objects.close()

    def of(self, url: str) -> Mirror:
        if url not in self._open:
            location = os.path.abspath(self._base / os.path.expanduser(url)) if is_path(url) else url
            self._open[url] = Mirror(url, location, self._offline)
        return self._open[url]
