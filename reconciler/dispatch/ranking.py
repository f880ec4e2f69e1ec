"""Scoring catalogued skills against a task: BM25F over all catalogues as one, and a test of relevance."""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from reconciler.dispatch.catalogue import Catalogue
from reconciler.dispatch.fields import FULL
from reconciler.dispatch.query import Query, Want

_PHRASE = 0.25
_OTHER_PLATFORM = 0.6
_HINT = 0.25
_MOST_WANTS = 32
_STATED = 110  # the least strength of a term that the name, the description or a tag holds
_PRIOR = 20  # imagined skills that hold no term, so that rarity means something in a tiny catalogue
_ENOUGH = 0.3
_UNKNOWN = 1.0
_BROAD = 150
_COMPOUND = 0.8
_OFTEN = 25
_PLENTY = 30
_MOST_JUDGED = 1_000
_TAIL = 0.35

Strengths = Mapping[int, int]


class Match(NamedTuple):
    score: float
    catalogue: int
    number: int


class _Answer(NamedTuple):
    want: Want
    weight: float  # how much of the task it is
    points: Mapping[int, float]  # by skill


class _Terms:
    """The postings of a query's terms, with the entries of all catalogues numbered as one."""

    def __init__(self, catalogues: Sequence[Catalogue], query: Query) -> None:
        self.size, self._ranges = 0, []
        self._held: dict[str, dict[int, int]] = defaultdict(dict)
        self._rarities: dict[str, float] = {}
        for catalogue in catalogues:
            for term, (numbers, strengths) in catalogue.postings(query.terms).items():
                self._held[term].update(zip(map(self.size.__add__, numbers), strengths, strict=True))
            self._ranges.append(range(self.size, self.size + catalogue.size))
            self.size += catalogue.size

    def held(self, term: str) -> Strengths:
        return self._held.get(term, {})

    def rarity(self, term: str) -> float:
        """Inverse document frequency, in which a passing mention counts as a fraction of a document."""
        if term not in self._rarities:
            documents = min(sum(self.held(term).values()) / (FULL / 2), self.size)
            self._rarities[term] = math.log(1 + (self.size + _PRIOR - documents) / (documents + 1))
        return self._rarities[term]

    def locate(self, skill: int) -> tuple[int, int]:
        return next((at, skill - span.start) for at, span in enumerate(self._ranges) if skill in span)


def rank(catalogues: Sequence[Catalogue], query: Query) -> Iterator[Match]:
    """The relevant entries, best first."""
    terms = _Terms(catalogues, query)
    # Of a long task, the rarest words say the most.
    wants = sorted(query.wants, key=lambda want: (not terms.held(want.term), -terms.rarity(want.term)))
    answers = [_answer(want, terms) for want in wants[:_MOST_WANTS]]
    scores = _scores(answers, query, terms)
    ranked = sorted(scores, key=scores.__getitem__, reverse=True)[:_MOST_JUDGED]
    for skill in ranked:
        if scores[skill] < _TAIL * scores[ranked[0]]:
            return
        if _coverage(skill, answers) >= _ENOUGH:
            yield Match(round(scores[skill] / FULL, 3), *terms.locate(skill))


def _answer(want: Want, terms: _Terms) -> _Answer:
    """A skill gets the points of whichever of its terms says the word best."""
    rarity = terms.rarity(want.term)
    points = {skill: rarity * strength for skill, strength in terms.held(want.term).items()}
    for term, share in {**dict.fromkeys(want.phrases, _COMPOUND), **want.related}.items():
        worth = share * min(rarity, terms.rarity(term))
        for skill, strength in terms.held(term).items():
            if worth * strength > points.get(skill, 0):
                points[skill] = worth * strength
    if not points:
        # A word that a large catalogue lacks points to another subject. A small one lacks most words.
        return _Answer(want, rarity * _UNKNOWN * min(1, terms.size / _BROAD), points)
    return _Answer(
        want, min(rarity, max(points.values()) / _STATED) if not terms.held(want.term) else rarity, points
    )


def _scores(answers: Sequence[_Answer], query: Query, terms: _Terms) -> dict[int, float]:
    scores: dict[int, float] = defaultdict(float)
    for answer in answers:
        for skill, points in answer.points.items():
            scores[skill] += points
    bonuses = dict.fromkeys(query.hints, _HINT) | {p: _PHRASE for a in answers for p in a.want.phrases}
    for term, share in sorted(bonuses.items()):
        worth = share * terms.rarity(term)
        for skill, strength in terms.held(term).items():
            if skill in scores:
                scores[skill] += worth * strength
    if query.platform:
        on_it = {skill for term in query.platform for skill, s in terms.held(term).items() if s >= _OFTEN}
        for skill in scores.keys() - on_it:
            scores[skill] *= _OTHER_PLATFORM
    return scores


def _coverage(skill: int, answers: Sequence[_Answer]) -> float:
    """The share of the task that the skill speaks to."""
    met = sum(min(answer.weight, answer.points.get(skill, 0) / _STATED) for answer in answers)
    return met / min(sum(answer.weight for answer in answers), _PLENTY)
