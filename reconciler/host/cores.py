"""Using every core for work whose results go to the cache.

Plain forks, not a process pool: a pool's workers outlive a killed parent, and would keep the home's lock.
"""

import contextlib
import os
from collections.abc import Callable, Sequence
from typing import NoReturn, TypeVar

T = TypeVar("T")

_MOST_PROCESSES = 8


def share_out(items: Sequence[T], work: Callable[[T], object], jobs: int | None = None) -> None:
    """Call `work` on the items, here and in children. What a child fails to do is left undone."""
    shares = min(jobs or min(os.cpu_count() or 1, _MOST_PROCESSES), len(items))
    children = []
    with contextlib.suppress(OSError):
        for share in range(1, shares):
            children.append(os.fork() or _work_and_exit(items[share::shares], work))
    for item in items[::shares]:
        work(item)
    for child in children:
        os.waitpid(child, 0)


def _work_and_exit(items: Sequence[T], work: Callable[[T], object]) -> NoReturn:
    try:
        os.closerange(3, min(os.sysconf("SC_OPEN_MAX"), 1 << 16))  # the parent's locks and pipes
        for item in items:
            work(item)
    finally:
        os._exit(0)
