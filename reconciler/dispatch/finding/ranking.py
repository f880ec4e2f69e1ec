"""Ranks the skills of all catalogues for a task, by its words and, where that is known, by its meaning."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from reconciler.dispatch.finding.catalogue import Catalogue
from reconciler.dispatch.finding.evidence import Evidence
from reconciler.dispatch.finding.query import Expression, Query, QueryWord
from reconciler.dispatch.finding.sureness import WordMatch, is_sure

_OTHER_PRODUCT = 0.7
_HINT = 0.25
_OTHER_PLATFORM = 0.6
_MEANING = 0.4  # for each standard deviation by which a skill is closer than unrelated ones
_CONTENDER = 0.5  # of the best score, below which no match is sure
_BEHIND_A_DOUBT = 0.85  # nor is one sure below this share of a match that is not


class Match(NamedTuple):
    score: float
    catalogue: int
    number: int
    sure: bool


def rank(catalogues: Sequence[Catalogue], query: Query, closeness: Sequence[float] | None = None) -> Iterator[Match]:
    """Best first. `closeness` is each skill's to the task, in the order of the catalogues."""
    evidence = Evidence(catalogues)
    matches = [_match(word, evidence) for word in query.task_words]
    scores: dict[int, float] = defaultdict(float)
    for match in matches:
        for skill, points in match.points.items():
            scores[skill] += points
    for skill, closer in enumerate(closeness or ()):
        if closer > 0:
            scores[skill] += _MEANING * closer
    _add_hints(scores, query.hints, evidence)
    _lower_other_products(scores, matches)
    foreign = _on_another_platform(query, evidence)
    for skill in foreign & scores.keys():
        scores[skill] *= _OTHER_PLATFORM
    least = _CONTENDER * max(scores.values(), default=0)
    for skill in sorted(scores, key=scores.__getitem__, reverse=True):
        contends = skill not in foreign and scores[skill] > least
        sure = contends and is_sure(skill, matches, closeness[skill] if closeness else None, evidence.size)
        if not sure:
            least = max(least, _BEHIND_A_DOUBT * scores[skill])
        yield Match(round(10 * scores[skill], 3), *evidence.locate(skill), sure)


def _match(word: QueryWord, evidence: Evidence) -> WordMatch:
    """A skill gets the points of its best match: the word itself, or a synonym."""
    synonyms = [found for found in map(evidence.of, word.synonyms) if found.strengths]
    itself = evidence.of(word.word if synonyms else evidence.corrected(word.word))
    points = {skill: itself.rarity * strength for skill, strength in itself.strengths.items()}
    for synonym, share in word.synonyms.items():
        found = evidence.of(synonym)
        worth = share * min(itself.rarity, found.rarity)
        for skill, strength in found.strengths.items():
            if worth * strength > points.get(skill, 0):
                points[skill] = worth * strength
    return WordMatch(word=word, itself=itself, synonyms=synonyms, points=points)


def _add_hints(scores: dict[int, float], hints: Sequence[Expression], evidence: Evidence) -> None:
    """They reorder the matches, and add none."""
    for found in map(evidence.of, hints):
        for skill in found.strengths.keys() & scores.keys():
            scores[skill] += _HINT * found.rarity * found.strengths[skill]


def _lower_other_products(scores: dict[int, float], matches: Sequence[WordMatch]) -> None:
    """For each name in the task that some skills know, those that do not."""
    for match in matches:
        if match.word.proper and not match.word.platform and match.points:
            for skill in scores.keys() - match.points.keys():
                scores[skill] *= _OTHER_PRODUCT


def _on_another_platform(query: Query, evidence: Evidence) -> set[int]:
    def strongest(names: Sequence[Expression]) -> dict[int, float]:
        found: dict[int, float] = {}
        for name in names:
            for skill, strength in evidence.of(name).strengths.items():
                found[skill] = max(strength, found.get(skill, 0))
        return found

    on_it = strongest(query.platform)
    return {skill for skill, strength in strongest(query.rivals).items() if strength > on_it.get(skill, 0)}
