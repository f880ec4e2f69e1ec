"""Saying what is being done: to a bar if one listens, and to the logger `reconciler`."""

import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sized
from contextlib import AbstractContextManager, contextmanager
from typing import Protocol, TypeVar

T = TypeVar("T")

LOGGER = "reconciler"
_CREDENTIALS = r"(?<=://)[^/]*@"


class Listener(Protocol):
    def phase(self, title: str, total: int | None) -> AbstractContextManager[Callable[[int, str], None]]:
        """While a loop runs. What it gives is called with the count of finished items and the next one's name."""

    def silenced(self) -> AbstractContextManager[None]:
        """Meanwhile, no thread of the listener writes or holds a stream."""


_listeners: list[Listener] = []


@contextmanager
def listening(listener: Listener) -> Iterator[None]:
    _listeners.append(listener)
    try:
        yield
    finally:
        _listeners.remove(listener)


def tracked(items: Iterable[T], title: str, name_of: Callable[[T], str], total: int | None = None) -> Iterator[T]:
    """The same items, each announced as it is taken. `total` is for items that have no length."""
    if isinstance(items, Sized):
        total = len(items)
    with _phase(title, total) as announce:
        for done, item in enumerate(items):
            name = name_of(item)
            position = f"{done + 1}/{total}" if total else str(done + 1)
            log(f"{title} {position}: {name}")
            announce(done, name)
            yield item


@contextmanager
def _phase(title: str, total: int | None) -> Iterator[Callable[[int, str], None]]:
    if _listeners:
        with _listeners[-1].phase(title, total) as announce:
            yield announce
    else:
        yield lambda _done, _name: None


@contextmanager
def safe_to_fork() -> Iterator[None]:
    """A child that is forked meanwhile has no listener, and inherits no lock that a drawing thread held."""
    if not _listeners:
        yield
        return
    listener = _listeners.pop()
    try:
        with listener.silenced():
            yield
    finally:
        _listeners.append(listener)


def log(message: str) -> None:
    """At the level INFO, with the credentials of URLs masked."""
    # Until `logging` is imported it has no handler, and importing it would slow a converged run.
    if "logging" in sys.modules:
        import logging

        logging.getLogger(LOGGER).info("%s", without_credentials(message))


def without_credentials(text: str) -> str:
    return re.sub(_CREDENTIALS, "***@", text)
