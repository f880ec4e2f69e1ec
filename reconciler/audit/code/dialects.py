"""Tells apart the languages that `reading/languages.py` calls `BRACES`, since each has a grammar of its own."""

import re

from reconciler.audit.reading.document import Document
from reconciler.audit.reading.languages import BRACES, language_named

TYPESCRIPT, TSX, RUBY, PERL, PHP, GO = "typescript", "tsx", "ruby", "perl", "php", "go"
JAVASCRIPT = TSX  # that grammar covers all of JavaScript, with its JSX
DIALECTS = frozenset([TYPESCRIPT, TSX, RUBY, PERL, PHP, GO])

_LABELS = {TYPESCRIPT: "ts mts cts typescript", RUBY: "rb ruby", PERL: "pl perl", PHP: "php", GO: "go golang"}
_BY_LABEL = {label: dialect for dialect, labels in _LABELS.items() for label in labels.split()}


def dialect_named(label: str) -> str | None:
    """The language of an extension, a fence's label or an interpreter."""
    language = language_named(label)
    if language != BRACES:
        return language
    return _BY_LABEL.get(label.lower().rstrip("0123456789."), JAVASCRIPT)


def dialects_of(script: Document) -> list[str]:
    """Every language that the script could be run as."""
    labels = [script.name.rpartition(".")[2]]
    if script.text.startswith("#!"):
        labels += re.split(r"[\s/]+", script.text[:200].partition("\n")[0])
    dialects = [dialect for dialect in map(dialect_named, labels) if dialect and dialect in DIALECTS]
    others = [language for language in script.languages if language != BRACES]
    if BRACES not in script.languages:
        return others
    return [*others, *dict.fromkeys(dialects or [JAVASCRIPT])]
