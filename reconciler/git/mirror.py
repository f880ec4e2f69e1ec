"""Bare copies of upstream repositories in the cache, each with only the refs that were asked for.

Where the server allows it, a copy has every commit and tree of those refs, and only the blobs that were read.
"""

import contextlib
import os
import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from reconciler.git import run_git, upkeep
from reconciler.git.ancestry import Ancestry
from reconciler.git.objects import Objects
from reconciler.git.process import DEFAULT_TIMEOUT, GitError, run_without_gitpython
from reconciler.model.errors import DegradedError, InputError, ReconcilerError, RefusedError
from reconciler.model.tree import short
from reconciler.storage.cache import key_of
from reconciler.storage.folders import delete
from reconciler.storage.locks import locked

if TYPE_CHECKING:
    from reconciler.git.repository import SafeGit

T = TypeVar("T")

_MAYBE_COMMIT = re.compile(r"[0-9a-fA-F]{7,64}")
_NO_REPOSITORY = re.compile(r"does not appear to be a git repository|repository .*not found", re.I)
_OURS_IS_IN_THE_WAY = re.compile(r"exists; cannot create|reference broken|unresolved delta")
_OTHER_FORMAT = re.compile(r"mismatched algorithms: client \w+; server (?P<format>sha1|sha256)")
_MOST_STARTS = 3  # for damage, for the object format, and for a server that cannot filter
_NO_REF = re.compile(r"couldn't find remote ref|invalid refspec")
_NAMESPACES = ("heads", "tags")
_FETCH_SETTINGS = ["fetch.unpackLimit=1", "gc.auto=0", "maintenance.auto=false"]
_PARTIAL_MARK = "partial"  # a file in a mirror that was started without blobs
# All of the history. A dumb HTTP server refuses it, where a partial fetch makes an older Git recurse.
_PROBE = "--depth=2147483647"
_IS_DUMB = re.compile(r"dumb http|does not support shallow")
_REFUSES_BLOBS = re.compile(r"not our ref|unadvertised object")
_IS_PARTIAL = re.compile(r"remote: .*(lazy fetching disabled|from promisor remote)")
_FETCH_FLAGS = ("--quiet", "--no-tags", "--no-recurse-submodules", "--no-write-fetch-head", "--update-shallow")


