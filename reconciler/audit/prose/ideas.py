"""From words to the ideas that they express, in each language of `lexicon/`."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, lru_cache
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

from reconciler.audit.catalogue import read_data

ENGLISH = "en"
STANDS_FOR = "§"  # begins the word that replaces an address or a path, and is followed by its idea

_FOLDER = Path(__file__).with_name("lexicon")
_ENDINGS = ("'s", "ies", "ied", "ing", "ed", "es", "s", "e", "y")
_UNSPACED = re.compile("[\u3040-\u30ff\u3400-\u9fff]")
_LONGEST_ITEM = 12
# In this order, since Japanese also has Chinese characters, and Persian has Arabic ones.
_SCRIPTS = {
    "ja": re.compile("[\u3040-\u30ff]"),
    "zh": re.compile("[\u3400-\u9fff]"),
    "ko": re.compile("[\uac00-\ud7af]"),
    "ru": re.compile("[\u0400-\u04ff]{2}"),
    "fa": re.compile("[\u067e\u0686\u0698\u06a9\u06af\u06cc]"),
    "ar": re.compile("[\u0620-\u064a]"),
}


class Word(NamedTuple):
    text: str
    stem: str
    ideas: Sequence[str]


@cache
def languages() -> list[str]:
    return sorted(file.stem for file in _FOLDER.glob("*.yaml"))


@cache
def lexicon(language: str) -> Any:
    return read_data(_FOLDER / f"{language}.yaml")


@cache
def _common_words() -> dict[str, list[str]]:
    by_word = defaultdict(list)
    for language in sorted(set(languages()) - _SCRIPTS.keys()):
        for word in lexicon(language)["common"].split():
            by_word[word].append(language)
    return dict(by_word)


def language_of(words: Sequence[str]) -> str:
    """By its script, or else by its most common words. It only has to pick a lexicon, for a single sentence."""
    text = " ".join(words)
    if not text.isascii() and (found := next((each for each in _SCRIPTS if _SCRIPTS[each].search(text)), None)):
        return found if found in languages() else ENGLISH
    votes: dict[str, float] = defaultdict(float, {ENGLISH: 0.5})
    for word in words:
        for language in _common_words().get(word, ()):
            votes[language] += 1
    if votes[ENGLISH] < 1 and (len(votes) > 1 or not text.isascii()):  # too few of them to go by
        for language in sorted(set(languages()) - _SCRIPTS.keys() - {ENGLISH}):
            votes[language] += sum(bool(_beginnings(language, word)) for word in words) / 4
    return max(votes, key=votes.__getitem__)


def read_words(words: Sequence[str], language: str) -> list[Word]:
    if language == ENGLISH:
        stems = [stem(word) for word in words]
        return list(map(Word, words, stems, map(_in_english, [".", *stems], stems)))
    parts = [part for word in words for part in ([word] if word[0] == STANDS_FOR else word.split("'")) if part]
    return [word for pair in zip(parts, [*parts[1:], "."], strict=False) for word in _abroad(language, *pair)]


@lru_cache(maxsize=65536)
def stem(word: str) -> str:
    """Of an English word."""
    short = word
    if word[0] == STANDS_FOR:
        return word
    if word.endswith(_ENDINGS) and not word.endswith("ss"):
        short = next((word[: -len(end)] for end in _ENDINGS if word[3:].endswith(end)), word)
    short = (short[:-1] if short[-2:] in ("bb", "dd", "gg", "mm", "nn", "pp", "tt") else short)[:9]
    return word if short in ("not", "the", "her", "min", "non") else short  # "note" must not become "not"


def _in_english(before: str, word_stem: str) -> Sequence[str]:
    if word_stem[0] == STANDS_FOR:
        return [word_stem[1:]]
    items = _items(ENGLISH)
    return items.get(f"{before}_{word_stem}") or items.get(word_stem, ())


def english_ideas(word_stem: str) -> Sequence[str]:
    return _items(ENGLISH).get(word_stem, ())


def _abroad(language: str, word: str, following: str) -> Iterator[Word]:
    if _UNSPACED.match(word):
        yield from _in_a_run(language, word)
    elif word[0] == STANDS_FOR:
        yield Word(word, word, [word[1:]])
    else:
        pairs = (
            ideas
            for item in _beginnings(language, word)
            for second, ideas in _pairs(language).get(item, ())
            if f"{following}.".startswith(second)
        )
        singles = (_items(language)[item] for item in _beginnings(language, word) if item in _items(language))
        loanword = english_ideas(stem(word)) if len(word) > 4 else ()
        yield Word(word, word[: 2 if language == "ko" else 5], next(chain(pairs, singles), loanword))


def _in_a_run(language: str, run: str) -> Iterator[Word]:
    """A script without spaces. Each character is a word, whose stem is it and the next."""
    items, taken_to = _items(language), 0
    for start in range(len(run)):
        ends = range(min(start + _LONGEST_ITEM, len(run)), start, -1) if start >= taken_to else ()
        item = next((run[start:end] for end in ends if run[start:end] in items), "")
        taken_to = max(taken_to, start + len(item))
        yield Word(run[start], run[start : start + 2], items.get(item, ()))


@lru_cache(maxsize=65536)
def _beginnings(language: str, word: str) -> list[str]:
    """Those that the lexicon has, the longest first."""
    candidates = (f"{word}.", *(word[:length] for length in range(min(len(word), _LONGEST_ITEM * 2), 0, -1)))
    return [each for each in candidates if each in _items(language) or each in _pairs(language)]


@cache
def _items(language: str) -> Mapping[str, list[str]]:
    ideas = defaultdict(list)
    for idea, items in lexicon(language)["ideas"].items():
        for item in dict.fromkeys(items.split()):
            ideas["_".join(map(stem, item.split("_"))) if language == ENGLISH else item].append(idea)
    return dict(ideas)


@cache
def _pairs(language: str) -> Mapping[str, list[tuple[str, list[str]]]]:
    """The items of two words, by the first."""
    pairs = defaultdict(list)
    for item, ideas in _items(language).items():
        if item.count("_") == 1:
            first, second = item.split("_")
            pairs[first if len(first) > 3 or not first.isascii() else f"{first.rstrip('.')}."].append((second, ideas))
    return dict(pairs)
