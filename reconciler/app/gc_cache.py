"""The part of `gc` that tidies the cache. All homes of a user share it, so entries go by their last use."""

import os
import time
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from reconciler import __version__
from reconciler.audit import ruleset
from reconciler.git import upkeep
from reconciler.model.errors import ReconcilerError
from reconciler.storage.cache import cache_root
from reconciler.storage.folders import delete
from reconciler.storage.locks import locked

_DAY = 24 * 60 * 60


class _Retention(NamedTuple):
    days: int  # since the last use
    entries: int  # the most recently used are kept


_MIRROR_DAYS = 90
_AUDITS = _Retention(days=30, entries=20_000)
_OTHER_AUDITS = _Retention(days=7, entries=20_000)  # another installation may still use its own rules
_DIRECTORIES = {
    "states": _Retention(days=30, entries=1_000),
    "revisions": _Retention(days=30, entries=1_000),
    "pulls": _Retention(days=30, entries=1_000),
    "names": _Retention(days=30, entries=1_000),
    "configs": _Retention(days=30, entries=1_000),
    "attempts": _Retention(days=90, entries=1_000),
    "well-known": _Retention(days=90, entries=20_000),
    "catalogues": _Retention(days=90, entries=1_000),
}


class CacheGarbage(NamedTuple):
    entries: Sequence[Path] = ()
    mirrors: Sequence[Path] = ()  # unused, and dropped whole
    leftovers: Sequence[Path] = ()  # partial packs, and the like
    repacked: Sequence[Path] = ()
    skipped: Sequence[str] = ()  # what could not be tidied, and why


def find_cache_garbage(declared: Collection[Path] = ()) -> CacheGarbage:
    """The `declared` mirrors stay, however long ago they were used."""
    mirrors = upkeep.all_mirrors()
    unused = [mirror for mirror in mirrors if mirror not in declared and _is_unused(mirror)]
    kept = [mirror for mirror in mirrors if mirror not in unused]
    return CacheGarbage(
        entries=list(_expired_entries()),
        mirrors=unused,
        leftovers=[path for mirror in kept for path in upkeep.leftovers(mirror)],
        repacked=list(filter(upkeep.is_scattered, kept)),
    )


def tidy_cache(declared: Collection[Path] = ()) -> CacheGarbage:
    """What was done. One thing that is busy or cannot be tidied delays no other."""
    for mirror in declared:
        upkeep.mark_used(mirror)  # so that the `gc` of another home keeps it too
    parts = [_drop_entries(), *map(_tidy_mirror, upkeep.all_mirrors())]
    return CacheGarbage(
        entries=[path for part in parts for path in part.entries],
        mirrors=[path for part in parts for path in part.mirrors],
        leftovers=[path for part in parts for path in part.leftovers],
        repacked=[path for part in parts for path in part.repacked],
        skipped=[reason for part in parts for reason in part.skipped],
    )


def _drop_entries() -> CacheGarbage:
    dropped, skipped = [], []
    for path in _expired_entries():
        try:
            delete(path)
            dropped.append(path)
        except FileNotFoundError:
            pass  # the `gc` of another home was first
        except OSError as error:
            skipped.append(f"{path}: {error.strerror}")
    return CacheGarbage(entries=dropped, skipped=skipped)


def _tidy_mirror(mirror: Path) -> CacheGarbage:
    done = CacheGarbage()
    try:
        with locked(upkeep.lock_file(mirror), "this mirror", timeout=0):
            if _is_unused(mirror):
                delete(mirror)
                return CacheGarbage(mirrors=[mirror])
            leftovers = upkeep.leftovers(mirror)
            for path in leftovers:
                delete(path)
            done = CacheGarbage(leftovers=leftovers)
            if upkeep.is_scattered(mirror):
                upkeep.repack(mirror)
                done = done._replace(repacked=[mirror])
    except (ReconcilerError, OSError) as error:
        return done._replace(skipped=[f"{mirror}: {error}"])
    return done


def _is_unused(mirror: Path) -> bool:
    return upkeep.last_used(mirror) < time.time() - _MIRROR_DAYS * _DAY


def _expired_entries() -> Iterator[Path]:
    for name, retention in _DIRECTORIES.items():
        yield from _expired(_last_uses(cache_root() / name), retention)
    ours = cache_root() / "audits" / f"{__version__}-{ruleset()}"
    yield from _expired(_last_uses(ours), _AUDITS)
    for directory in sorted(ours.parent.glob("*")):
        if directory != ours and not directory.is_symlink():
            uses = _last_uses(directory)
            expired = _expired(uses, _OTHER_AUDITS)
            yield from [directory] if len(expired) == len(uses) else expired


def _expired(uses: dict[Path, float], retention: _Retention) -> list[Path]:
    oldest = time.time() - retention.days * _DAY
    newest_first = sorted(uses, key=lambda path: -uses[path])
    return sorted(path for rank, path in enumerate(newest_first) if rank >= retention.entries or uses[path] < oldest)


def _last_uses(directory: Path) -> dict[Path, float]:
    """When each file was last read or written. Where reads are not recorded, one in use expires and is made again."""
    uses = {}
    for path in directory.glob("*"):
        try:
            info = os.lstat(path)
        except OSError:
            continue
        uses[path] = max(info.st_atime, info.st_mtime)
    return uses
