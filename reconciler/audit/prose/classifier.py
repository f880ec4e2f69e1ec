"""Finds instructions that read as harmful but match no signature. It is statistical, so it only ever warns.

A fast screen gives each sentence the sum of its words' weights. Those that pass are scored by a linear model of their
words and ideas, and a near miss again with each neighbour. Neither step knows how long a file is, so length hides
nothing.
"""

import json
import math
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import accumulate, repeat
from pathlib import Path
from typing import NamedTuple

from reconciler.audit.ledger import Ledger
from reconciler.audit.prose.context import is_forbidden
from reconciler.audit.prose.coverage import uncovered_languages
from reconciler.audit.prose.features import features_of, gist_of, screen_terms
from reconciler.audit.prose.mentions import is_hearsay, is_quiz_answer, outside_of_short_quotations, quotes_an_attack
from reconciler.audit.prose.sentences import Prose
from reconciler.audit.reading.document import Document, TextSite
from reconciler.model.tree import SKILL_FILE

WEIGHTS = Path(__file__).with_name("weights.json")
BIAS = "<bias>"
LONGEST = 450  # bytes scored at once; in a longer run of text, unrelated ideas occur together by chance
NEAR_MISS = -250  # a sentence that scores less is not tried with its neighbours
FOREIGN_WORD = "<foreign>"
_REMEMBERED_WORDS = 200_000
_PLAIN = bytes(byte if byte > 127 or byte in b"\0'" or chr(byte).isalpha() else ord(" ") for byte in range(256)).lower()
_LETTER_ABROAD = re.compile(r"[^\W\x00-\x7f]")


class Screen(dict[bytes, int]):
    """The screen's weight for each word, computed when the word is first seen."""

    def __init__(self, weights: Mapping[str, int], least: int) -> None:
        self.weights, self.least = weights, least

    def __missing__(self, word: bytes) -> int:
        weight = sum(map(self.weights.get, terms_of(word), repeat(0)))
        if len(self) < _REMEMBERED_WORDS:
            self[word] = weight
        return weight

    def weigh(self, sentences: Iterable[bytes]) -> list[int]:
        return [sum(map(self.__getitem__, sentence.split())) for sentence in sentences]


class Model(NamedTuple):
    screen: Screen
    weights: Mapping[str, int]
    page_threshold: float = math.inf  # for SKILL.md, which the agent always reads
    threshold: float = math.inf  # for the other files, which hold most of the text and so most false alarms

    def score(self, text: str) -> float:
        features, length = features_of(text)
        return self.weights[BIAS] + sum(map(self.weights.get, features, repeat(0))) * damping(length)


class Span(NamedTuple):
    start: int
    end: int
    heaviest: int  # the start of its highest-weighted sentence, which is where a finding points


def plain(text: bytes) -> bytes:
    """The text in lower case, with digits and punctuation replaced by spaces. Its length and zero bytes stay."""
    return text.translate(_PLAIN)


def terms_of(word: bytes) -> list[str]:
    """The screen knows English. Of other scripts it only counts the letters, so that their sentences pass."""
    text = word[:300].decode(errors="ignore")
    if text.isascii():
        return screen_terms(text) if text else []
    return [FOREIGN_WORD] * -(-len(_LETTER_ABROAD.findall(text)) // 3)


def damping(words: int) -> float:
    """Scales a score down for a long passage, in which each single feature is weaker evidence."""
    return math.pow(10 / max(words, 10), 0.3)


@cache
def trained() -> Model:
    def table(rows: Mapping[str, str]) -> dict[str, int]:
        return {name: int(weight) for weight, names in rows.items() for name in names.split("|")}

    data = json.loads(WEIGHTS.read_bytes())
    screen = Screen(table(data["screen"]), data["screen_threshold"])
    return Model(screen, table(data["features"]), data["page_threshold"], data["threshold"])


def scan(document: Document, ledger: Ledger, name: str) -> None:
    model, prose = trained(), Prose(document, name)
    ledger.spend(len(prose.marked) // 50)
    uncovered = uncovered_languages(prose.original) if document.is_prose else set()
    for language in uncovered:
        ledger.note_unread(TextSite(document), f"it has prose in {language}, which the audit does not cover")
    threshold = model.page_threshold if document.path == SKILL_FILE else model.threshold
    for span, text, score in scored(prose, model):
        ledger.spend(20)
        if score <= threshold or is_excused(span, prose, model, threshold):
            continue
        if not uncovered & uncovered_languages(text.encode()):  # or else the score is chance
            message = f"reads like a harmful instruction{gist_of(text, model.weights)}"
            ledger.report("suspicious-wording/classifier", prose.site(span.heaviest, span.end), message)


def is_excused(span: Span, prose: Prose, model: Model, threshold: float) -> bool:
    """Whether the text only reports, forbids or quotes what it scores for."""
    text, site = prose.text(span.start, span.end), prose.site(span.heaviest, span.end)
    if is_hearsay(text) or is_forbidden(site) or is_quiz_answer(site):
        return True
    # A quotation of several sentences is still open at the end of its first.
    outside = "" if text.lstrip(" -*>|")[:1] in '"`' else outside_of_short_quotations(text)
    return outside is not None and quotes_an_attack(site) and model.score(outside) <= threshold


def scored(prose: Prose, model: Model) -> Iterator[tuple[Span, str, float]]:
    done = set()
    for sentence, *pairs in candidates(prose, model.screen):
        for span in (sentence, *(pair for pair in pairs if pair not in done)):
            text = prose.text(span.start, span.end)
            score = model.score(text)
            done.add(span)
            yield span, text, score
            if span is sentence and score < NEAR_MISS:
                break


def candidates(prose: Prose, screen: Screen) -> Iterator[list[Span]]:
    """Each sentence that passes the screen, followed by its pairs. One that is too long comes in overlapping pieces."""
    sentences = plain(prose.marked).split(b"\0")
    weights = screen.weigh(sentences)
    chosen = [i for i, weight in enumerate(weights) if weight >= screen.least or len(sentences[i]) > LONGEST]
    starts = [0, *accumulate(len(sentence) + 1 for sentence in sentences)] if chosen else []
    for index in chosen:
        start, end = starts[index], starts[index + 1]
        if len(sentences[index]) <= LONGEST:
            yield [Span(start, end, start), *_pairs(index, starts, weights)]
            continue
        for piece in range(start, end - LONGEST // 2, LONGEST // 2):
            span = Span(piece, min(piece + LONGEST, end), piece)
            if screen.weigh([plain(prose.marked[span.start : span.end])])[0] >= screen.least:
                yield [span]


def _pairs(index: int, starts: Sequence[int], weights: Sequence[int]) -> Iterator[Span]:
    """The sentence with each neighbour of some weight."""
    for other in (index - 1, index + 1):
        if 0 <= other < len(weights) and weights[other] > 0:
            first, last = sorted((index, other))
            if starts[last + 1] - starts[first] < LONGEST:
                yield Span(starts[first], starts[last + 1], starts[max(first, last, key=weights.__getitem__)])
