"""Mistyped product names: "lamda", "bigqeury"."""

from collections import Counter
from collections.abc import Iterator, Sequence
from string import ascii_lowercase

from reconciler.dispatch.catalogue import Catalogue
from reconciler.dispatch.fields import SUBJECT

_SHORTEST = 5
_SHORTEST_WITH_A_WRONG_LETTER = 7  # a shorter word is one letter away from too many others
_MOST_WORDS = 8


def corrections(unknown: Sequence[str], catalogues: Sequence[Catalogue]) -> dict[str, str]:
    """For each term that is one slip away from the subject of a skill, the commonest such subject."""
    suspects = [term for term in unknown if len(term) >= _SHORTEST and term.isalpha()][:_MOST_WORDS]
    meant = {}
    for term in suspects:
        guesses = {SUBJECT + guess for guess in _slips(term) if len(guess) >= _SHORTEST}
        skills: Counter[str] = Counter()
        for catalogue in catalogues:
            skills.update({guess: len(found.numbers) for guess, found in catalogue.postings(guesses).items()})
        if skills:
            meant[term] = max(sorted(skills), key=skills.__getitem__).removeprefix(SUBJECT)
    return meant


def _slips(term: str) -> Iterator[str]:
    """People seldom miss the first letter, so it stays."""
    for head, tail in ((term[:at], term[at:]) for at in range(1, len(term) + 1)):
        yield head + tail[1:]
        yield head + tail[1:2] + tail[:1] + tail[2:]
        yield from (head + letter + tail for letter in ascii_lowercase)
        if len(term) >= _SHORTEST_WITH_A_WRONG_LETTER:
            yield from (head + letter + tail[1:] for letter in ascii_lowercase)
