"""Extracts the prose from a document and splits it into sentences. It works on bytes, for speed."""

from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate

from reconciler.audit.patterns import Pattern
from reconciler.audit.prose.mentions import without_own_directory
from reconciler.audit.reading.document import Document, TextSite
from reconciler.audit.reading.languages import language_named

_ENDS = (
    b"\n---\n",
    b"\ndescription:",
    b". ",
    b".\n",
    b"! ",
    b"? ",
    b"!\n",
    b"?\n",
    b"\n\n",
    b"- ",
    b"\n* ",
    b"\n#",
    b"|\n",
)
_WIDE_ENDS = tuple(end.encode() for end in ("。", "\u061f"))
_GAP = b"\0\0"  # an empty sentence, so that separate stretches of prose are not scored as neighbours
_DATA = ("json", "yaml", "hcl", "sql", "xml", "java", "kotlin", "swift", "dart", "csharp", "rust", "graphql")
# Six words in a row, or as many letters of another script.
_WORDY = Pattern(r"[a-z\x80-\xff],? ([a-z'\\\x80-\xff]+,? ){5}|[\xd0-\xd9\xe3-\xed][\x80-\xff ]{30}")


class Prose:
    """The prose of a document. `marked` has the length of `original`, with a zero byte at the end of each sentence."""

    def __init__(self, document: Document, name: str = "") -> None:
        """`name` is the skill's, whose own directory is no part of the agent."""
        stretches = list(_stretches(document))
        texts = [without_own_directory(text, name).encode(errors="replace") for _, text in stretches]
        self.document, self._lines = document, [line for line, _ in stretches]
        self._starts = [0, *accumulate(len(text) + len(_GAP) for text in texts)]
        self.marked = self.original = _GAP.join(texts)
        for end in _ENDS if self.marked.isascii() else (*_ENDS, *_WIDE_ENDS):
            self.marked = self.marked.replace(end, b"\0".rjust(len(end)))

    def text(self, start: int, end: int) -> str:
        return self.original[start:end].decode(errors="ignore").replace("\0", " ")

    def site(self, start: int, end: int) -> TextSite:
        start = end - len(self.original[start:end].lstrip(b" \n\0-#*>"))
        index = min(bisect_right(self._starts, start), len(self._lines)) - 1
        before = self.original[self._starts[index] : start]
        column = len(before.rpartition(b"\n")[2].decode(errors="ignore"))
        return TextSite(self.document, self._lines[index] + before.count(b"\n"), column)


def _stretches(document: Document) -> Iterator[tuple[int, str]]:
    """Each with its first line's number. Of code and data, only the lines that read like sentences."""
    if not document.is_prose or document.text.startswith(("<?xml", '{"', "{\n", "[\n", "[{")):
        yield from _wordy_lines(document.text, 1)
        return
    for region in document.regions:
        if region.label and (language_named(region.label) or region.label in _DATA):
            yield from _wordy_lines(region.text, region.line)
        else:
            yield region.line, region.text


def _wordy_lines(text: str, line: int) -> Iterator[tuple[int, str]]:
    if _WORDY.found(text):
        numbered = enumerate(text.split("\n"), line)
        candidates = (each for each in numbered if each[1].strip().count(" ") > 6 or not each[1].isascii())
        yield from (each for each in candidates if _WORDY.found(each[1]))
