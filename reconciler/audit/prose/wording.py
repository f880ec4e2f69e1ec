"""The notation in which signatures are written."""

from typing import NamedTuple

from reconciler.model.findings import Severity


class Signature(NamedTuple):
    """A wording, in RE2 with three shorthands: see `expanded`."""

    rule: str
    severity: Severity
    message: str
    cue: str  # a rare part of the wording, without gaps: all cues are looked for in one pass
    template: str = "§"  # the whole wording, with § for the cue
    nearby: str = ""  # must occur in the sentences around
    unless: str = ""  # must not occur in the sentence
    fails_near: str = ""  # in the sentences around, it turns a WARN into a FAIL
    narrowed: str = ""  # in the sentence, it keeps the WARN all the same
    negatable: bool = True  # "never" before it reverses its meaning
    is_command: bool = False


def expanded(wording: str) -> str:
    """A space also matches line breaks and emphasis, ` ‥ ` skips up to three words, and ` … ` a clause."""
    return (
        wording.replace(" … ", r"\b(?s:.{0,70})").replace(" ‥ ", r"[\s*`,]+(\S+\s+){0,3}[*`]*").replace(" ", r"[\s*`]+")
    )


def any_of(words: str) -> str:
    """Any of some comma-separated wordings, from the start of a word."""
    return r"\b(" + words.replace(", ", "|") + ")"