class Mirror:
    """One upstream. Each ref is fetched at most once in the life of this object. Not for several threads."""

    def __init__(self, url: str, location: str, *, offline: bool, existed: bool) -> None:
        """Messages call it `url`, and Git is given `location`. A repository that `existed` and is gone is down."""
        self.url, self._location, self._offline, self._existed = url, location, offline, existed
        self.path = upkeep.mirror_path(location)
        self.objects = Objects(self.path, "--git-dir=.", supply=self._supply)
        self._ancestry = Ancestry(self.objects)
        self._fetched: dict[str | None, str | ReconcilerError] = {}
        self._reachable: set[tuple[str, str | None]] = set()
        self._unsupplied: ReconcilerError | None = None
        self._may_filter, self._object_format = True, "sha1"
        self._is_sound = False  # as far as is known. It is asked before upstream is blamed for a commit
        self._tags: list[str] | None = None

    @property
    def git(self) -> "SafeGit":
        return self.objects.repository.git

    @staticmethod
    def local_ref(ref: str | None) -> str:
        """Where the mirror keeps what `ref` pointed at when it was last fetched."""
        return f"refs/declared/{key_of(ref or 'HEAD')[:32]}"

    def advertised(self, ref: str | None) -> str:
        """What upstream lists for `ref` now, or nothing when it does not say. Nothing is fetched."""
        upkeep.mark_used(self.path)
        if self._offline:
            return ""
        kinds = ("--heads", "--tags") if ref not in (None, "HEAD") else ()
        patterns = (ref or "HEAD", f"{ref or 'HEAD'}^{{}}")
        try:
            return os.fsdecode(run_without_gitpython(Path("/"), "ls-remote", *kinds, "--", self._location, *patterns))
        except GitError as error:
            if error.code == "timeout":
                raise self._explain(error, ref, known=True) from error  # a fetch would only wait as long again
            return ""

    def tags(self) -> list[str]:
        """Upstream's, asked once. Nothing is fetched."""
        if self._offline:
            raise self._not_cached()
        if self._tags is None:
            try:
                listed = run_git(Path("/"), "ls-remote", "--tags", "--refs", "--", self._location)
            except GitError as error:
                raise self._explain(error, None, known=True) from error
            self._tags = [line.partition("refs/tags/")[2] for line in os.fsdecode(listed).splitlines()]
        return self._tags

    def has(self, commit: str) -> bool:
        return self.path.exists() and self.objects.resolve(f"{commit}^{{commit}}") is not None

    def tip(self, ref: str | None) -> str:
        """The commit that `ref` names upstream now; offline, the one that it named last."""
        if ref not in self._fetched:
            upkeep.mark_used(self.path)
            try:
                self._fetched[ref] = self._fetch(ref)
            except ReconcilerError as error:
                self._fetched[ref] = error
        tip = self._fetched[ref]
        if isinstance(tip, ReconcilerError):
            raise tip
        return tip

    def _require(self, commit: str, ref: str | None) -> None:
        """Make sure that `commit` is here and reachable from `ref`, which a commit from a fork is not."""
        if (commit, ref) in self._reachable:
            return
        upkeep.mark_used(self.path)
        if not self.is_ancestor(commit, self._last_tip(ref)) and not self.is_ancestor(commit, self.tip(ref)):
            if self._offline:
                raise self._not_cached()
            self._is_sound = self._is_sound or not upkeep.is_damaged(self.path)
            if not self._is_sound:
                raise GitError("damaged", f"Git objects in {self.path} are missing or corrupt", "Fetch them again.")
            message = f"commit {short(commit)} is not reachable from {ref or 'HEAD'} of {self.url}"
            remedy = "The ref was moved or the commit is a fork's. Pin it again with `reconcile update`."
            raise RefusedError("bad_revision", message, remedy)
        self._reachable.add((commit, ref))

    def is_ancestor(self, commit: str, tip: str | None) -> bool:
        if tip is None:
            return False
        return tip == commit or self._ancestry.reaches(tip, commit)

    def read(self, commit: str, ref: str | None, read: Callable[[], T]) -> T:
        """Call `read` once `commit` is known to be on `ref`, and again on a new mirror if this one is damaged."""
        try:
            self._require(commit, ref)
            return read()
        except GitError as error:
            if error.code != "damaged" or self._offline:
                raise
        with self._locked():
            self._discard()
        self._fetched.clear()
        self._reachable.clear()
        self._require(commit, ref)
        return read()

    def _last_tip(self, ref: str | None) -> str | None:
        return self.objects.resolve(f"{self.local_ref(ref)}^{{commit}}") if self.path.exists() else None

    def _fetch(self, ref: str | None) -> str:
        if self._offline:
            if tip := self._last_tip(ref):
                return tip
            raise self._not_cached()
        with self._locked():
            known = self.path.exists()
            upkeep.sweep(self.path)
            try:
                self._download_or_rebuild(ref, known)
            except GitError as error:
                if not known:
                    self._discard()
                raise self._explain(error, ref, known) from error
            finally:
                upkeep.sweep(self.path)
        if tip := self._last_tip(ref):
            return tip
        raise self._no_such_ref(ref)

    def _download_or_rebuild(self, ref: str | None, known: bool) -> None:
        for _ in range(_MOST_STARTS):
            try:
                self._download(ref)
            except GitError as error:
                if not self._must_start_again(error, known):
                    raise
            else:
                # A partial fetch takes it for granted that a commit which is here can be read.
                if not known or self._last_tip(ref) or not upkeep.is_damaged(self.path):
                    return
            self._discard()
            known = False
        self._download(ref)

    def _must_start_again(self, error: GitError, known: bool) -> bool:
        """Notes what the error tells of upstream."""
        if other := _OTHER_FORMAT.search(error.stderr):
            self._object_format = other["format"]
            return True
        if _IS_DUMB.search(error.stderr):
            self._may_filter = False
            return True
        if not known or error.code == "timeout" or _NO_REF.search(error.stderr):
            return False
        # While upstream is down nothing could replace our copy, so it is not worth examining.
        run_git(self.path.parent, "ls-remote", "--", self._location, "HEAD")
        return bool(_OURS_IS_IN_THE_WAY.search(error.stderr)) or upkeep.is_damaged(self.path)

    def _download(self, ref: str | None) -> None:
        self.objects.close()
        self._ancestry.forget()
        target = self.local_ref(ref)
        if ref is None or ref == "HEAD" or ref.startswith("refs/"):
            self._run_fetch([f"+{ref or 'HEAD'}:{target}"])
            return
        # Left to itself, Git lets a tag stand in for the branch of its name, and a server hands out a
        # fork's commit by its id. So fetch the branches and tags that could be meant, and look here.
        start = "" if _MAYBE_COMMIT.fullmatch(ref) else ref
        patterns = [f"+refs/{kind}/{start}*:refs/all/{kind}/{start}*" for kind in _NAMESPACES]
        self._run_fetch(patterns, "--prune")
        found = self._meanings_of(ref)
        if len({self.objects.resolve(f"{oid}^{{commit}}") for oid in found}) > 1:
            message = f"'{ref}' has more than one meaning in {self.url}"
            raise InputError("no_ref", message, f"Write refs/heads/{ref} or refs/tags/{ref}, or delete the impostor.")
        self.objects.close()
        if found:
            self.git.update_ref(target, found[-1])
        else:
            self.git.update_ref("-d", target)

    def _run_fetch(self, wanted: Sequence[str], *flags: str, settings: Sequence[str] = ()) -> None:
        """Upstream is a remote only for this command, so that no reader fetches a blob by itself."""
        is_first = not self.path.exists()
        if is_first:
            options = ("--quiet", "--bare", "--template=", f"--object-format={self._object_format}")
            run_git(self.path.parent, "init", *options, self.path.name)
        is_partial = self._may_filter if is_first else (self.path / _PARTIAL_MARK).exists()
        if is_partial:
            settings = (*settings, *upkeep.PROMISOR)
            flags = (*flags, "--filter=blob:none", *([_PROBE] if is_first else []))
        remote = f"remote.{upkeep.REMOTE}.url={self._location}"
        command = [word for setting in (*_FETCH_SETTINGS, remote, *settings) for word in ("-c", setting)]
        command += ["fetch", *_FETCH_FLAGS, *flags, "--stdin", upkeep.REMOTE]
        self.git.run(command, os.fsencode("".join(f"{each}\n" for each in wanted)), {"GIT_NO_LAZY_FETCH": "1"})
        if is_first and is_partial:
            (self.path / _PARTIAL_MARK).touch()

    def _supply(self, blobs: Sequence[str]) -> None:
        """A failure is not waited for twice. What stays absent is damage, for which `read` starts the mirror again."""
        if not (self.path / _PARTIAL_MARK).exists():
            return
        if self._offline:
            raise self._not_cached()
        if self._unsupplied:
            raise self._unsupplied
        with self._locked():
            try:
                self._run_fetch(blobs, settings=["fetch.negotiationAlgorithm=noop"])
            except GitError as error:
                if _REFUSES_BLOBS.search(error.stderr) or (error.stderr and upkeep.is_damaged(self.path)):
                    self._may_filter = False
                    return
                self._unsupplied = self._explain(error, None, known=True)
                raise self._unsupplied from error
            finally:
                upkeep.sweep(self.path)

    def _meanings_of(self, ref: str) -> list[str]:
        named = [self.objects.resolve(f"refs/all/{kind}/{ref}") for kind in _NAMESPACES]
        commit = self.objects.resolve(f"{ref}^{{commit}}") if _MAYBE_COMMIT.fullmatch(ref) else None
        if commit and self.git.for_each_ref("refs/all", count=1, contains=commit):
            named.insert(0, commit)
        return [oid for oid in named if oid]

    def _locked(self) -> contextlib.AbstractContextManager[None]:
        return locked(upkeep.lock_file(self.path), f"the mirror of {self.url}", DEFAULT_TIMEOUT)

    def _discard(self) -> None:
        self.objects.forget()
        self._ancestry.forget()
        delete(self.path)

    def _explain(self, error: GitError, ref: str | None, known: bool) -> ReconcilerError:
        matched_no_ref = (error.status, error.stderr) == (1, "")  # as a first fetch ends, with its depth
        if matched_no_ref or _NO_REF.search(error.stderr):
            return self._no_such_ref(ref)
        if not known and _NO_REPOSITORY.search(error.stderr):
            remedy = "Check the URL, and that Git can read it without a prompt."
            error_type = DegradedError if self._existed else InputError
            return error_type("no_repository", f"there is no repository at {self.url}", remedy)
        if _IS_PARTIAL.search(error.stderr):
            remedy = "Use the URL that it was cloned from, or fill it: git fetch --refetch --no-filter"
            return DegradedError("unreachable", f"{self.url} is a partial clone that lacks some files", remedy)
        remedy = error.faults[0].remedy or "Check the network and Git's credentials, then try again."
        return DegradedError("unreachable", f"cannot fetch {self.url}: {error}", remedy)

    def _no_such_ref(self, ref: str | None) -> InputError:
        message = f"{self.url} has no branch, tag or commit '{ref or 'HEAD'}'"
        return InputError("no_ref", message, "Correct `ref`. A commit must be on a branch or a tag.")

    def _not_cached(self) -> DegradedError:
        message = f"what is needed of {self.url} is not in the cache"
        return DegradedError("offline", message, "Run `reconcile --apply` without --offline.")
