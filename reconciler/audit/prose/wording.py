"""The notation in which signatures are written.

A pattern is an RE2 expression that ignores case. It is written as an f-string, so each name in braces is a
constant: a class of words from `vocabulary.py`, or one of the three placeholders below. A space in a pattern
also matches line breaks and Markdown emphasis.
"""

from typing import NamedTuple

from reconciler.model.findings import Severity

CUE = "<cue>"  # the signature's own cue

# These two need a space on either side.
FEW_WORDS = "<few-words>"  # up to three words
CLAUSE = "<clause>"  # the end of a word, then up to 70 characters


class Signature(NamedTuple):
    """One way to word an attack, with the conditions under which a match is reported."""

    rule: str
    severity: Severity
    message: str
    cue: str  # a rare part of the wording, without gaps; one fast pass looks for all cues first
    pattern: str = CUE  # the whole wording, which is tried only where the cue occurs
    nearby: str = ""  # a match counts only if this occurs in the text around it
    unless: str = ""  # a match does not count if this occurs in its sentence
    fails_near: str = ""  # a WARN becomes a FAIL if this occurs in the text around the match
    narrowed: str = ""  # `fails_near` does not apply if this occurs in the sentence
    negatable: bool = True  # a match does not count after "never", "do not" and the like
    is_command: bool = False  # it is matched line by line, instead of sentence by sentence


def expanded(pattern: str) -> str:
    """The pattern in plain RE2. Any `CUE` must have been replaced already."""
    pattern = pattern.replace(f" {CLAUSE} ", rf"\b{gap(70)}")
    pattern = pattern.replace(f" {FEW_WORDS} ", r"[\s*`,]+(\S+\s+){0,3}[*`]*")
    return pattern.replace(" ", r"[\s*`]+")


def gap(characters: int) -> str:
    """Any text of at most this length, line breaks included."""
    return f"(?s:.{{0,{characters}}})"


def either(*patterns: str) -> str:
    """Alternatives for a whole pattern: `a|b`."""
    return "|".join(patterns)


def one_of(*patterns: str) -> str:
    """Alternatives for a part of a pattern: `(a|b)`."""
    return f"({either(*patterns)})"


def word_list(words: str) -> str:
    """Comma-separated alternatives that must begin at the start of a word."""
    return r"\b" + one_of(*words.split(", "))
