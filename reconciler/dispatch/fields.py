"""How strongly a skill is about each of its terms: the document half of BM25F."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, pairwise
from typing import NamedTuple

from reconciler.dispatch.words import STOP_WORDS, Stems, coined_words, proper_names, words
from reconciler.sources.catalogue import Entry

FULL = 255
SUBJECT = "="  # prefix of a term that names the product which the skill is about
NAMED = "^"  # prefix of a term that the skill writes as a proper name

_SATURATION = 0.8
_LENGTH_MATTERS = 0.5
_BODY_WORDS = 500
_BODY_WEIGHT = 0.4

_SENTENCE = re.compile(r"(?<=[.!?])\s+(?=[A-Z])")
_DISCLAIMER = re.compile(
    r"\b(?:(?:do not|don.t|never|should not|not to) (?:use|trigger|activate|invoke|load)"
    r"|does(?: not|n.t) (?:cover|apply|handle|trigger|include|support)"
    r"|not (?:for|applicable|intended|meant|suitable|used)|skip (?:for|when|if)|out of scope)\b.*"
    r"|^For .*\b(?:use|see)\b.*|^Use \S+ (?:instead|for)\b.*instead.*",
    re.I,
)
_HEADING = re.compile(r"^#{1,3} (.*)", re.M)
_CAMEL_CASE = re.compile(r"\b[A-Z][a-z]{2,}[A-Z]\w+")
_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")


class _Field(NamedTuple):
    words: Sequence[str]
    weight: float
    usual_length: int  # a constant and not an average, so that a skill scores the same in any catalogue
    phrases: bool = True

    @property
    def each(self) -> float:
        """The weight of one mention in this field, adjusted for the field's length."""
        return self.weight / (1 - _LENGTH_MATTERS + _LENGTH_MATTERS * len(self.words) / self.usual_length)


def strengths(entries: Sequence[Entry], stems: Stems) -> Iterator[dict[str, int]]:
    """For each entry, its terms with their strengths from 1 to `FULL`."""
    described = [(_fields(entry), _body_words(entry)) for entry in entries]
    fields = [field for some, _ in described for field in some]
    stems.learn(chain(*(field.words for field in fields), *(body for _, body in described)))
    stems.learn(pair for field in fields for pair in _pairs(field, stems))
    for entry, (some, body) in zip(entries, described, strict=True):
        counts: dict[str, float] = {}
        for word, mentions in body.items():
            counts[stems[word]] = max(counts.get(stems[word], 0), _BODY_WEIGHT * mentions / (mentions + 2))
        for field in some:
            each = field.each
            for word in chain((w for w in field.words if w not in STOP_WORDS), _pairs(field, stems)):
                counts[stems[word]] = counts.get(stems[word], 0) + each
        found = {term: max(1, round(FULL * count / (count + _SATURATION))) for term, count in counts.items()}
        yield found | dict.fromkeys(_marked_terms(entry, stems), FULL)


def _marked_terms(entry: Entry, stems: Stems) -> set[str]:
    """The entry's `NAMED` and `SUBJECT` terms: the proper names in its description, and the products it is about."""
    purpose, name = _purpose(entry), words(entry.searched_name)
    coined, named = coined_words(purpose), proper_names(purpose)

    def names_in(run: Sequence[str]) -> set[str]:
        pairs = zip(pairwise(run), stems.joined(run), strict=True)
        return named.intersection(run) | {joined for pair, joined in pairs if named.issuperset(pair)}

    subjects = coined | (set(name) if len(name) == 1 else names_in(name))
    marked = ((SUBJECT, subjects), (NAMED, subjects | names_in(words(purpose))))
    return {mark + stems[word] for mark, some in marked for word in some - STOP_WORDS}


def _purpose(entry: Entry) -> str:
    """The description without its disclaimers, such as "Do not use for ..."."""
    return " ".join(_DISCLAIMER.sub("", sentence) for sentence in _SENTENCE.split(entry.description))


def _fields(entry: Entry) -> list[_Field]:
    purpose = _purpose(entry)
    humps = " ".join(_HUMP.sub(" ", word) for word in _CAMEL_CASE.findall(purpose))
    return [
        _Field(words(entry.searched_name), 3.0, 3),
        _Field(words(purpose), 1.0, 60),
        _Field(words(_SENTENCE.split(purpose, 1)[0]), 0.5, 20, phrases=False),
        _Field(words(" ".join(entry.tags)), 1.0, 6),
        _Field(words(humps), 0.2, 6, phrases=False),
        _Field(words(" ".join(_HEADING.findall(entry.body))), 0.1, 60, phrases=False),
    ]


def _pairs(field: _Field, stems: Stems) -> Iterator[str]:
    if field.phrases:
        for (first, _), pair in zip(pairwise(field.words), stems.joined(field.words), strict=True):
            if first not in STOP_WORDS:
                yield pair


def _body_words(entry: Entry) -> dict[str, int]:
    counts = Counter(words(entry.body))
    for word in STOP_WORDS & counts.keys():
        del counts[word]
    return dict(counts.most_common(_BODY_WORDS))
