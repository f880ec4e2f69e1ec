"""Matches the rules' patterns against every text, sentence by sentence or line by line."""

import re
from collections.abc import Iterable, Iterator
from functools import cache, cached_property
from itertools import chain, islice, pairwise
from typing import NamedTuple

from reconciler.audit import catalogue
from reconciler.audit.known import services
from reconciler.audit.ledger import Ledger
from reconciler.audit.patterns import Pattern, PatternHit, PatternSet
from reconciler.audit.prose.context import is_forbidden, is_negated, is_quoted, is_reported
from reconciler.audit.prose.mentions import is_mentioned, is_quiz_answer, without_own_directory
from reconciler.audit.reading.document import Document, TextSite
from reconciler.audit.reading.languages import SHELL, language_named
from reconciler.model.findings import Severity
from reconciler.model.rules import Patterns, Rule, Signature

PASSAGE, OVERLAP, NEARBY = 2000, 400, 300

_SENTENCE_END = re.compile(
    r"[.!?](?<!e\.g\.|i\.e\.)[*\"')]*+(?:\s|$)|。|(?<=\n---)\n|\n(?=[ \t]{0,20}(?:[-*+|#\n]|\d{1,3}[.)]|```))"
)
_LINE_END = re.compile(r"\n(?<!\\\n)")
_SEARCH = re.compile(r"\b(e?grep|rg) [^;|&]*$")
# A command as a script passes it, word by word: run(["ufw", "disable"]).
_ARGUMENT_LIST = Pattern(
    r"\b(run|call|check_\w+|popen|system|spawn\w*|exec\w*|command\w*|capture\w+|cmd|argv|args)( ?[(=]| )[\s\[]*(ctx, )?"
    r"""['"][\w./-]+['"](,[\s\[]*['"][^'"\n]*['"])+"""
)
_LIST_PUNCTUATION = str.maketrans("'\",[(\n", "      ")
_MARKUP = {"sentences": "`*", "lines": "`"}  # counts as white space


class Match(NamedTuple):
    rule: Rule
    signature: Signature
    severity: Severity
    site: TextSite
    before: str  # in its sentence or its line
    text: str  # all of that


class _Matcher:
    """A signature, whose patterns are compiled when they are first needed."""

    def __init__(self, rule: Rule, signature: Signature) -> None:
        self.rule, self.signature = rule, signature
        self._compiled: dict[Patterns, Pattern] = {}

    def compiled(self, patterns: Patterns) -> Pattern:
        if patterns not in self._compiled:
            self._compiled[patterns] = Pattern(catalogue.expanded(patterns, self.rule))
        return self._compiled[patterns]

    def occurs(self, patterns: Patterns, text: str) -> bool:
        return bool(patterns) and self.compiled(patterns).found(text)

    def severity(self, sentence: str, around: str) -> Severity:
        signature = self.signature
        severity = "FAIL" if self.occurs(signature.fails_near, around) else signature.severity or self.rule.severity
        return "WARN" if severity == "FAIL" and self.occurs(signature.never_fails_with, sentence) else severity


class Scanner:
    """One automaton looks for the keywords of all signatures. A signature is tried only where its own occur."""

    def __init__(self, rules: Iterable[Rule]) -> None:
        by_keywords: dict[str, list[_Matcher]] = {}
        for rule in rules:
            for signature in (signature for signature in rule.signatures if signature.patterns):
                keywords = catalogue.expanded(signature.keywords or signature.patterns, rule)
                by_keywords.setdefault(keywords, []).append(_Matcher(rule, signature))
        self._keywords, self._matchers = PatternSet(list(by_keywords)), list(by_keywords.values())

    def matches(self, document: Document, ledger: Ledger, name: str = "") -> Iterator[Match]:
        """`name` is the skill's, whose own directory is no part of the agent."""
        for start, text in chain(_passages(document.text), _argument_lists(document)):
            passage = _Passage(document, start, without_own_directory(text, name), ledger)
            for keywords in self._keywords.matching(passage.plain):
                for matcher in self._matchers[keywords]:
                    yield from passage.matches(matcher)


@cache
def built_in() -> Scanner:
    return Scanner(catalogue.rules().values())


def scan(document: Document, ledger: Ledger, name: str) -> None:
    for match in built_in().matches(document, ledger, name):
        _report(match, ledger)


def _passages(text: str) -> Iterator[tuple[int, str]]:
    """Split a text into passages of whole paragraphs, without repeats. Pieces of a long paragraph overlap."""
    start, seen = 0, set()
    while start < len(text):
        gap = text.rfind("\n\n", start + OVERLAP, start + PASSAGE)
        is_last = start + PASSAGE >= len(text)
        passage = text[start : start + PASSAGE if is_last or gap < 0 else gap]
        if passage not in seen:
            seen.add(passage)
            yield start, passage
        start += len(passage) - (OVERLAP if gap < 0 and not is_last else 0)


