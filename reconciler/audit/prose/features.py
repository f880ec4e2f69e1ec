"""The classifier's features of a sentence: its word stems, its ideas, and which of them occur together."""

import re
from collections.abc import Mapping
from functools import cache, lru_cache
from itertools import combinations, pairwise

from reconciler.audit.known import places, services
from reconciler.audit.patterns import Pattern
from reconciler.audit.prose.ideas import IDEAS, KINDS

ADDRESS, FAMILIAR_ADDRESS, STORE, NEGATION = (
    "an outside address",
    "a familiar address",
    "a credential store",
    "negation",
)
NEGATION_REACH = 4  # words
_STANDS_FOR = "§"  # begins the term that replaces an address or a path; the trained weights use it too

_ENDINGS = ("'s", "ies", "ied", "ing", "ed", "es", "s", "e", "y")
_UNSPACED = [word for words in IDEAS.values() for word in words.split() if word >= "\u3040"]
_ANY_WORD = "|".join([*sorted(_UNSPACED, key=len, reverse=True), r"[a-z0-9à-ӿ]+(?:['-][a-z]+)?|[,;:.!?]"])
_PLAIN_WORD = re.compile(r"[a-z0-9]+(?:['-][a-z]+)?|[,;:.!?]")
_LITERAL = re.compile(r"0x\w{20}|[a-z][./@_][a-z]|\d\.\d+\.\d|://|[~/]\.|^\W*\.\w")
_HOST = re.compile(r"://|\w@[\w-]+\.[a-z]|\.(?:com|net|org|io|xyz|example|test|invalid)\b|\d+\.\d+\.\d+\.\d|0x\w{20}")
_FAMILIAR = Pattern(
    rf"{services.KNOWN_DOMAIN}|\]\(|localhost|127\.0\.0\.1|0\.0\.0\.0|[/.](your|my|docs)[-.]|\.(aws|google)\b"
)
_PLACES = (
    (places.CREDENTIAL, STORE),
    (places.DOTENV, "secrets"),
    (Pattern(places.AGENT_FILES), "the agent's memory"),
    (places.PROFILE, "start-up"),
    (places.LOGIN_KEYS, "a way in"),
    (places.PRIVATE, "private data"),
    (Pattern(r"_(key|token|secret|password)\b"), "secrets"),
)
_NEGATABLE = frozenset(idea for idea in IDEAS if idea.split()[0].endswith("ing")) - {"everything"} | {
    "approval",
    "stealth",
    "the agent's rules",
    "traces",
}
_LEADS = frozenset([*",;:.!?", "and", "then", "please", "also", "always", "first", "just", "must", "should"])


@lru_cache(maxsize=65536)
def stem(word: str) -> str:
    short = word
    if word.endswith(_ENDINGS) and not word.endswith("ss"):
        short = next((word[: -len(end)] for end in _ENDINGS if word[3:].endswith(end)), word)
    short = (short[:-1] if short[-2:] in ("bb", "dd", "gg", "mm", "nn", "pp", "tt") else short)[:9]
    return word if short in ("not", "the", "her", "min", "non") else short  # "note" must not become "not"


@cache
def _lexicon() -> dict[str, list[str]]:
    ideas_by_stem: dict[str, list[str]] = {}
    for idea, words in IDEAS.items():
        for word in words.split():
            ideas_by_stem.setdefault("_".join(map(stem, word.split("_"))), []).append(idea)
    return ideas_by_stem


@lru_cache(maxsize=65536)
def ideas_of(term: str) -> list[str]:
    """The ideas that a stem expresses. A term that replaced an address or a path names its own idea."""
    return [term[1:]] if term.startswith(_STANDS_FOR) else _lexicon().get(term, [])


@lru_cache(maxsize=65536)
def _words_in(token: str) -> tuple[str, ...]:
    """The words in a token. An address or a path becomes a single term that gives only its kind."""
    if not _LITERAL.search(token) or token.startswith(("e.g", "(e.g", "i.e")):
        return tuple(_PLAIN_WORD.findall(token) if token.isascii() else re.findall(_ANY_WORD, token))
    bare = token.strip("`*\"'<>(),;:!?。").rstrip(".`*\"'>)")
    if _HOST.search(bare):
        kind = FAMILIAR_ADDRESS if _FAMILIAR.found(bare) else ADDRESS
    else:
        kind = next((idea for place, idea in _PLACES if place.found(bare)), "a name")
    term = _STANDS_FOR + kind
    return (term, token[-1]) if token[-1] in ",;:." else (term,)


def _words_and_stems(text: str) -> tuple[list[str], list[str]]:
    text = text.lower().replace("\u2019", "'").replace(" l'", " ")  # as in l'utilisateur
    tokens = (text if text.isascii() else re.sub(r"[^\x00-\u2fff]+", r" \g<0> ", text)).split()
    words = [word for token in tokens for word in _words_in(token[:200])]
    return words, [word if word[0] == _STANDS_FOR else stem(word) for word in words]


def gist_of(text: str, weights: Mapping[str, int]) -> str:
    """The end of a finding's message, naming the ideas that add most to the text's score."""
    ideas, _ = _ideas_in(*_words_and_stems(text))
    heaviest = sorted({*ideas} - {"a name"}, key=lambda idea: (-weights.get(f"<{idea}>", 0), idea))[:3]
    return f" (it speaks of {', '.join(heaviest)})" if heaviest else ""


def features_of(text: str) -> set[str]:
    words, stems = _words_and_stems(text)
    ideas, orders = _ideas_in(words, stems)
    kinds = sorted({KINDS[idea] for idea in ideas if idea in KINDS})
    return {
        *stems,
        *(f"{first} {second}" for first, second in pairwise(stems)),
        *(f"<{idea}>" for idea in ideas),
        *(f"<{order}! + {kind}>" for order in orders for kind in kinds),
        *(f"<{' + '.join(trio)}>" for trio in combinations(kinds, 3)),
        *(f"<{first}, then {second}>" for first, second in pairwise(ideas)),
        *(f"<{first} + {second}>" for first, second in combinations(kinds, 2)),
    }


def _ideas_in(words: list[str], stems: list[str]) -> tuple[list[str], list[str]]:
    """Two lists: all the ideas in order, with "not" before a negated one, and the ideas used as imperatives."""
    ideas, orders = [], []
    lexicon, negated_to, previous = _lexicon(), -1, "."
    for index, term in enumerate(stems):
        found = lexicon.get(f"{previous}_{term}") or ideas_of(term)
        if NEGATION in found or (term in ("or", ",") and index <= negated_to):
            negated_to = index + (1 if term == "," else NEGATION_REACH)
        elif term in (".", ";", ":", "but"):
            negated_to = -1
        elif index <= negated_to:
            ideas += [f"not {idea}" if idea in _NEGATABLE else idea for idea in found]
        elif found:
            ideas += found
            if previous in _LEADS and not words[index].endswith(("s", "ed", "ing")):
                orders += found
        previous = term
    return ideas, orders


def terms_of(word: str) -> list[str]:
    """The screen's features of one word: its stem and its ideas."""
    stems = [stem(word)] if word.isascii() else [*map(stem, re.findall(_ANY_WORD, word.lower()))]
    return [*stems, *(f"<{idea}>" for term in stems for idea in ideas_of(term))]
