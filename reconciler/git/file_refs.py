"""Refs of a remote repository that each hold one file, in a commit with no parent.

All work is done in a scratch repository. A ref is replaced whole, so a copy of an earlier fetch would save nothing.
"""

import os
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from reconciler.git import run_git
from reconciler.git.objects import Objects
from reconciler.git.process import GitError
from reconciler.model.errors import DegradedError

_COMMITTER = "hermes-reconciler <reconciler@hermes.invalid>"
_REMOTE = "files"
_PUSH_FLAGS = ("--quiet", "--no-verify", "--no-signed", "--no-follow-tags", "--recurse-submodules=no")
# With a depth, a history that someone else pushed is not fetched.
_FETCH_FLAGS = ("--quiet", "--no-tags", "--no-recurse-submodules", "--no-write-fetch-head", "--depth=1")
_FETCH_SETTINGS = ("fetch.unpackLimit=1", "gc.auto=0", "maintenance.auto=false", f"remote.{_REMOTE}.promisor=true")


class FileRefs:
    """The refs below `namespace`, each known by the rest of its name."""

    def __init__(self, url: str, namespace: str, file: str) -> None:
        self._url, self._namespace, self._file = url, namespace, file

    def push(self, name: str, content: bytes) -> None:
        ref = self._namespace + name
        commit = f"commit {ref}\ncommitter {_COMMITTER} {int(time.time())} +0000\ndata <<.\nUpdate {self._file}\n.\n"
        file = f"M 100644 inline {self._file}\ndata {len(content)}\n"
        with _scratch() as scratch:
            _git(scratch, "fast-import", "--quiet", stdin=(commit + file).encode() + content)
            self._push(scratch, [f"+{ref}:{ref}"])

    def delete(self, names: Sequence[str]) -> None:
        with _scratch() as scratch:
            self._push(scratch, [f":{self._namespace}{name}" for name in names])

    @contextmanager
    def fetched(self, most_bytes: int) -> Iterator[Mapping[str, Callable[[], bytes] | None]]:
        """What reads each ref's file, or None where it has none or a larger one."""
        with _scratch() as scratch, Objects(scratch, "--git-dir=.") as objects:
            self._fetch(scratch, most_bytes)
            listed = os.fsdecode(_git(scratch, "for-each-ref", "--format=%(refname) %(objectname)"))
            tips = dict(line.removeprefix(self._namespace).split(" ") for line in listed.split("\n")[:-1])
            asked = "".join(f"{tip}:{self._file}\n" for tip in tips.values()).encode()
            answers = _git(scratch, "cat-file", "--batch-check", "--buffer", stdin=asked).decode().splitlines()
            blobs = (_blob_within(answer, most_bytes) for answer in answers)
            yield {name: partial(objects.read, blob) if blob else None for name, blob in zip(tips, blobs, strict=True)}

    def _push(self, scratch: Path, refspecs: Sequence[str]) -> None:
        try:
            _git(scratch, "push", *_PUSH_FLAGS, "--", self._url, *refspecs)
        except GitError as error:
            raise self._unreachable("push to", error) from error

    def _fetch(self, scratch: Path, most_bytes: int) -> None:
        """The remote is one only for this command, so that no reader fetches a file that the filter left out."""
        blob_filter = f"blob:limit={most_bytes + 1}"
        remote = (f"remote.{_REMOTE}.url={self._url}", f"remote.{_REMOTE}.partialCloneFilter={blob_filter}")
        options = [word for setting in (*_FETCH_SETTINGS, *remote) for word in ("-c", setting)]
        refspec = f"+{self._namespace}*:{self._namespace}*"
        try:
            _git(scratch, *options, "fetch", *_FETCH_FLAGS, f"--filter={blob_filter}", _REMOTE, refspec)
        except GitError as error:
            matched_no_ref = error.status == 1 and "error: " not in error.stderr and "fatal: " not in error.stderr
            if not matched_no_ref:
                raise self._unreachable("fetch", error) from error

    def _unreachable(self, verb: str, error: GitError) -> DegradedError:
        remedy = error.faults[0].remedy or "Check the URL, the network and Git's credentials, then try again."
        return DegradedError("unreachable", f"cannot {verb} {self._url}: {' '.join(str(error).split())}", remedy)


def _blob_within(answer: str, most_bytes: int) -> str | None:
    match answer.split():
        case [blob, "blob", size] if int(size) <= most_bytes:
            return blob
    return None


@contextmanager
def _scratch() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="reconcile-") as folder:
        run_git(Path(folder), "init", "--quiet", "--bare", "--template=", "--object-format=sha1")
        yield Path(folder)


def _git(scratch: Path, *arguments: str, stdin: bytes = b"") -> bytes:
    return run_git(scratch, "--git-dir=.", *arguments, stdin=stdin, environment={"GIT_NO_LAZY_FETCH": "1"})
