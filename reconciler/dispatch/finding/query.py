"""Turns a task's text into a query: its words, each with the other expressions that count as a match for it."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from reconciler.dispatch.finding.words import GENERIC_WORDS, STOP_WORDS, proper_names, terms_of, words

_MOST_CHARACTERS = 4_000
_MOST_WORDS = 48
_LONGEST_WORD = 40
_SYNONYM = 0.8  # what it is worth beside the word itself

# Each platform's names. If a task names one platform, skills for the others rank lower.
_PLATFORMS = (("aws", "amazon"), ("google", "gcp"), ("azure", "microsoft"))
_LONG_FORMS = re.compile(r"(?<=google) cloud(?: platform)?\b|(?<=amazon) web services")


class Expression(NamedTuple):
    """A word or a phrase."""

    text: str
    term: str  # its stems

    @property
    def is_phrase(self) -> bool:
        return " " in self.term


class QueryWord(NamedTuple):
    word: Expression
    synonyms: Mapping[Expression, float]  # with what each is worth
    generic: bool
    proper: bool  # the task writes it as a name
    platform: bool


class Query(NamedTuple):
    task: str
    task_words: Sequence[QueryWord]
    platform: Sequence[Expression]
    rivals: Sequence[Expression]  # if the task names a platform, the other platforms
    hints: Sequence[Expression]


def parse(task: str, hints: Sequence[str] = ()) -> Query:
    task = task[:_MOST_CHARACTERS]
    run = [word for word in _LONG_FORMS.sub("", " ".join(words(task))).split() if len(word) <= _LONGEST_WORD]
    kept = list(dict.fromkeys(word for word in run if word not in STOP_WORDS))[:_MOST_WORDS]
    pairs = [pair for pair in dict.fromkeys(pairwise(run)) if not set(pair).isdisjoint(kept)][: 2 * _MOST_WORDS]
    platform = [name for names in _PLATFORMS if not set(names).isdisjoint(run) for name in names]
    rivals = [name for names in _PLATFORMS for name in names if platform and name not in platform]
    hinted = [word for word in words(" ".join(hints)) if word not in STOP_WORDS]
    terms = terms_of([*kept, *map(" ".join, pairs), *platform, *rivals, *hinted, *GENERIC_WORDS])

    def expressions(texts: Sequence[str]) -> list[Expression]:
        return [Expression(text, terms[text]) for text in dict.fromkeys(texts) if terms[text]]

    synonyms = _synonyms(kept, pairs, terms)
    for name in set(platform) & synonyms.keys():
        synonyms[name] |= dict.fromkeys(expressions(platform), 1.0)
    generic, proper = {terms[word] for word in GENERIC_WORDS}, proper_names(task)
    task_words = {
        word.term: QueryWord(
            word, synonyms[word.text], word.term in generic, word.text in proper, word.text in platform
        )
        for word in expressions(kept)
    }
    return Query(
        task=task,
        task_words=list(task_words.values()),
        platform=expressions(platform),
        rivals=expressions(rivals),
        hints=expressions(hinted),
    )


def _synonyms(
    kept: Sequence[str], pairs: Sequence[tuple[str, str]], terms: Mapping[str, str]
) -> dict[str, dict[Expression, float]]:
    """Those of a phrase are shared between its words."""
    vocabulary = _vocabulary()
    synonyms = {word: dict.fromkeys(vocabulary.get(terms[word], ()), _SYNONYM) for word in kept}
    for pair in pairs:
        owners = [word for word in pair if word in synonyms]
        for owner in owners:
            synonyms[owner] |= dict.fromkeys(vocabulary.get(terms[" ".join(pair)], ()), _SYNONYM / len(owners) ** 0.5)
    return synonyms


@cache
def _vocabulary() -> Mapping[str, Sequence[Expression]]:
    """What each term may also be called."""
    rules = list(_rules())
    terms = terms_of(list({text for rule in rules for side in rule for text in side}))
    vocabulary: dict[str, list[Expression]] = {}
    for said, meant in rules:
        for term in (terms[text] for text in said):
            vocabulary.setdefault(term, []).extend(
                Expression(text, terms[text]) for text in meant if terms[text] != term
            )
    return vocabulary


def _rules() -> Iterator[tuple[list[str], list[str]]]:
    for line in Path(__file__).with_name("vocabulary.txt").read_text("utf-8").splitlines():
        if line and not line.startswith("#"):
            sides = [[text.strip() for text in side.split(",")] for side in line.split(">")]
            yield sides[0], sides[-1]
