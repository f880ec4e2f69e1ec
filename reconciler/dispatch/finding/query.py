"""Turns a task's text into a query: its words, each with the other terms that count as a match for it."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from reconciler.dispatch.fields import NAMED, SUBJECT
from reconciler.dispatch.words import GENERIC_WORDS, STOP_WORDS, Stems, proper_names, words

_MOST_WORDS = 400
_RELATED = 0.7

# Each platform's names. If a task names one platform, skills for the others rank lower.
_PLATFORMS = (("aws", "amazon"), ("google", "gcp"), ("azure", "microsoft"))
_LONG_FORMS = re.compile(r"(?<=google) cloud(?: platform)?\b|(?<=amazon) web services")


class QueryWord(NamedTuple):
    """One word of the task, with the terms that match it."""

    term: str
    related: Mapping[str, float]  # synonyms from the vocabulary, each with its weight
    phrases: frozenset[str]  # the word joined with the word before or after it
    generic: bool
    proper: bool  # the task writes it as a proper name

    @property
    def marked(self) -> list[str]:
        return [mark + term for term in (self.term, *self.phrases) for mark in (SUBJECT, NAMED)]

    def respelled(self, term: str) -> "QueryWord":
        return self._replace(term=term, related=dict.fromkeys(_vocabulary().get(term, ()), _RELATED))


class Query(NamedTuple):
    task_words: Sequence[QueryWord]
    platform: frozenset[str]
    rivals: frozenset[str]  # if the task names a platform, the other platforms
    hints: frozenset[str]

    @property
    def terms(self) -> set[str]:
        asked = {term for word in self.task_words for term in (word.term, *word.related, *word.phrases, *word.marked)}
        return asked | self.platform | self.rivals | self.hints


def parse(task: str, hints: Sequence[str] = ()) -> Query:
    usual = {other: first for first, other in _PLATFORMS}
    run = [usual.get(word, word) for word in _LONG_FORMS.sub("", " ".join(words(task))).split()[:_MOST_WORDS]]
    hinted, stems = words(" ".join(hints)), Stems()
    stems.learn([*run, *hinted, *GENERIC_WORDS, *usual, *usual.values()])
    stems.learn([*stems.joined(run), *map("".join, pairwise(run))])
    vocabulary = _vocabulary()
    related: dict[str, dict[str, float]] = {}
    phrases: dict[str, set[str]] = {}
    for word in run:
        if word not in STOP_WORDS:
            related[stems[word]] = dict.fromkeys(vocabulary.get(stems[word], ()), _RELATED)
            phrases[stems[word]] = set()
    for pair, joined in zip(pairwise(run), stems.joined(run), strict=True):
        spellings = {stems[joined], stems["".join(pair)]}
        meanings = {term for spelling in spellings for term in vocabulary.get(spelling, ())}
        owners = [stems[word] for word in pair if word not in STOP_WORDS]
        for owner in owners:
            related[owner] |= dict.fromkeys(meanings, _RELATED / len(owners) ** 0.5)
            if pair[0] not in STOP_WORDS:
                phrases[owner] |= spellings
    platform = {stems[name] for names in _PLATFORMS if not set(names).isdisjoint(run) for name in names}
    for term in platform & related.keys():
        related[term] |= dict.fromkeys(platform, 1.0)
    generic = {stems[word] for word in GENERIC_WORDS}
    proper = platform | {stems[word] for word in proper_names(task).intersection(run)}
    task_words = [QueryWord(t, related[t], frozenset(phrases[t]), t in generic, t in proper) for t in related]
    rivals = {stems[name] for names in _PLATFORMS for name in names if platform} - platform
    hinted_terms = frozenset(stems[word] for word in hinted if word not in STOP_WORDS)
    return Query(task_words, frozenset(platform), frozenset(rivals), hinted_terms)


@cache
def _vocabulary() -> Mapping[str, set[str]]:
    rules, stems = list(_rules()), Stems()
    expressions = [expression for rule in rules for side in rule for expression in side]
    stems.learn(word for expression in expressions for word in expression)
    stems.learn(pair for expression in expressions for pair in stems.joined(expression))

    def term(expression: list[str]) -> str:
        return stems[next(stems.joined(expression), expression[0])]

    vocabulary: dict[str, set[str]] = {}
    for said, meant in rules:
        meanings = set(map(term, meant))
        for key in map(term, said):
            vocabulary.setdefault(key, set()).update(meanings - {key})
    return vocabulary


def _rules() -> Iterator[tuple[list[list[str]], list[list[str]]]]:
    for line in Path(__file__).with_name("vocabulary.txt").read_text("utf-8").splitlines():
        if line and not line.startswith("#"):
            sides = [[expression.split() for expression in side.split(",")] for side in line.split(">")]
            yield sides[0], sides[-1]
