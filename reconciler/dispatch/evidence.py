"""What the catalogues hold of a query's terms, with the entries of all catalogues numbered as one."""

import heapq
import math
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import accumulate, compress
from operator import itemgetter

from reconciler.dispatch.catalogue import Catalogue, Postings
from reconciler.dispatch.fields import FULL, NAMED, SUBJECT

STATED = 120  # the strength of about one mention in a description

_PRIOR = 20  # imagined skills that hold no term, so that rarity means something in a tiny catalogue
_SHORTLIST = 500
_IS_STATED = bytes(strength >= STATED for strength in range(256))

Strengths = Mapping[int, int]


class Evidence:
    """Counts cover every skill. To bound the work, strengths cover a shortlist from each catalogue."""

    def __init__(self, catalogues: Sequence[Catalogue], terms: Collection[str]) -> None:
        *self._starts, self.size = accumulate((catalogue.size for catalogue in catalogues), initial=0)
        self._mass: Counter[str] = Counter()
        self.stated: Counter[str] = Counter()  # how many skills state each term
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
        return self._held.get(term, {})

    def strongest(self, terms: Iterable[str]) -> Strengths:
        return dict(sorted((pair for term in terms for pair in self.held(term).items()), key=itemgetter(1)))

    def rarity(self, term: str) -> float:
        """Inverse document frequency, in which a passing mention counts as a fraction of a document."""
        documents = min(self._mass[term] / (FULL / 2), self.size)
        return math.log(1 + (self.size + _PRIOR - documents) / (documents + 1))

    def locate(self, skill: int) -> tuple[int, int]:
        """Its catalogue, and its number there."""
        at = max(at for at, start in enumerate(self._starts) if start <= skill)
        return at, skill - self._starts[at]

    def _shortlist(self, postings: Mapping[str, Postings]) -> set[int]:
        """By a rough score, which passes over the weak mentions of common terms."""
        rough: dict[int, float] = defaultdict(float)
        for term, (numbers, strengths) in postings.items():
            if term.startswith((SUBJECT, NAMED)):
                continue
            rarity, pairs = self.rarity(term), zip(numbers, strengths, strict=True)
            telling = compress(pairs, strengths.translate(_IS_STATED)) if len(numbers) > _SHORTLIST else pairs
            for number, strength in telling:
                rough[number] += rarity * strength
        return set(heapq.nlargest(_SHORTLIST, rough, key=rough.__getitem__))
