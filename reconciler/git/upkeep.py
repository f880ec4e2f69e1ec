"""The files of a mirror: where they are, whether they are sound, and keeping them small."""

import contextlib
import os
from pathlib import Path

from reconciler.git import run_git
from reconciler.git.process import GitError
from reconciler.model.urls import is_path
from reconciler.storage.cache import cache_root, key_of
from reconciler.storage.folders import delete

# What a Git process leaves when it is killed or cut off. A `.keep` would exempt its pack from every repack.
_LEFTOVERS = ("objects/pack/tmp_*", "objects/pack/.tmp-*", "objects/pack/*.keep", "*.lock", "refs/**/*.lock")
_UNREACHED_EXPIRY = "30.days.ago"

REMOTE = "mirrored"
PROMISOR = (f"remote.{REMOTE}.promisor=true", f"remote.{REMOTE}.partialCloneFilter=blob:none")
"""The settings under which Git knows that absent blobs are no damage."""


def location_of(url: str, base: Path) -> str:
    """What Git is given for a URL of the desired state. A relative path starts at `base`."""
    return os.path.abspath(base / os.path.expanduser(url)) if is_path(url) else url


def mirror_path(location: str) -> Path:
    return cache_root() / "git" / key_of(location)[:32]


def all_mirrors() -> list[Path]:
    return sorted(path for path in cache_root().glob("git/*") if path.is_dir() and not path.is_symlink())


def lock_file(mirror: Path) -> Path:
    """It outlives its mirror: were it deleted, two runs could each lock a file of that name."""
    return mirror.with_suffix(".lock")


def mark_used(mirror: Path) -> None:
    with contextlib.suppress(OSError):
        os.utime(lock_file(mirror))


def last_used(mirror: Path) -> float:
    """The lock file's time, since a repack changes those of the mirror itself."""
    try:
        return lock_file(mirror).stat().st_mtime
    except FileNotFoundError:
        return mirror.stat().st_mtime


def leftovers(mirror: Path) -> list[Path]:
    return sorted(path for pattern in _LEFTOVERS for path in mirror.glob(pattern))


def sweep(mirror: Path) -> None:
    """Under the mirror's lock, where no Git process of ours is writing."""
    with contextlib.suppress(OSError):
        for path in leftovers(mirror):
            delete(path)


def is_damaged(mirror: Path) -> bool:
    """Whether Git finds an object missing or a pack corrupt. `git fsck` would also blame us for upstream's oddities."""
    try:
        _git(mirror, "rev-list", "--objects", "--all", "--quiet", "--missing=allow-promisor")
        for pack in _packs(mirror):
            if pack.with_suffix(".idx").exists():  # Git ignores a pack that has no index yet
                _git(mirror, "verify-pack", str(pack.relative_to(mirror)))
    except GitError as error:
        return bool(error.stderr)  # a timeout or a kill shows nothing
    return False


def is_scattered(mirror: Path) -> bool:
    return len(_packs(mirror)) > 1 or any(mirror.glob("objects/??/*"))


def repack(mirror: Path) -> None:
    """Under the mirror's lock. What no ref reaches any more is set loose, and a later repack drops it once expired."""
    for pack in _packs(mirror):
        os.utime(pack)  # an object that is set loose takes its age from its pack
    try:
        _git(mirror, "repack", "-A", "-d", "-n", "--quiet", "--no-write-bitmap-index")
        _git(mirror, "prune", f"--expire={_UNREACHED_EXPIRY}")
    finally:
        sweep(mirror)


def _packs(mirror: Path) -> list[Path]:
    return list(mirror.glob("objects/pack/pack-*.pack"))


def _git(mirror: Path, *arguments: str) -> None:
    options = [word for setting in PROMISOR for word in ("-c", setting)]
    run_git(mirror, "--git-dir=.", *options, *arguments)
