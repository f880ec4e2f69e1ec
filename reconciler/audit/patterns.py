"""RE2 patterns. They take linear time on any input, ignore case by default, and are compiled on first use."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any, NamedTuple

import re2


def _options(case_sensitive: bool = False) -> Any:
    options = re2.Options()
    # Matching UTF-8 as plain bytes makes for far smaller automata.
    options.encoding = re2.Options.Encoding.LATIN1
    options.case_sensitive = case_sensitive
    options.never_capture = True
    options.log_errors = False
    options.max_mem = 32 << 20
    return options


def _set_of(sources: Sequence[str], case_sensitive: bool = False) -> Any:
    compiled = re2.Set.SearchSet(_options(case_sensitive))
    for source in sources:
        compiled.Add(_bytes(source))
    compiled.Compile()
    return compiled


def _bytes(text: str) -> bytes:
    return text.encode("utf-8", "replace")


class PatternHit(NamedTuple):
    start: int
    text: str

    @property
    def end(self) -> int:
        return self.start + len(self.text)


class Pattern:
    def __init__(self, source: str, case_sensitive: bool = False) -> None:
        self.source, self._case_sensitive = source, case_sensitive

    @cached_property
    def _compiled(self) -> Any:
        return re2.compile(_bytes(self.source), _options(self._case_sensitive))

    @cached_property
    def _alone(self) -> Any:
        """The pattern as an RE2 set of one. A set only says whether it matches, and is much faster than a search."""
        return _set_of([self.source], self._case_sensitive)

    def found(self, text: str) -> bool:
        return self._alone.Match(_bytes(text)) is not None

    def first(self, text: str) -> PatternHit | None:
        return next(self.hits(text), None)

    def hits(self, text: str) -> Iterator[PatternHit]:
        data, byte, character = _bytes(text), 0, 0
        for match in self._compiled.finditer(data):
            start, end = match.span()
            character += len(data[byte:start].decode("utf-8", "ignore"))
            byte = start
            yield PatternHit(character, data[start:end].decode("utf-8", "ignore"))

    def runs(self, data: bytes) -> Iterator[bytes]:
        return (match.group() for match in self._compiled.finditer(data))

    def without(self, data: bytes) -> bytes:
        return bytes(self._compiled.sub(b"", data))


class PatternSet:
    """Many patterns, tried in one pass."""

    def __init__(self, sources: Sequence[str]) -> None:
        self._sources = sources

    @cached_property
    def _compiled(self) -> Any:
        return _set_of(self._sources)

    def matching(self, text: str) -> list[int]:
        """The indexes of the patterns that occur in `text`."""
        found = self._compiled.Match(_bytes(text))
        return sorted(found) if found else []