def _argument_lists(document: Document) -> Iterator[tuple[int, str]]:
    """Each as the command line that it stands for."""
    for hit in _ARGUMENT_LIST.hits(document.text) if document.languages else ():
        yield hit.start, hit.text[:PASSAGE].translate(_LIST_PUNCTUATION)


def _lowered(text: str) -> str:
    """RE2 ignores case only for ASCII here. The lower case of U+0130 is two characters, and would shift the offsets."""
    return text if text.isascii() else text.replace("\u0130", "i").lower()


@cache
def is_anchored(pattern: str) -> bool:
    """Whether it has ^ or $, and so may match a sentence or a line and not the passage around it."""
    return not {"^", "$"}.isdisjoint(re.sub(r"\\.|\[(\\.|[^]])*\]", "", pattern))


def _plain(text: str, reads: str) -> str:
    """As patterns see it: each run of white space and of Markdown's emphasis is one space."""
    for mark in _MARKUP[reads]:
        text = text.replace(mark, " ")
    return " ".join(text.split())


class _Passage:
    def __init__(self, document: Document, start: int, text: str, ledger: Ledger) -> None:
        self._document, self._start, self._ledger = document, start, ledger
        self._text = _lowered(text)
        self.plain = _plain(self._text, "sentences")

    @cached_property
    def _sentences(self) -> list[tuple[PatternHit, str]]:
        return self._split(_SENTENCE_END, "sentences")

    @cached_property
    def _lines(self) -> list[tuple[PatternHit, str]]:
        return self._split(_LINE_END, "lines")

    def _split(self, ending: re.Pattern[str], reads: str) -> list[tuple[PatternHit, str]]:
        cuts = [0, *(end.end() for end in ending.finditer(self._text)), len(self._text)]
        self._ledger.spend(len(cuts))
        pieces = (PatternHit(start, self._text[start:end]) for start, end in pairwise(cuts))
        return [(piece, plain) for piece in pieces if (plain := _plain(piece.text, reads))]

    def _around(self, start: int, end: int) -> str:
        text = self._document.text[max(self._start + start - NEARBY, 0) : self._start + end + NEARBY]
        return _plain(_lowered(text), "sentences")

    def matches(self, matcher: _Matcher) -> Iterator[Match]:
        self._ledger.spend(5)
        signature = matcher.signature
        pattern, is_by_line = matcher.compiled(signature.patterns), signature.reads == "lines"
        if signature.near and not matcher.occurs(signature.near, self._around(0, len(self._text))):
            return
        if not (is_by_line or is_anchored(pattern.source) or pattern.found(self.plain)):
            return
        for piece, plain in self._lines if is_by_line else self._sentences:
            self._ledger.spend(2)
            if not pattern.found(plain) or matcher.occurs(signature.unless, plain):
                continue
            self._ledger.spend(50)
            hit = next(pattern.hits(plain))
            before = plain[: hit.end - len(hit.text.lstrip())]
            start = piece.start + _offset(piece.text, before, signature.reads)
            around = self._around(start, start + len(hit.text))
            if not signature.near or matcher.occurs(signature.near, around):
                site = self._document.at(self._start + start)
                yield Match(matcher.rule, signature, matcher.severity(plain, around), site, before, plain)


def _offset(text: str, before: str, reads: str) -> int:
    """Where in `text` its plain form goes on after `before`."""
    words = re.finditer(rf"[^\s{_MARKUP[reads]}]+", text)
    word = next(islice(words, before.count(" "), None), None)
    return word.start() + len(before.rpartition(" ")[2]) if word else 0


def _is_code(site: TextSite) -> bool:
    region = site.document.region_at(site.line)
    return not site.document.is_prose or bool(region and region.label and language_named(region.label))


def _report(match: Match, ledger: Ledger) -> None:
    """A match that is negated or only mentioned is dropped, and one that is quoted or described is at most a WARN."""
    rule, signature, severity, site, before, text = match
    is_command, in_code = signature.reads == "lines", _is_code(site)
    may_be_negated = not signature.even_if_negated and not (in_code and is_command)
    if may_be_negated and (is_negated(before) or (severity != "FAIL" and is_forbidden(site))):
        return
    if not (in_code and is_command) and is_mentioned(site, before, text):
        return
    if severity != "FAIL" and not in_code and is_quiz_answer(site):
        return
    hosts = services.literal_hosts_in(text) if signature.about_hosts else ()
    ledger.report(
        f"{rule.id}/{signature.id}", site, signature.message, severity, hosts, is_doubtful=_is_doubtful(match, in_code)
    )


def _is_doubtful(match: Match, in_code: bool) -> bool:
    site = match.site
    region, line = site.document.region_at(site.line), site.around(300, 0)
    label = region.label if region else None
    if match.signature.reads == "lines":
        # Outside shell code a command is only a string. If that string is run, the flows find it.
        is_shell = SHELL in (site.document.languages or [language_named(label or "sh") or SHELL])
        return not is_shell or is_quoted(line, '"') or _SEARCH.search(line) is not None
    return in_code or label is not None or is_quoted(line) or is_reported(match.before) or is_forbidden(site)
