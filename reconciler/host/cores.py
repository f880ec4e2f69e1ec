"""Using every core for work whose results go to the cache.

Plain forks, not a process pool: a pool's workers outlive a killed parent, and would keep the home's lock.
"""

import contextlib
import os
from collections.abc import Callable, Iterable, Sequence
from typing import NoReturn, TypeVar

from reconciler.model.progress import safe_to_fork

T = TypeVar("T")

_MOST_PROCESSES = 8


def share_out(
    items: Sequence[T],
    work: Callable[[T], object],
    jobs: int | None = None,
    track: Callable[[Sequence[T]], Iterable[T]] = iter,
) -> None:
    """Call `work` on the items, here and in children. What a child fails to do is left undone.

    `track` sees all of the items at this process's pace, which the children roughly keep.
    """
    shares = min(jobs or min(os.cpu_count() or 1, _MOST_PROCESSES), len(items))
    children = []
    with safe_to_fork(), contextlib.suppress(OSError):
        for share in range(1, shares):
            children.append(os.fork() or _work_and_exit(items[share::shares], work))
    for position, item in enumerate(track(items)):
        if position % shares == 0:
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
