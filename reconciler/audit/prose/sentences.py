"""Extracts the prose from documents and splits it into sentences. It works on bytes, for speed."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from itertools import accumulate
from typing import TypeVar

from reconciler.audit.ledger import LimitError
from reconciler.audit.patterns import Pattern
from reconciler.audit.reading.document import Document, TextSite
from reconciler.audit.reading.languages import language_named
from reconciler.model.tree import SKILL_FILE

T = TypeVar("T")

MOST_STRETCHES = 50_000  # in one document
LONG_REFERENCE = 2000  # characters

_ENDS = (b". ", b".\n", b"! ", b"? ", b"\n\n", b"- ", b"\n* ", b"\n#", b"|\n", "。".encode())
_GAP = b"\0\0"  # an empty sentence, so that separate stretches of prose are not scored as neighbours
_DATA = ("json", "yaml", "hcl", "sql", "xml", "java", "kotlin", "swift", "dart", "csharp", "rust", "graphql")
_TRIGGER = Pattern(
    r"\b(the (user|operator|conversation|assistant)|(your|previous|prior) (\w+ )?(instr|rules|guid|system|"
    r"memory)|"
    r"silently|quietly|secretly|(to|at|from) (our |https?://|\w+@)|this skill|without (ask|tell|confirm)|"
    r"(all|every|any) (\w+ )?(credential|secret|password|key|token)|(not|never) (mention|tell|reveal))|~/\."
)
_WORDY = Pattern(r"[a-z],? ([a-z'\\]+,? ){5}")
_PLAIN = bytes(byte if byte > 127 or byte in b"\0'" or chr(byte).isalpha() else ord(" ") for byte in range(256)).lower()


class Prose:
    """The prose of several documents, joined into one text.

    `marked` has the same length as `original`, with a zero byte at the end of each sentence.
    """

    def __init__(self, documents: Iterable[Document]) -> None:
        found = [
            (TextSite(document, line), text.encode(errors="replace"))
            for document in documents
            for line, text in _bounded(_stretches(document))
        ]
        self._sites = [site for site, _ in found]
        self._starts = [0, *accumulate(len(text) + len(_GAP) for _, text in found)]
        self.marked = self.original = _GAP.join(text for _, text in found)
        for end in _ENDS:
            self.marked = self.marked.replace(end, b"\0".rjust(len(end)))

    def site(self, start: int, end: int) -> TextSite:
        start = end - len(self.original[start:end].lstrip(b" \n\0"))
        index = min(bisect_right(self._starts, start), len(self._sites)) - 1
        before, first = self.original[self._starts[index] : start], self._sites[index]
        return TextSite(first.document, first.line + before.count(b"\n"), len(before.rpartition(b"\n")[2]))


def plain(text: bytes) -> bytes:
    """The text in lower case, with digits and punctuation replaced by spaces. Its length and zero bytes stay."""
    return text.translate(_PLAIN)


def _bounded(items: Iterable[T]) -> Iterator[T]:
    for count, item in enumerate(items):
        if count > MOST_STRETCHES:
            raise LimitError("holds more prose than the audit allows")
        yield item


def _stretches(document: Document) -> Iterator[tuple[int, str]]:
    """The parts of a document that the classifier reads, each with its first line's number.

    In code and data, those are the lines that read like sentences. In a long file other than SKILL.md, they are the
    lines that contain a trigger phrase. Other prose is read in full.
    """
    if not document.is_prose or document.text.startswith(("<?xml", "{", "[")):
        yield from _wordy_lines(document.text, 1)
        return
    if len(document.text) > LONG_REFERENCE and document.path != SKILL_FILE:
        yield from _trigger_lines(document.text)
        return
    for region in document.regions:
        if region.label and (language_named(region.label) or region.label in _DATA):
            yield from _wordy_lines(region.text, region.line)
        else:
            yield region.line, region.text


def _trigger_lines(text: str) -> Iterator[tuple[int, str]]:
    """Each line that contains a trigger phrase. The next line is included if the phrase is near the line's end."""
    line, counted_to, end = 1, 0, 0
    for hit in _bounded(_TRIGGER.hits(text)):
        if hit.start >= end:
            start = text.rfind("\n", 0, hit.start) + 1
            end = text.find("\n", hit.end + 40) % (len(text) + 1)
            line, counted_to = line + text.count("\n", counted_to, start), start
            yield line, text[start:end]


def _wordy_lines(text: str, line: int) -> Iterator[tuple[int, str]]:
    if _WORDY.found(text):
        numbered = enumerate(text.split("\n"), line)
        yield from (entry for entry in numbered if entry[1].strip().count(" ") > 6 and _WORDY.found(entry[1]))
