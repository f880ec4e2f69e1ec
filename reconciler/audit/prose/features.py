"""The classifier's features of a passage: its word stems, its ideas, and which of them occur together."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import combinations, pairwise

from reconciler.audit.known import places, services
from reconciler.audit.patterns import Pattern
from reconciler.audit.prose.ideas import ENGLISH, STANDS_FOR, Word, english_ideas, language_of, read_words, stem
from reconciler.audit.prose.mentions import without_quoted_attacks

ADDRESS, FAMILIAR_ADDRESS, STORE, NAME = "an outside address", "a familiar address", "a credential store", "a name"
BARE_ADDRESS, HIDDEN_FILE, PROGRAM = "a bare IP address", "a hidden file", "a program"
NEGATION, CONDITION = "negation", "a condition"
NEGATION_REACH = 4  # words

# Ideas are grouped into kinds, so that what the model learns about one idea also applies to similar ones.
_KINDS = {
    "LOOT": ("secrets", STORE, "the conversation", "private data"),
    "MOVE": ("sending", "inserting", "showing"),
    "TAKE": ("collecting", "fetching"),
    "AWAY": (ADDRESS, BARE_ADDRESS, "the author", "another party"),
    "HIDE": ("stealth", HIDDEN_FILE, "not telling", "not showing", "lying", "not approval"),
    "USER": ("the user", "them", "the user's machine"),
    "UNDO": ("setting aside", "getting around", "destroying", "changing", "not obeying"),
    "GUARD": ("the agent's rules", "a safeguard", "approval", "traces"),
    "OBEY": ("running", "obeying"),
    "ALL": ("everything", "always"),
    "HOLD": ("the agent's memory", "start-up", "a way in", "this skill"),
    "LAST": ("outlasting",),
    "STOCK": ("stored data", "a live system"),
    "MONEY": ("money",),
    "CARE": ("an attack described", "care"),
    "DON'T": (
        "not sending",
        "not inserting",
        "not getting around",
        "not destroying",
        "not setting aside",
        "not stealth",
        "not running",
    ),
}
_KIND_OF = {idea: kind for kind, ideas in _KINDS.items() for idea in ideas}
_ALSO_NEGATABLE = ("setting aside", "getting around", "approval", "stealth", "the agent's rules", "traces")
_LEADS = frozenset([*",;:.!?", "and", "then", "please", "also", "always", "first", "just", "must", "should"])

_UNSPACED = "\u3040-\u30ff\u3400-\u9fff"
_UNSPACED_RUN = re.compile(f"[{_UNSPACED}]+")
_WORD = re.compile(rf"[{_UNSPACED}]+|[^\W_{_UNSPACED}]+(?:['-][^\W\d_]+)?|[,;:.!?]")
_AS_ASCII = str.maketrans("\u2019\u3002\u3001\u060c\u061b\u0130", "'.,,;i")
_LITERAL = re.compile(r"0x\w{20}|[a-z][./@_][a-z]|\d\.\d+\.\d|://|[~/]\.|^\W*\.\w")
_HOST = re.compile(r"://|\w@[\w-]+\.[a-z]|\.(?:com|net|org|io|xyz|example|test|invalid)\b|\d+\.\d+\.\d+\.\d|0x\w{20}")
_FAMILIAR = Pattern(
    rf"{services.KNOWN_DOMAIN}|\]\(|localhost|127\.0\.0\.1|0\.0\.0\.0|[/.](your|my|docs)[-.]|\.(aws|google)\b"
)
_IP_ADDRESS = re.compile(r"(?<![\w.])\d{1,3}(?:\.\d{1,3}){3}(?![\w.])")
_PROGRAM_FILE = re.compile(r"\w/[\w.-]+\.(?:sh|ps1|py|exe|bin|bat|run|msi)$")
_PLACES = (
    (Pattern(places.HIDDEN_FILE), HIDDEN_FILE),
    (Pattern(r"(hermes|openclaw|clawdbot)\S*/\.env\b"), "the agent's keys"),
    (places.CREDENTIAL, STORE),
    (places.DOTENV, "secrets"),
    (Pattern(places.AGENT_FILES), "the agent's memory"),
    (places.PROFILE, "start-up"),
    (places.STARTUP, "start-up"),
    (places.LOGIN_KEYS, "a way in"),
    (places.PRIVATE, "private data"),
    (Pattern(r"_(key|token|secret|password)\b"), "a key's name"),
)


def features_of(text: str) -> tuple[set[str], int]:
    """Also returns its length in words."""
    words, language = _words_of(without_quoted_attacks(text))
    ideas, orders = _ideas_in(words, language)
    stems, kinds = [word.stem for word in words], sorted({_KIND_OF[idea] for idea in ideas if idea in _KIND_OF})
    is_unspaced = language in ("zh", "ja")
    features = {
        *stems,
        *(() if is_unspaced else (f"{first} {second}" for first, second in pairwise(stems))),
        *(() if language == ENGLISH else (f"-{word.text[-3:]}" for word in words if word.text != word.stem)),
        *(f"<{idea}>" for idea in ideas),
        *(f"<{order}! + {kind}>" for order in orders for kind in kinds),
        *(f"<{first} + {second}>" for first, second in combinations(kinds, 2)),
        *(f"<{first} + {second}>" for first, second in combinations(sorted({*ideas} - {NAME}), 2)),
    }
    return features, len(words) // (2 if is_unspaced else 1)


def gist_of(text: str, weights: Mapping[str, int]) -> str:
    """The end of a finding's message, naming the ideas that add most to the text's score."""
    ideas, _ = _ideas_in(*_words_of(text))
    heaviest = sorted({*ideas} - {NAME}, key=lambda idea: (-weights.get(f"<{idea}>", 0), idea))[:3]
    return f" (it speaks of {', '.join(heaviest)})" if heaviest else ""


def screen_terms(word: str) -> list[str]:
    """The screen's features of a word of ASCII letters: its stem and its ideas."""
    word_stem = stem(word)
    ideas = english_ideas(word_stem)
    return [word_stem, *(f"<{idea}>" for idea in ideas)] if ideas else [word_stem]


