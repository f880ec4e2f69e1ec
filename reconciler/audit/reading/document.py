"""A text that the audit reads: a file, a member of an archive, or something decoded from either."""

import posixpath
import re
from bisect import bisect_right
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from reconciler.audit.reading.languages import languages_of
from reconciler.audit.reading.markdown import Region, regions_of


@dataclass(frozen=True, eq=False)
class Document:
    path: str
    text: str
    parent: "TextSite | None" = None
    origin: str = ""  # how it is stored in its parent: an archive member's name, or an encoding

    @property
    def name(self) -> str:
        return posixpath.basename(self.path)

    @property
    def location(self) -> str:
        return f"{self.origin}, in {self.parent.document.location}" if self.parent else self.path

    @cached_property
    def languages(self) -> tuple[str, ...]:
        """The languages that it could be run as. Empty for prose and data."""
        return languages_of(self.name, self.text)

    @cached_property
    def is_prose(self) -> bool:
        return not self.languages or bool(re.search(r"\.(md|mdx|markdown|txt|rst)$", self.name, re.I))

    @cached_property
    def regions(self) -> list[Region]:
        return regions_of(self.text) if self.is_prose else []

    @cached_property
    def lines(self) -> list[str]:
        return self.text.split("\n")

    @cached_property
    def _line_ends(self) -> list[int]:
        return list(accumulate(len(line) + 1 for line in self.lines))

    def at(self, offset: int) -> "TextSite":
        index = bisect_right(self._line_ends, offset)
        return TextSite(self, index + 1, offset - (self._line_ends[index - 1] if index else 0))

    def region_at(self, line: int) -> Region | None:
        index = bisect_right(self.regions, line, key=lambda region: region.line)
        return self.regions[index - 1] if index else None


class TextSite(NamedTuple):
    document: Document
    line: int = 1
    column: int = 0

    def around(self, before: int, after: int) -> str:
        """The text of the site's line, from `before` characters before the site to `after` characters after it."""
        lines = self.document.lines
        return lines[min(self.line, len(lines)) - 1][max(self.column - before, 0) : self.column + after]
