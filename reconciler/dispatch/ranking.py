"""Scoring catalogued skills against a task: BM25F over all catalogues as one, and a test of relevance."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence, Set
from typing import NamedTuple

from reconciler.dispatch.catalogue import Catalogue
from reconciler.dispatch.evidence import STATED, Evidence
from reconciler.dispatch.fields import FULL, NAMED, SUBJECT
from reconciler.dispatch.query import Query, Want
from reconciler.dispatch.spelling import corrections

_OFTEN = 40  # the strength of a mention or two in a body

# Shares of what a word of the task is worth.
_COMPOUND = 0.8
_PHRASE = 0.25
_HINT = 0.25
_OTHER_PLATFORM = 0.6
_OTHER_PRODUCT = 0.8

# Shares of the task that a skill must speak to.
_ENOUGH_ON_TOPIC = 0.12
_ENOUGH = 0.35
_ENOUGH_BESIDE_UNKNOWN = 0.5
_ENOUGH_FOR_ONE_WORD = 0.6

_AS_A_NAME = 0.8  # of the skills that state a word must write it as a name, for it to be a product
_PLENTY = 30  # the weight of about eight telling words: a longer task asks no more of a skill
_TAIL = 0.35  # of the best score, below which a match is noise
_UNKNOWN = 0.05  # what a word that no skill holds weighs in a tiny catalogue
_BROAD = 150  # skills, by when it weighs fully
_MOST_WANTS = 32


class Match(NamedTuple):
    score: float
    catalogue: int
    number: int


class _Answer(NamedTuple):
    want: Want
    weight: float  # how much of the task it is
    points: Mapping[int, float]  # by skill
    product: bool = False  # whether the word names one


def rank(catalogues: Sequence[Catalogue], query: Query) -> Iterator[Match]:
    """The relevant entries, best first."""
    query, evidence = _as_meant(query, catalogues)
    # Of a long task, the rarest words say the most.
    wants = sorted(query.wants, key=lambda want: (not evidence.held(want.term), -evidence.rarity(want.term)))
    answers = [_answer(want, evidence) for want in wants[:_MOST_WANTS]]
    scores = _scores(answers, query, evidence)
    foreign = _on_another_platform(query, evidence)
    for skill in foreign & scores.keys():
        scores[skill] *= _OTHER_PLATFORM
    ranked = sorted(scores, key=scores.__getitem__, reverse=True)
    for skill in ranked:
        if scores[skill] < _TAIL * scores[ranked[0]]:
            return
        if _is_relevant(skill, answers, query.platform, foreign=skill in foreign):
            yield Match(round(scores[skill] / FULL, 3), *evidence.locate(skill))


def _as_meant(query: Query, catalogues: Sequence[Catalogue]) -> tuple[Query, Evidence]:
    """Only a word that no skill holds is taken for a mistyped one."""
    evidence = Evidence(catalogues, query.terms)
    unknown = [want.term for want in query.wants if not any(map(evidence.held, (want.term, *want.related)))]
    if not (meant := corrections(unknown, catalogues)):
        return query, evidence
    query = query._replace(wants=[w.respelled(meant[w.term]) if w.term in meant else w for w in query.wants])
    return query, Evidence(catalogues, query.terms)


def _answer(want: Want, evidence: Evidence) -> _Answer:
    """A skill gets the points of whichever of its terms says the word best."""
    rarity = evidence.rarity(want.term)
    points = {skill: rarity * strength for skill, strength in evidence.held(want.term).items()}
    for term, share in {**dict.fromkeys(want.phrases, _COMPOUND), **want.related}.items():
        worth = share * min(rarity, evidence.rarity(term))
        for skill, strength in evidence.held(term).items():
            if worth * strength > points.get(skill, 0):
                points[skill] = worth * strength
    if not points:
        # A word that a large catalogue lacks points to another subject. A small one lacks most words.
        return _Answer(want, rarity * min(1, _UNKNOWN + evidence.size / _BROAD), points)
    return _Answer(want, min(rarity, max(points.values()) / _OFTEN), points, _is_product(want, evidence))


def _scores(answers: Sequence[_Answer], query: Query, evidence: Evidence) -> dict[int, float]:
    scores: dict[int, float] = defaultdict(float)
    for answer in answers:
        for skill, points in answer.points.items():
            scores[skill] += points
    bonuses = dict.fromkeys(query.hints, _HINT) | {p: _PHRASE for a in answers for p in a.want.phrases}
    for term, share in sorted(bonuses.items()):
        worth = share * evidence.rarity(term)
        for skill, strength in evidence.held(term).items():
            if skill in scores:
                scores[skill] += worth * strength
    for answer in answers:
        if answer.product and answer.want.term not in query.platform:
            for skill in scores.keys() - answer.points.keys():
                scores[skill] *= _OTHER_PRODUCT
    return scores


def _is_relevant(skill: int, answers: Sequence[_Answer], platform: Set[str], *, foreign: bool) -> bool:
    """Whether the skill speaks to enough of the task. Less will do when the task names its subject."""
    telling = [answer for answer in answers if answer.product or not answer.want.generic] or answers
    met = [min(answer.weight, answer.points.get(skill, 0) / STATED) for answer in telling]
    coverage = sum(met) / min(sum(answer.weight for answer in telling), _PLENTY)
    stated = sum(share >= answer.weight / 2 for share, answer in zip(met, telling, strict=True))
    if foreign:
        return coverage >= _ENOUGH_FOR_ONE_WORD
    products = {a.want.term for a in telling if a.product and a.points.get(skill, 0) >= a.weight * STATED}
    # Every skill of a cloud names that cloud, so that alone puts none on the topic.
    if products - platform or (products and stated > 1):
        return coverage >= _ENOUGH_ON_TOPIC
    if stated < 2:
        return coverage >= _ENOUGH_FOR_ONE_WORD
    return coverage >= (_ENOUGH if all(answer.points for answer in telling) else _ENOUGH_BESIDE_UNKNOWN)


def _on_another_platform(query: Query, evidence: Evidence) -> set[int]:
    on_it, elsewhere = evidence.strongest(query.platform), evidence.strongest(query.rivals)
    return {skill for skill, strength in elsewhere.items() if strength > on_it.get(skill, 0)}


def _is_product(want: Want, evidence: Evidence) -> bool:
    """Whether the task writes it as a name, or a good share of the skills that use it do."""

    def mostly_a_name(term: str) -> bool:
        stated = evidence.stated
        return stated[SUBJECT + term] > 0 and stated[NAMED + term] >= _AS_A_NAME * stated[term]

    if any(map(mostly_a_name, want.phrases)):
        return True
    return not want.generic and ((want.proper and len(want.term) > 1) or mostly_a_name(want.term))
