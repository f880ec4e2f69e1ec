"""How strongly each skill has an expression, and how rare that is: the two halves of BM25F.

FTS5's own `bm25` judges rarity within one table, so the scores of two catalogues could not be compared. Here skills
are numbered consecutively across the catalogues, and a skill's strength does not depend on which one holds it.
"""

import math
from bisect import bisect_right
from collections.abc import Mapping, Sequence, Set
from difflib import get_close_matches
from itertools import accumulate
from typing import NamedTuple

from reconciler.dispatch.finding.catalogue import Catalogue, Fields
from reconciler.dispatch.finding.query import Expression

_WEIGHTS = Fields(name=4, purpose=1, tags=1)
_USUAL_LENGTHS = Fields(name=3, purpose=60, tags=6)
_LENGTH_MATTERS = 0.75
_SATURATION = 1.2
_IN_THE_BODY = 0.2  # beside one mention in a description
_BODY_SHARE = 0.3  # of a skill, in the count of those that have a term
_PRIOR = 20  # imaginary skills without any term, so that rarity is meaningful in a tiny catalogue
_SHORTEST_TYPO = 5
_CLOSE = 0.82

STATED = 1 / (1 + _SATURATION)  # the strength of one mention in a description


class Occurrences(NamedTuple):
    strengths: Mapping[int, float]  # by skill, from 0 to 1
    rarity: float  # from 0 to 1, whatever the number of skills
    named: Set[int]  # the skills that have it in their names
    stating: int  # how many have it in their heads


class Evidence:
    def __init__(self, catalogues: Sequence[Catalogue]) -> None:
        self._catalogues = catalogues
        *self._starts, self.size = accumulate((catalogue.size for catalogue in catalogues), initial=0)
        self._found: dict[str, Occurrences] = {}

    def of(self, expression: Expression) -> Occurrences:
        if expression.term not in self._found:
            self._found[expression.term] = self._look_up(expression)
        return self._found[expression.term]

    def corrected(self, word: Expression) -> Expression:
        """A word that no skill contains may be a typo of one in a skill's name, as "lamda" is."""
        if len(word.term) < _SHORTEST_TYPO or not word.term.isascii() or self.of(word).strengths:
            return word
        terms = {term for catalogue in self._catalogues for term in catalogue.terms_of_names(word.term[0])}
        near = sorted(term for term in terms if abs(len(term) - len(word.term)) <= 1)
        return next((Expression(term, term) for term in get_close_matches(word.term, near, 1, _CLOSE)), word)

    def locate(self, skill: int) -> tuple[int, int]:
        """The index of the skill's catalogue, and the skill's number in that catalogue."""
        at = bisect_right(self._starts, skill) - 1
        return at, skill - self._starts[at]

    def _look_up(self, expression: Expression) -> Occurrences:
        counts: dict[int, float] = {}
        named, stating = set(), 0
        for start, catalogue in zip(self._starts, self._catalogues, strict=True):
            if expression.is_phrase:
                mentions = dict.fromkeys(catalogue.heads_with(expression.text), Fields(name=0, purpose=1, tags=0))
            else:
                mentions = catalogue.mentions(expression.term)
                counts.update((start + number, _IN_THE_BODY) for number in catalogue.bodies_with(expression.text))
            for number, each in mentions.items():
                counts[start + number] = counts.get(start + number, 0) + _weighted(each, catalogue.lengths[number])
            named |= {start + number for number, each in mentions.items() if each.name}
            stating += len(mentions)
        strengths = {skill: count / (count + _SATURATION) for skill, count in counts.items()}
        return Occurrences(strengths, self._rarity(stating + _BODY_SHARE * (len(counts) - stating)), named, stating)

    def _rarity(self, skills: float) -> float:
        everything = self.size + _PRIOR + 1
        return math.log(everything / (skills + 1)) / math.log(everything)


def _weighted(mentions: Fields, lengths: Fields) -> float:
    return sum(
        weight * count / (1 - _LENGTH_MATTERS + _LENGTH_MATTERS * length / usual)
        for count, length, weight, usual in zip(mentions, lengths, _WEIGHTS, _USUAL_LENGTHS, strict=True)
        if count
    )
