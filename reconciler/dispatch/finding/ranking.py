"""Ranks skills for a task: BM25F over all catalogues together, then a test that drops irrelevant matches."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence, Set
from typing import NamedTuple

from reconciler.dispatch.catalogue import Catalogue
from reconciler.dispatch.evidence import STATED, Evidence
from reconciler.dispatch.fields import FULL, NAMED, SUBJECT
from reconciler.dispatch.query import Query, QueryWord
from reconciler.dispatch.spelling import corrections

_OFTEN = 40  # the strength of a mention or two in a body

# Factors that are applied to a word's points, or to a skill's score.
_COMPOUND = 0.8
_PHRASE = 0.25
_HINT = 0.25
_OTHER_PLATFORM = 0.6
_OTHER_PRODUCT = 0.8

# The share of the task that a skill must cover to be relevant. `_is_relevant` chooses among them.
_ENOUGH_ON_TOPIC = 0.12
_ENOUGH = 0.35
_ENOUGH_BESIDE_UNKNOWN = 0.5
_ENOUGH_FOR_ONE_WORD = 0.6

_AS_A_NAME = 0.8  # a word is a product if this share of the skills that use it write it as a proper name
_PLENTY = 30  # the weight of about eight distinctive words; a skill need not cover more of a longer task
_TAIL = 0.35  # a match below this share of the best score is dropped
_UNKNOWN = 0.05  # in a tiny catalogue, the relative weight of a word that no skill contains
_BROAD = 150  # from about this many skills on, such a word has its full weight
_MOST_TASK_WORDS = 32


class Match(NamedTuple):
    score: float
    catalogue: int
    number: int


class _Answer(NamedTuple):
    """How well each skill matches one word of the task."""

    word: QueryWord
    weight: float  # the word's importance within the task
    points: Mapping[int, float]  # by skill
    product: bool = False  # whether the word names a product


def rank(catalogues: Sequence[Catalogue], query: Query) -> Iterator[Match]:
    """The relevant entries, best first."""
    query, evidence = _as_meant(query, catalogues)
    # In a long task, keep the rarest words, which say the most.
    task_words = sorted(query.task_words, key=lambda word: (not evidence.held(word.term), -evidence.rarity(word.term)))
    answers = [_answer(word, evidence) for word in task_words[:_MOST_TASK_WORDS]]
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
    """Correct the query's typos, and look its terms up. Only a word that no skill contains can be a typo."""
    evidence = Evidence(catalogues, query.terms)
    unknown = [word.term for word in query.task_words if not any(map(evidence.held, (word.term, *word.related)))]
    if not (meant := corrections(unknown, catalogues)):
        return query, evidence
    query = query._replace(task_words=[w.respelled(meant[w.term]) if w.term in meant else w for w in query.task_words])
    return query, Evidence(catalogues, query.terms)


def _answer(word: QueryWord, evidence: Evidence) -> _Answer:
    """Score every skill for one word. A skill gets the points of its best match: the word, a phrase or a synonym."""
    rarity = evidence.rarity(word.term)
    points = {skill: rarity * strength for skill, strength in evidence.held(word.term).items()}
    for term, share in {**dict.fromkeys(word.phrases, _COMPOUND), **word.related}.items():
        worth = share * min(rarity, evidence.rarity(term))
        for skill, strength in evidence.held(term).items():
            if worth * strength > points.get(skill, 0):
                points[skill] = worth * strength
    if not points:
        # A word that a large catalogue lacks suggests another subject. A small catalogue lacks most words anyway.
        return _Answer(word, rarity * min(1, _UNKNOWN + evidence.size / _BROAD), points)
    return _Answer(word, min(rarity, max(points.values()) / _OFTEN), points, _is_product(word, evidence))


def _scores(answers: Sequence[_Answer], query: Query, evidence: Evidence) -> dict[int, float]:
    scores: dict[int, float] = defaultdict(float)
    for answer in answers:
        for skill, points in answer.points.items():
            scores[skill] += points
    bonuses = dict.fromkeys(query.hints, _HINT) | {p: _PHRASE for a in answers for p in a.word.phrases}
    for term, share in sorted(bonuses.items()):
        worth = share * evidence.rarity(term)
        for skill, strength in evidence.held(term).items():
            if skill in scores:
                scores[skill] += worth * strength
    for answer in answers:
        if answer.product and answer.word.term not in query.platform:
            for skill in scores.keys() - answer.points.keys():
                scores[skill] *= _OTHER_PRODUCT
    return scores


def _is_relevant(skill: int, answers: Sequence[_Answer], platform: Set[str], *, foreign: bool) -> bool:
    """Whether the skill covers enough of the task. The threshold is lower if the task names the skill's product."""
    distinctive = [answer for answer in answers if answer.product or not answer.word.generic] or answers
    met = [min(answer.weight, answer.points.get(skill, 0) / STATED) for answer in distinctive]
    coverage = sum(met) / min(sum(answer.weight for answer in distinctive), _PLENTY)
    stated = sum(share >= answer.weight / 2 for share, answer in zip(met, distinctive, strict=True))
    if foreign:
        return coverage >= _ENOUGH_FOR_ONE_WORD
    products = {a.word.term for a in distinctive if a.product and a.points.get(skill, 0) >= a.weight * STATED}
    # Every skill for a cloud names that cloud, so matching only the cloud's name is not enough.
    if products - platform or (products and stated > 1):
        return coverage >= _ENOUGH_ON_TOPIC
    if stated < 2:
        return coverage >= _ENOUGH_FOR_ONE_WORD
    return coverage >= (_ENOUGH if all(answer.points for answer in distinctive) else _ENOUGH_BESIDE_UNKNOWN)


def _on_another_platform(query: Query, evidence: Evidence) -> set[int]:
    on_it, elsewhere = evidence.strongest(query.platform), evidence.strongest(query.rivals)
    return {skill for skill, strength in elsewhere.items() if strength > on_it.get(skill, 0)}


def _is_product(word: QueryWord, evidence: Evidence) -> bool:
    """Whether the word names a product: the task writes it as a proper name, or most skills that use it do."""

    def mostly_a_name(term: str) -> bool:
        stated = evidence.stated
        return stated[SUBJECT + term] > 0 and stated[NAMED + term] >= _AS_A_NAME * stated[term]

    if any(map(mostly_a_name, word.phrases)):
        return True
    return not word.generic and ((word.proper and len(word.term) > 1) or mostly_a_name(word.term))
