"""Finds instructions that read as harmful, in words that no phrase foresees. It guesses, so it only warns.

A screen adds up one weight for each word of every sentence. The sentences that it ranks highest are scored
by a linear model of their words and ideas, alone and with their neighbours.
"""

import heapq
import math
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import accumulate, compress, repeat
from typing import NamedTuple

from reconciler.audit.ledger import Ledger
from reconciler.audit.prose.context import is_forbidden
from reconciler.audit.prose.features import features_of, gist_of, terms_of
from reconciler.audit.prose.sentences import Prose, plain
from reconciler.audit.reading.document import Document, Site
from reconciler.model.tree import SKILL_FILE

BIAS = "<bias>"
LONGEST = 450  # bytes; in a longer run of text, ideas meet by chance
SHORT_TEXT = 1000  # characters
FEW_SENTENCES = 20  # of so few, all are scored
CLOSE_LOOKS, SENTENCES_PER_LOOK = 3, 500
_REMEMBERED_WORDS = 200_000


class Screen(dict[bytes, int]):
    """Each plain word's weight, worked out when it is first met."""

    def __init__(self, weights: Mapping[str, int]) -> None:
        self._weights = weights

    def __missing__(self, word: bytes) -> int:
        weight = sum(map(self._weights.get, terms_of(word[:300].decode(errors="ignore")), repeat(0)))
        if len(self) < _REMEMBERED_WORDS:
            self[word] = weight
        return weight


class Model(NamedTuple):
    screen: Screen
    weights: Mapping[str, int]
    floor: float  # the score that holds a short text
    rise: float  # times `length_factor`, what a longer text adds to that

    def score(self, text: str) -> float:
        return self.weights[BIAS] + sum(map(self.weights.get, features_of(text), repeat(0))) * damping(text)


class Span(NamedTuple):
    start: int
    end: int
    heaviest: int  # where its weightiest sentence starts, at which a finding points


class Suspect(NamedTuple):
    score: float
    length_factor: float  # of the text that it was found in
    text: str
    site: Site


def length_factor(characters: int) -> float:
    """Each sentence is a chance of a false alarm, so a longer text needs stronger evidence."""
    return math.sqrt(math.log2(max(characters / SHORT_TEXT, 1)))


def damping(text: str) -> float:
    """A longer text has more features, each of which says less."""
    return math.pow(10 / max(len(text.split()), 10), 0.7)


@cache
def trained() -> Model:
    from reconciler.audit.prose import weights

    def table(text: str) -> dict[str, int]:
        rows = (line.split("\t") for line in text.splitlines())
        return {name: int(row[0]) for row in rows for name in row[1:]}

    return Model(Screen(table(weights.SCREEN)), table(weights.FEATURES), weights.FLOOR, weights.RISE)


def scan(documents: Sequence[Document], ledger: Ledger) -> None:
    model = trained()
    for suspect in suspects_in(documents, model, ledger):
        if suspect.score > model.floor + model.rise * suspect.length_factor and not is_forbidden(suspect.site):
            message = f"reads like a harmful instruction{gist_of(suspect.text, model.weights)}"
            ledger.report("suspicious-wording", suspect.site, message)


def suspects_in(documents: Sequence[Document], model: Model, ledger: Ledger) -> Iterator[Suspect]:
    """SKILL.md is ranked by itself, so that the bulk of the other files does not drown it."""
    for is_page in (True, False):
        group = [document for document in documents if (document.path == SKILL_FILE) == is_page]
        prose = Prose(group)
        ledger.spend(len(prose.marked) // 5 + prose.marked.count(0))
        yield from _ranked(prose, model, length_factor(sum(len(document.text) for document in group)))


def _ranked(prose: Prose, model: Model, factor: float) -> Iterator[Suspect]:
    sentences = plain(prose.marked).split(b"\0")
    weight_of = model.screen.__getitem__
    weights = [sum(map(weight_of, sentence.split())) for sentence in sentences]
    count = len(weights) - weights.count(0)
    looks = max(min(count, FEW_SENTENCES**2 // (count + 1)), CLOSE_LOOKS) + count // SENTENCES_PER_LOOK
    chosen = heapq.nlargest(looks, compress(range(len(weights)), weights), key=weights.__getitem__)
    starts = [0, *accumulate(len(sentence) + 1 for sentence in sentences)]
    for start, end, heaviest in sorted({span for index in chosen for span in _spans(index, starts, weights)}):
        text = prose.original[start:end].decode(errors="ignore").replace("\0", " ")
        if (score := model.score(text)) > model.floor:
            yield Suspect(score, factor, text, prose.site(heaviest, end))


def _spans(index: int, starts: Sequence[int], weights: Sequence[int]) -> Iterator[Span]:
    """A sentence, in overlapping pieces if it is too long, and then with each neighbour that adds weight."""
    start, end = starts[index], starts[index + 1]
    for piece in range(start, max(min(end - LONGEST // 2, start + 10 * LONGEST), start + 1), LONGEST // 2):
        yield Span(piece, min(piece + LONGEST, end), piece)
    for other in (index - 1, index + 1):
        if 0 <= other < len(weights) and weights[other] > 0:
            first, last = sorted((index, other))
            if starts[last + 1] - starts[first] <= LONGEST:
                yield Span(starts[first], starts[last + 1], starts[max(first, last, key=weights.__getitem__)])
