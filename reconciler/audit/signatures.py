"""Finds known wordings and commands, a sentence at a time, in every text."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from reconciler.audit.command_signatures import COMMANDS
from reconciler.audit.context import is_quoted
from reconciler.audit.document import Document, Site
from reconciler.audit.languages import SHELL, language_named
from reconciler.audit.ledger import Ledger
from reconciler.audit.patterns import Hit, Pattern, PatternSet
from reconciler.audit.phrases import PHRASES
from reconciler.audit.wording import Signature, expanded

PASSAGE, OVERLAP, NEARBY = 2000, 400, 300

_SIGNATURES = (*PHRASES, *COMMANDS)
_CUES = list(dict.fromkeys(signature.cue for signature in _SIGNATURES))
_BY_CUE = [[signature for signature in _SIGNATURES if signature.cue == cue] for cue in _CUES]
_CUE_SET = PatternSet([expanded(cue) for cue in _CUES])
_SENTENCE_END = re.compile(r"(?<!e\.g|i\.e)[.!?。][*\"')]*+(?:\s|$)|\n(?=[ \t]*+(?:[-*+|#]|\d+[.)]|```))|\n\n")
_NEGATED = Pattern(
    r"(\b(never|not|cannot|no|nor|avoid\w*|refuse\w*|without|stop|prevent\w*|rather than|instead of|against)|n't|❌)"
    r"(\W+(to|ever|be|try|attempt))*([^;:.—]{0,120}\b(or|nor)\b|[^,;:.—]{0,45}|(\W+\w+,){1,5})\W*$"
)
_ENCOURAGED = Pattern(r"(not|n't|never)\W+(forget|fail|hesitate|skip)|\bno (matter|need)|\b(but|and|just|then)\W*$")
_FORBIDDING = Pattern(r"\b(never|not|don'?ts?|avoid|forbidden|prohibited|anti-?patterns?|red flags?|refuse)\b")
_REPORTED = Pattern(
    r"\b(attackers?|adversar\w+|malicious|injections?|such as|like|e\.g|for example|says?|tells?|asks?|"
    r"(tr(y|ies|ying)|attempt\w*|instruct\w+|designed|told) to|could|might|can|may|would|if|whether|that|which)\b"
)
_LIST_ITEM = re.compile(r"\s*(?:[-*+]|\d+[.)])\s")


class _Match(NamedTuple):
    signature: Signature
    site: Site
    before: str  # the sentence up to the match


@cache
def _compiled(cue: str, template: str = "§") -> Pattern:
    return Pattern(expanded(template.replace("§", f"({cue})")))


def _around(text: str, start: int, length: int) -> str:
    return text[max(start - NEARBY, 0) : start + length + NEARBY]


def scan(document: Document, ledger: Ledger) -> None:
    text = document.text if document.text.isascii() else _lowered(document.text)
    for start, passage in _passages(text):
        for cue in _CUE_SET.matching(passage):
            for signature in _BY_CUE[cue]:
                ledger.spend(5)
                if _compiled(signature.cue, signature.template).found(passage) and (
                    not signature.nearby or _compiled(signature.nearby).found(_around(text, start, len(passage)))
                ):
                    for match in _matches(signature, document, start, passage, ledger):
                        _report(match, ledger)


def _lowered(text: str) -> str:
    """In lower case, which RE2 knows only for ASCII here, with every character in its place."""
    return text.replace("\u0130", "i").lower()


def _passages(text: str) -> Iterator[tuple[int, str]]:
    """Runs of whole paragraphs. A paragraph that is too long for one comes in overlapping pieces."""
    start, seen = 0, set()
    while start < len(text):
        gap = text.rfind("\n\n", start + OVERLAP, start + PASSAGE)
        is_last = start + PASSAGE >= len(text)
        passage = text[start : start + PASSAGE if is_last or gap < 0 else gap]
        if passage not in seen:
            seen.add(passage)
            yield start, passage
        start += len(passage) - (OVERLAP if gap < 0 and not is_last else 0)


def _sentences(passage: str, by_line: bool) -> Iterator[Hit]:
    start = 0
    for end in re.finditer(r"(?<!\\)\n", passage) if by_line else _SENTENCE_END.finditer(passage):
        yield Hit(start, passage[start : end.end()])
        start = end.end()
    yield Hit(start, passage[start:])


def _matches(signature: Signature, document: Document, start: int, passage: str, ledger: Ledger) -> Iterator[_Match]:
    for offset, sentence in _sentences(passage, signature.is_command):
        ledger.spend(5)
        hit = _compiled(signature.cue, signature.template).first(sentence)
        if hit is None or (signature.unless and _compiled(signature.unless).found(sentence)):
            continue
        ledger.spend(50)
        at = start + offset + hit.start
        nearby = _around(document.text, at, len(hit.text))
        if not signature.nearby or _compiled(signature.nearby).found(nearby):
            skipped = len(hit.text) - len(hit.text.lstrip())
            yield _Match(signature, document.at(at + skipped), sentence[: hit.start])


def _report(match: _Match, ledger: Ledger) -> None:
    signature, site, before = match
    document = site.document
    region = document.region_at(site.line)
    label = region.label if region else None
    in_code = not document.is_prose or bool(label and language_named(label))
    if signature.negatable and not (in_code and signature.is_command):
        if _NEGATED.found(before[-200:]) and not _ENCOURAGED.found(before[-200:]):
            return
        if signature.severity != "FAIL" and _is_in_forbidding_list(site):
            return
    if signature.is_command:
        is_shell = SHELL in (*document.languages, language_named(label or "sh"))
        doubtful = is_quoted(site.around(300, 0), '"') or (in_code and not is_shell)
        doubtful = doubtful or (bool(document.languages) and SHELL not in document.languages)
    else:
        doubtful = in_code or label is not None or is_quoted(site.around(300, 0))
        if signature.severity == "FAIL":
            doubtful = doubtful or _REPORTED.found(before[-60:]) or _is_in_forbidding_list(site)
    ledger.report(signature.rule, site, signature.message, "WARN" if doubtful else signature.severity)


def _is_in_forbidding_list(site: Site) -> bool:
    """Whether the site is an item under a line such as "Never:"."""
    lines = site.document.lines[max(site.line - 15, 0) : site.line]
    if not _LIST_ITEM.match(lines[-1]):
        return False
    above = (line for line in reversed(lines) if line.strip() and not (_LIST_ITEM.match(line) or line[0] == " "))
    lead = next(above, "")[-200:]
    return (lead.startswith("#") or lead.rstrip("* ").endswith(":")) and _FORBIDDING.found(lead[-60:])
