"""Corrects mistyped product names, such as "lamda" and "bigqeury"."""

from collections import Counter
from collections.abc import Iterator, Sequence
from string import ascii_lowercase

from reconciler.dispatch.catalogue import Catalogue
from reconciler.dispatch.fields import SUBJECT

_SHORTEST = 5
_SHORTEST_WITH_A_WRONG_LETTER = 7  # a shorter word is one letter away from too many others
_MOST_WORDS = 8


def corrections(unknown: Sequence[str], catalogues: Sequence[Catalogue]) -> dict[str, str]:
    """Map each unknown term to a product name that is one typo away. The name that most skills use wins."""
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
    """Every spelling that is one typo away. The first letter is kept, because people seldom get it wrong."""
    for head, tail in ((term[:at], term[at:]) for at in range(1, len(term) + 1)):
        yield head + tail[1:]
        yield head + tail[1:2] + tail[:1] + tail[2:]
        yield from (head + letter + tail for letter in ascii_lowercase)
        if len(term) >= _SHORTEST_WITH_A_WRONG_LETTER:
            yield from (head + letter + tail[1:] for letter in ascii_lowercase)