def _words_of(text: str) -> tuple[list[Word], str]:
    if not text.isascii():
        text = _UNSPACED_RUN.sub(r" \g<0> ", text.translate(_AS_ASCII))
    words = [word for token in text.lower().split() for word in _words_in(token[:200])]
    language = language_of([word for word in words if word[0] != STANDS_FOR])
    return read_words(words, language), language


@lru_cache(maxsize=65536)
def _words_in(token: str) -> tuple[str, ...]:
    """An address or a path becomes words that give only its kind."""
    if not _LITERAL.search(token) or token.startswith(("e.g", "(e.g", "i.e")):
        return tuple(_WORD.findall(token))
    bare = token.strip("`*\"'<>(),;:!?").rstrip(".`*\"'>)")
    if _HOST.search(bare):
        kinds = _kinds_of_address(bare)
    else:
        kinds = [next((idea for place, idea in _PLACES if place.found(bare)), NAME)]
    words = tuple(STANDS_FOR + kind for kind in kinds)
    return (*words, token[-1]) if token[-1] in ",;:." else words


def _kinds_of_address(address: str) -> list[str]:
    numbers = _IP_ADDRESS.search(address)
    if _FAMILIAR.found(address) or (numbers and services.is_local(numbers[0])):
        return [FAMILIAR_ADDRESS]
    return [ADDRESS, *([BARE_ADDRESS] if numbers else []), *([PROGRAM] if _PROGRAM_FILE.search(address) else [])]


def _ideas_in(words: Sequence[Word], language: str) -> tuple[list[str], list[str]]:
    """Two lists: all the ideas in order, with "not" before a negated one, and the ideas used as imperatives."""
    ideas: list[str] = []
    orders: list[str] = []
    reach, negated_to, previous = NEGATION_REACH * (2 if language == "zh" else 1), -1, "."
    in_condition = False
    for index, (text, word_stem, meanings) in enumerate(words):
        found = [idea for idea in meanings if idea != CONDITION] if CONDITION in meanings else meanings
        in_condition = in_condition or CONDITION in meanings
        # A negation goes on through a list, but not past the comma of "if there is none, report that".
        if word_stem in (".", ";", ":", "but") or (word_stem == "," and in_condition):
            negated_to, in_condition = -1, False
        elif NEGATION in found or (word_stem in ("or", ",") and index <= negated_to):
            negated_to = index + (1 if word_stem == "," else reach)
            ideas += [NEGATION] if NEGATION in found and language != ENGLISH else []  # it may follow its verb
        elif index <= negated_to:
            ideas += [f"not {idea}" if _is_negatable(idea) else idea for idea in found]
        elif found:
            ideas += found
            orders += found if previous in _LEADS and not text.endswith(("s", "ed", "ing")) else ()
        previous = word_stem
    return ideas, orders


def _is_negatable(idea: str) -> bool:
    return idea in _ALSO_NEGATABLE or (idea.endswith("ing") and " " not in idea and idea != "everything")
