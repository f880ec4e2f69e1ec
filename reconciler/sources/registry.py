"""The types of source, and the sources that one run has open."""

import contextlib
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import Self

from reconciler.model.errors import InputError, ReconcilerError
from reconciler.model.exclusions import as_first_released
from reconciler.model.lock import Pin
from reconciler.model.progress import tracked
from reconciler.model.spec import Index
from reconciler.model.tree import Tree
from reconciler.model.tree_rules import ExcludableError
from reconciler.sources.catalogue import MCP_REGISTRY
from reconciler.sources.git import GitSource
from reconciler.sources.mcp_registry import RegistrySource
from reconciler.sources.snapshot import SnapshotSource
from reconciler.sources.source import Access, Source, checked
from reconciler.sources.well_known import WellKnownSource

SOURCES: dict[str, Callable[[Access], Source]] = {
    "git": GitSource,
    MCP_REGISTRY: RegistrySource,
    "snapshot": SnapshotSource,
    "well-known": WellKnownSource,
}

_FETCHES_AT_ONCE = 12


class Sources:
    """A context manager. Relative paths start at `base`. The sources of `pins` are known to have existed.

    Several threads may work at once, each with sources of its own.
    """

    def __init__(
        self,
        base: Path,
        *,
        offline: bool = False,
        pins: Iterable[Pin] = (),
        indexes: Iterable[Index] = (),
        read_state_file: Callable[[str], bytes | None] = lambda _: None,
        vendored: Callable[[str], Tree | None] = lambda _: None,
    ) -> None:
        self._vendored = vendored
        self._base, self._offline, self._read_state_file = base, offline, read_state_file
        self._pinned = {pin.url for pin in pins}
        self._downloads = {index.location: index.downloads for index in indexes}
        self._open: dict[tuple[str, str], Source] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        for source in self._open.values():
            source.close()

    def of_index(self, index: Index) -> Source:
        self._downloads.setdefault(index.location, index.downloads)
        return self._source(index.type, index.location)

    def of_pin(self, pin: Pin) -> Source:
        self._pinned.add(pin.url)
        return self._source(pin.type, pin.url)

    def fetch(self, pins: Iterable[Pin], *, afresh: bool = False) -> None:
        """Side by side. A source keeps its failure for whoever reads it next. `afresh` asks for each ref's tip too."""
        from concurrent.futures import ThreadPoolExecutor

        def fetch(source: Source) -> None:
            for ref in dict.fromkeys(pin.ref for pin in by_source[source]) if afresh else ():
                with contextlib.suppress(ReconcilerError, OSError):
                    source.latest(ref)
            source.fetch(by_source[source])

        by_source: dict[Source, list[Pin]] = defaultdict(list)
        for pin in pins:
            with contextlib.suppress(ReconcilerError):
                by_source[self.of_pin(pin)].append(pin)
        with ThreadPoolExecutor(_FETCHES_AT_ONCE) as pool:
            results = pool.map(fetch, by_source)
            for _ in tracked(by_source.values(), "Fetching", lambda its_pins: its_pins[0].url):
                next(results)

    def checked_tree_of(self, name: str, pin: Pin) -> Tree:
        return checked(name, pin, self.tree_of(name, pin))

    def tree_of(self, name: str, pin: Pin) -> Tree:
        """The pin's vendored copy where that is intact, else what its origin gives. The caller checks the digest."""
        with contextlib.suppress(InputError):
            if (copy := self._vendored(name)) and copy.digest == pin.digest:
                return copy
        return self.upstream_tree_of(name, pin)

    def upstream_tree_of(self, name: str, pin: Pin) -> Tree:
        read = partial(self.of_pin(pin).tree, name, pin.origin, pin.ref)
        try:
            tree = read(pin.exclude)
        except ExcludableError:
            if earlier := _as_first_pinned(pin, read):
                return earlier
            raise
        return tree if tree.digest == pin.digest else _as_first_pinned(pin, read) or tree

    def _source(self, source_type: str, location: str) -> Source:
        if source_type not in SOURCES:
            message = f"{location} is a source of type '{source_type}', which this hermes-reconciler does not know"
            raise InputError("unknown_source", message, "Upgrade hermes-reconciler.")
        if (source_type, location) not in self._open:
            access = Access(
                location=location,
                base=self._base,
                offline=self._offline,
                existed=location in self._pinned,
                read_state_file=self._read_state_file,
                downloads=self._downloads.get(location, ()),
            )
            self._open[source_type, location] = SOURCES[source_type](access)
        return self._open[source_type, location]


def _as_first_pinned(pin: Pin, read: Callable[[Sequence[str]], Tree]) -> Tree | None:
    """A pin of the first release keeps that release's reading of `exclude` until it is updated."""
    with contextlib.suppress(ExcludableError):
        if pin.exclude and (tree := read(as_first_released(pin.exclude))).digest == pin.digest:
            return tree
    return None
