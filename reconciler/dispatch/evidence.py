"""Looks a query's terms up in all catalogues at once. Skills are numbered consecutively across the catalogues."""

import heapq
import math
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import accumulate, compress
from operator import itemgetter

from reconciler.dispatch.catalogue import Catalogue, Postings
from reconciler.dispatch.fields import FULL, NAMED, SUBJECT

STATED = 120  # the strength of about one mention in a description

_PRIOR = 20  # imaginary skills without any term, so that rarity is meaningful in a tiny catalogue
_SHORTLIST = 500
_IS_STATED = bytes(strength >= STATED for strength in range(256))

Strengths = Mapping[int, int]


class Evidence:
    """A term's frequency is counted over all skills. For speed, strengths are kept only for a shortlist of skills."""

    def __init__(self, catalogues: Sequence[Catalogue], terms: Collection[str]) -> None:
        *self._starts, self.size = accumulate((catalogue.size for catalogue in catalogues), initial=0)
        self._mass: Counter[str] = Counter()
        # for each term, the number of skills in which its strength is at least STATED
        self.stated: Counter[str] = Counter()
        self._held: dict[str, dict[int, int]] = defaultdict(dict)
        found = [catalogue.postings(terms) for catalogue in catalogues]
        for term, (_, strengths) in (pair for postings in found for pair in postings.items()):
            self._mass[term] += sum(strengths)
            self.stated[term] += strengths.translate(_IS_STATED).count(1)
        for catalogue, start, postings in zip(catalogues, self._starts, found, strict=True):
            kept = self._shortlist(postings) if catalogue.size > _SHORTLIST else set(range(catalogue.size))
            for term, (numbers, strengths) in postings.items():
                pairs = compress(zip(numbers, strengths, strict=True), map(kept.__contains__, numbers))
                self._held[term].update((start + number, strength) for number, strength in pairs)

    def held(self, term: str) -> Strengths:
        """The term's strength in each shortlisted skill that contains it."""
        return self._held.get(term, {})

    def strongest(self, terms: Iterable[str]) -> Strengths:
        """For each skill, the greatest strength of any of the terms."""
        return dict(sorted((pair for term in terms for pair in self.held(term).items()), key=itemgetter(1)))

    def rarity(self, term: str) -> float:
        """Inverse document frequency, in which a passing mention counts as a fraction of a document."""
        documents = min(self._mass[term] / (FULL / 2), self.size)
        return math.log(1 + (self.size + _PRIOR - documents) / (documents + 1))

    def locate(self, skill: int) -> tuple[int, int]:
        """The index of the skill's catalogue, and the skill's number in that catalogue."""
        at = max(at for at, start in enumerate(self._starts) if start <= skill)
        return at, skill - self._starts[at]

    def _shortlist(self, postings: Mapping[str, Postings]) -> set[int]:
        """A catalogue's most promising skills, by a rough score that ignores weak mentions of common terms."""
        rough: dict[int, float] = defaultdict(float)
        for term, (numbers, strengths) in postings.items():
            if term.startswith((SUBJECT, NAMED)):
                continue
            rarity, pairs = self.rarity(term), zip(numbers, strengths, strict=True)
            counted = compress(pairs, strengths.translate(_IS_STATED)) if len(numbers) > _SHORTLIST else pairs
            for number, strength in counted:
                rough[number] += rarity * strength
        return set(heapq.nlargest(_SHORTLIST, rough, key=rough.__getitem__))
