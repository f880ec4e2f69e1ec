"""Editing a file that another program saves too, without taking a lock."""

import os
from collections.abc import Callable
from pathlib import Path

from reconciler.model.errors import DegradedError, Place
from reconciler.storage.files import flush, read_if_present, real, sweep_temporary_files, written_beside
from reconciler.storage.folders import exchange

_ATTEMPTS = 20


def edit_shared(path: Path, edit: Callable[[bytes], bytes], keep: Callable[[bytes], None], *, mode: int) -> None:
    """Replace the content with `edit` of it. After a save by someone else, the edit is made again on top of that.

    `keep` gets each such save that we displaced, even for an instant. `mode` is for a new file.
    """
    sweep_temporary_files(real(path).parent)
    for _ in range(_ATTEMPTS):
        target = real(path)
        before = read_if_present(target)
        after = edit(before or b"")
        if after == (before or b""):
            return
        with written_beside(target, after, mode=mode) as temporary:
            if read_if_present(target) != before:
                continue
            done = _create(temporary, target) if before is None else _swap(temporary, target, before, after, keep)
        flush(target.parent)
        if done:
            return
    raise DegradedError("busy", "the file keeps changing", "Try again.", Place(str(path)))


def _create(temporary: Path, target: Path) -> bool:
    """False when someone else created it first."""
    try:
        os.link(temporary, target)
    except FileExistsError:
        return False
    except OSError:  # the file system has no hard links
        os.replace(temporary, target)
    return True


def _swap(temporary: Path, target: Path, before: bytes, after: bytes, keep: Callable[[bytes], None]) -> bool:
    """False when the target no longer held `before`. It is then put back."""
    try:
        if not exchange(temporary, target):
            os.replace(temporary, target)
            return True
    except FileNotFoundError:
        return False
    displaced = temporary.read_bytes()
    if displaced == before:
        return True
    # At once, since their next save starts from what it finds there, and they may still be writing to this one.
    exchange(temporary, target)
    returned = temporary.read_bytes()
    if returned != after:
        keep(returned)
    keep(displaced)
    return False
