"""A limit on the repositories whose readers stay open while idle. It is for the process, as that on open files is."""

import resource
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from reconciler.git.objects import Objects

_FILES_FOR_EACH = 20  # the readers of one repository take six, and the rest is left for other work
_MOST_IDLE = 64

_guard = threading.Lock()
_idle: dict[Objects, None] = {}  # the longest idle first


@contextmanager
def reading(objects: Objects) -> Iterator[None]:
    """No other thread closes the readers of `objects` within the block. Afterwards any may."""
    with _guard:
        _idle.pop(objects, None)
    try:
        yield
    finally:
        with _guard:
            _idle[objects] = None
            while len(_idle) > _most_idle():
                _close(next(iter(_idle)))


def release(objects: Objects) -> None:
    with _guard:
        _close(objects)


def _close(objects: Objects) -> None:
    _idle.pop(objects, None)
    objects.close()


def _most_idle() -> int:
    files, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
    if files == resource.RLIM_INFINITY:
        return _MOST_IDLE
    return max(1, min(_MOST_IDLE, files // _FILES_FOR_EACH))
