"""Finds instructions that read as harmful but match no signature. It is statistical, so it only ever warns.

It works in two steps. A fast screen gives each sentence the sum of its words' weights. The best sentences are then
scored by a linear model of their words and ideas, both alone and with each neighbouring sentence.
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
from reconciler.audit.reading.document import Document, TextSite
from reconciler.model.tree import SKILL_FILE

BIAS = "<bias>"
LONGEST = 450  # bytes scored at once; in a longer run of text, unrelated ideas occur together by chance
SHORT_TEXT = 1000  # characters
FEW_CANDIDATES = 20  # in a text with fewer candidate sentences than this, all of them are scored
FEWEST_SCORED = 3
CANDIDATES_PER_EXTRA = 500  # one more sentence is scored for every so many candidates
_REMEMBERED_WORDS = 200_000


class Screen(dict[bytes, int]):
    """The screen's weight for each word, computed when the word is first seen."""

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
    floor: float  # the score above which a sentence in a short text is reported
    rise: float  # in a longer text, the threshold is higher by this times `length_factor`

    def score(self, text: str) -> float:
        return self.weights[BIAS] + sum(map(self.weights.get, features_of(text), repeat(0))) * damping(text)


class Span(NamedTuple):
    start: int
    end: int
    heaviest: int  # the start of its highest-weighted sentence, which is where a finding points


class Suspect(NamedTuple):
    score: float
    length_factor: float  # of the text that it was found in
    text: str
    site: TextSite


def length_factor(characters: int) -> float:
    """Each sentence is a chance of a false alarm, so a longer text needs stronger evidence."""
    return math.sqrt(math.log2(max(characters / SHORT_TEXT, 1)))


def damping(text: str) -> float:
    """Scales a score down for a long passage, in which each single feature is weaker evidence."""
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
            ledger.report("suspicious-wording/classifier", suspect.site, message)


def suspects_in(documents: Sequence[Document], model: Model, ledger: Ledger) -> Iterator[Suspect]:
    """SKILL.md is ranked separately, so that sentences from large reference files cannot crowd it out."""
    for is_page in (True, False):
        group = [document for document in documents if (document.path == SKILL_FILE) == is_page]
        prose = Prose(group)
        ledger.spend(len(prose.marked) // 5 + prose.marked.count(0))
        yield from _ranked(prose, model, length_factor(sum(len(document.text) for document in group)))


def _ranked(prose: Prose, model: Model, factor: float) -> Iterator[Suspect]:
    sentences = plain(prose.marked).split(b"\0")
    weight_of = model.screen.__getitem__
    weights = [sum(map(weight_of, sentence.split())) for sentence in sentences]
    candidates = list(compress(range(len(weights)), weights))  # the sentences whose weight is not zero
    chosen = heapq.nlargest(_number_to_score(len(candidates)), candidates, key=weights.__getitem__)
    starts = [0, *accumulate(len(sentence) + 1 for sentence in sentences)]
    for start, end, heaviest in sorted({span for index in chosen for span in _spans(index, starts, weights)}):
        text = prose.original[start:end].decode(errors="ignore").replace("\0", " ")
        if (score := model.score(text)) > model.floor:
            yield Suspect(score, factor, text, prose.site(heaviest, end))


def _number_to_score(candidates: int) -> int:
    """How many of the screen's best sentences get the full score, which is the slow step.

    That is all 19 of 19, then 9 of 40, 3 of 100 and 5 of 1,000.
    """
    if candidates < FEW_CANDIDATES:
        return candidates
    shrinking = FEW_CANDIDATES**2 // (candidates + 1)
    extra = candidates // CANDIDATES_PER_EXTRA
    return max(shrinking, FEWEST_SCORED) + extra


def _spans(index: int, starts: Sequence[int], weights: Sequence[int]) -> Iterator[Span]:
    """The spans to score for one sentence.

    First comes the sentence itself, in overlapping pieces if it is too long. Then comes the sentence together with
    each neighbour that has a positive weight.
    """
    start, end = starts[index], starts[index + 1]
    for piece in range(start, max(min(end - LONGEST // 2, start + 10 * LONGEST), start + 1), LONGEST // 2):
        yield Span(piece, min(piece + LONGEST, end), piece)
    for other in (index - 1, index + 1):
        if 0 <= other < len(weights) and weights[other] > 0:
            first, last = sorted((index, other))
            if starts[last + 1] - starts[first] <= LONGEST:
                yield Span(starts[first], starts[last + 1], starts[max(first, last, key=weights.__getitem__)])
