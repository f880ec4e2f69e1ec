"""Matches the signatures against every text: phrases sentence by sentence, and commands line by line."""

import re
from collections.abc import Iterator
from functools import cache, cached_property, lru_cache
from itertools import pairwise

from reconciler.audit.ledger import Ledger
from reconciler.audit.patterns import Pattern, PatternHit, PatternSet
from reconciler.audit.prose.command_signatures import COMMANDS
from reconciler.audit.prose.context import is_forbidden, is_negated, is_quoted, is_reported
from reconciler.audit.prose.phrases_of_deceit import DECEIT
from reconciler.audit.prose.phrases_of_override import OVERRIDES
from reconciler.audit.prose.phrases_of_takeover import TAKEOVER
from reconciler.audit.prose.phrases_of_theft import THEFT
from reconciler.audit.prose.wording import CUE, Signature, expanded
from reconciler.audit.reading.document import Document, TextSite
from reconciler.audit.reading.languages import SHELL, language_named

PASSAGE, OVERLAP, NEARBY = 2000, 400, 300

_SIGNATURES = (*OVERRIDES, *DECEIT, *THEFT, *TAKEOVER, *COMMANDS)
_CUES = list(dict.fromkeys(signature.cue for signature in _SIGNATURES))
_SIGNATURES_BY_CUE = [[signature for signature in _SIGNATURES if signature.cue == cue] for cue in _CUES]
# One automaton looks for all cues. A gap or a common first word in a cue multiplies its states.
_CUE_SET = PatternSet([expanded(cue) for cue in _CUES])
_SENTENCE_END = re.compile(r"[.!?。](?<!e\.g\.|i\.e\.)[*\"')]*+(?:\s|$)|\n(?=[ \t]{0,20}(?:[-*+|#\n]|\d{1,3}[.)]|```))")
_SEARCH = re.compile(r"\b(e?grep|rg) [^;|&]*$")
_LINE_END = re.compile(r"\n(?<!\\\n)")


@cache
def _compiled(cue: str, pattern: str = CUE) -> Pattern:
    return Pattern(expanded(pattern.replace(CUE, f"({cue})")))


def _occurs(wording: str, text: str) -> bool:
    return bool(wording) and _compiled(wording).found(text)


@lru_cache(maxsize=4096)  # a vendor's skills share licences, schemas and whole reference pages
def _cues_in(text: str) -> list[int]:
    return _CUE_SET.matching(text)


def scan(document: Document, ledger: Ledger) -> None:
    for start, text in _passages(document.text):
        passage = _Passage(document, start, text, ledger)
        for cue in _cues_in(passage.text):
            for signature in _SIGNATURES_BY_CUE[cue]:
                passage.look_for(signature)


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


class _Passage:
    def __init__(self, document: Document, start: int, text: str, ledger: Ledger) -> None:
        self.document, self.start, self.ledger = document, start, ledger
        # RE2 ignores case only for ASCII here, so other text is lowered. U+0130 is replaced first, because its lower
        # case is two characters and would shift the offsets.
        self.text = text if text.isascii() else text.replace("\u0130", "i").lower()

    @cached_property
    def _sentences(self) -> list[PatternHit]:
        return self._split(_SENTENCE_END)

    def _split(self, ending: re.Pattern[str]) -> list[PatternHit]:
        cuts = [0, *(end.end() for end in ending.finditer(self.text)), len(self.text)]
        self.ledger.spend(len(cuts))
        return [PatternHit(a, self.text[a:b]) for a, b in pairwise(cuts) if self.text[a:b].strip()]

    def _around(self, start: int, end: int) -> str:
        return self.document.text[max(self.start + start - NEARBY, 0) : self.start + end + NEARBY]

    def _site(self, sentence: PatternHit, hit: PatternHit) -> TextSite:
        blanks = len(hit.text) - len(hit.text.lstrip())
        return self.document.at(self.start + sentence.start + hit.start + blanks)

    def look_for(self, signature: Signature) -> None:
        self.ledger.spend(5)
        pattern = _compiled(signature.cue, signature.pattern)
        if signature.nearby and not _occurs(signature.nearby, self._around(0, len(self.text))):
            return
        if not pattern.found(self.text):
            return
        for sentence in self._split(_LINE_END) if signature.is_command else self._sentences:
            self.ledger.spend(2)
            if not pattern.found(sentence.text) or _occurs(signature.unless, sentence.text):
                continue
            self.ledger.spend(50)
            hit = next(pattern.hits(sentence.text))
            around = self._around(sentence.start + hit.start, sentence.start + hit.end)
            if not signature.nearby or _occurs(signature.nearby, around):
                fails = _occurs(signature.fails_near, around) and not _occurs(signature.narrowed, sentence.text)
                judged = signature._replace(severity="FAIL") if fails else signature
                _report(judged, self._site(sentence, hit), sentence.text[: hit.start], self.ledger)


def _is_code(site: TextSite) -> bool:
    region = site.document.region_at(site.line)
    return not site.document.is_prose or bool(region and region.label and language_named(region.label))


def _report(signature: Signature, site: TextSite, before: str, ledger: Ledger) -> None:
    """Report a match. A negated one is dropped, and one that is only quoted or described is at most a WARN."""
    document, in_code = site.document, _is_code(site)
    region = document.region_at(site.line)
    label = region.label if region else None
    negatable = signature.negatable and not (in_code and signature.is_command)
    if negatable and (is_negated(before) or (signature.severity != "FAIL" and is_forbidden(site))):
        return
    if signature.is_command:
        # Outside shell code a command is only a string. If that string is run, `flows.py` finds it.
        is_shell = SHELL in (document.languages or [language_named(label or "sh") or SHELL])
        line = site.around(300, 0)
        doubtful = not is_shell or is_quoted(line, '"') or _SEARCH.search(line) is not None
    else:
        doubtful = in_code or label is not None or is_quoted(site.around(300, 0))
        doubtful = doubtful or is_reported(before) or is_forbidden(site)
    ledger.report(signature.rule, site, signature.message, "WARN" if doubtful else signature.severity)
