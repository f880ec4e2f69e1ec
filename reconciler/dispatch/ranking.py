"""Scoring catalogued skills against a task: BM25F over all catalogues as one, and a test of relevance."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from operator import itemgetter
from typing import NamedTuple

from reconciler.dispatch.catalogue import Catalogue
from reconciler.dispatch.fields import FULL, SUBJECT
from reconciler.dispatch.query import Query, Want

# Strengths, out of FULL.
_STATED = 120  # about one mention in a description
_OFTEN = 40  # a mention or two in a body

# Shares of what a word of the task is worth.
_COMPOUND = 0.8
_PHRASE = 0.25
_HINT = 0.25
_OTHER_PLATFORM = 0.6
_OTHER_PRODUCT = 0.8

# Shares of the task that a skill must speak to.
_ENOUGH_ON_TOPIC = 0.12
_ENOUGH = 0.35
_ENOUGH_FOR_ONE_WORD = 0.6

_AS_A_NAME = 0.6
_PLENTY = 30  # the weight of about eight telling words: a longer task asks no more of a skill
_TAIL = 0.35  # of the best score, below which a match is noise
_PRIOR = 20  # imagined skills that hold no term, so that rarity means something in a tiny catalogue
_UNKNOWN = 0.15  # what a word that no skill holds weighs there
_BROAD = 150  # skills, by when it weighs fully
_MOST_WANTS = 32
_MOST_JUDGED = 1_000

Strengths = Mapping[int, int]


class Match(NamedTuple):
    score: float
    catalogue: int
    number: int


class _Answer(NamedTuple):
    want: Want
    weight: float  # how much of the task it is
    points: Mapping[int, float]  # by skill
    product: bool = False  # whether the word names one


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

    def strongest(self, terms: Iterable[str]) -> Strengths:
        return dict(sorted((pair for term in terms for pair in self.held(term).items()), key=itemgetter(1)))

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
        if _is_relevant(skill, answers):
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
        return _Answer(want, rarity * min(1, _UNKNOWN + terms.size / _BROAD), points)
    return _Answer(want, min(rarity, max(points.values()) / _OFTEN), points, _is_product(want, terms))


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
    for answer in answers:
        if answer.product and answer.want.term not in query.platform:
            for skill in scores.keys() - answer.points.keys():
                scores[skill] *= _OTHER_PRODUCT
    if query.platform:
        on_it, elsewhere = terms.strongest(query.platform), terms.strongest(query.rivals)
        for skill in scores:
            if elsewhere.get(skill, 0) > on_it.get(skill, 0):
                scores[skill] *= _OTHER_PLATFORM
    return scores


def _is_relevant(skill: int, answers: Sequence[_Answer]) -> bool:
    """Whether the skill speaks to enough of the task. Less will do when the task names its subject."""
    telling = [answer for answer in answers if not answer.want.generic] or answers
    met = [min(answer.weight, answer.points.get(skill, 0) / _STATED) for answer in telling]
    coverage = sum(met) / min(sum(answer.weight for answer in telling), _PLENTY)
    if any(answer.product and answer.points.get(skill, 0) >= answer.weight * _STATED for answer in telling):
        return coverage >= _ENOUGH_ON_TOPIC
    stated = sum(share >= answer.weight / 2 for share, answer in zip(met, telling, strict=True))
    return coverage >= (_ENOUGH if stated > 1 else _ENOUGH_FOR_ONE_WORD)


def _is_product(want: Want, terms: _Terms) -> bool:
    """Whether the task writes it as a name, or a good share of the skills that use it do."""

    def mostly_a_name(term: str) -> bool:
        named = len(terms.held(SUBJECT + term))
        return named > 0 and named >= _AS_A_NAME * sum(s >= _STATED for s in terms.held(term).values())

    return (want.proper and len(want.term) > 1) or any(map(mostly_a_name, (want.term, *want.phrases)))
