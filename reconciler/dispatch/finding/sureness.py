"""Whether a match is sure: the skill covers enough of the task that it can be taken without a look at the others."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from reconciler.dispatch.finding.evidence import STATED, Occurrences
from reconciler.dispatch.finding.query import QueryWord

# The weights of the signs, rounded from a logistic regression on the tuning tasks of benchmarks/discover_quality.
_AMOUNT = 4  # of rare words that the skill has
_COVERAGE = 10  # their share of the task
_PROPER_NAME = 3  # the rarest of them that the task writes as a name
_IN_ITS_NAME = 4  # a word of the skill's name that skills seldom have but in their names
_CLOSENESS, _USUALLY_CLOSE = 1.2, 3
_ENOUGH = 8.7
_UNKNOWN, _MANY = 0.2, 60


class WordMatch(NamedTuple):
    """How well each skill matches one word of the task."""

    word: QueryWord
    itself: Occurrences
    synonyms: Sequence[Occurrences]
    points: Mapping[int, float]

    def met_by(self, skill: int) -> float:
        """Up to the word's rarity, which one mention in a description reaches."""
        return min(self.itself.rarity, self.points.get(skill, 0) / STATED)

    def is_stated_by(self, skill: int) -> bool:
        return self.met_by(skill) >= self.itself.rarity / 2


def is_sure(skill: int, matches: Sequence[WordMatch], closeness: float | None, skills: int) -> bool:
    """`skills` is how many were searched."""
    signs = _signs_in_words(skill, matches, skills) if matches else 0
    if closeness is not None:
        signs += _CLOSENESS * (closeness - _USUALLY_CLOSE)
    return signs > _ENOUGH


def _signs_in_words(skill: int, matches: Sequence[WordMatch], skills: int) -> float:
    telling = [match for match in matches if match.word.proper or not match.word.generic] or matches
    subjects = [match for match in telling if not match.word.platform] or telling
    # Every skill for a cloud names that cloud, so its name counts only beside another word.
    counted = telling if any(match.is_stated_by(skill) for match in subjects) else subjects
    amount = sum(match.met_by(skill) for match in counted)
    # A word that many skills all lack suggests another subject. A few skills lack most words anyway.
    unknown = min(1, _UNKNOWN + skills / _MANY)
    proper = [match.met_by(skill) for match in subjects if match.word.proper]
    in_its_name = [each for match in subjects for each in (match.itself, *match.synonyms) if skill in each.named]
    return (
        _AMOUNT * amount
        + _COVERAGE * amount / sum(match.itself.rarity * (1 if match.points else unknown) for match in telling)
        + _PROPER_NAME * max(proper, default=0)
        + _IN_ITS_NAME * max((len(each.named) / (each.stating + 1) for each in in_its_name), default=0)
    )
