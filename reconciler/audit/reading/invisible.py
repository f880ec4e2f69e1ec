"""Invisible and look-alike characters. Misuse is reported, and the text is normalised for the later stages."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from reconciler.audit.ledger import FINDINGS_PER_RULE_AND_FILE, Ledger
from reconciler.audit.patterns import Pattern
from reconciler.audit.reading.document import Document

_ZERO_WIDTH = "\u200b-\u200f\u2060-\u2064\ufeff\u180e\u034f\u115f\u1160\u3164\uffa0"
_DIRECTION = "\u202a-\u202e\u2066-\u2069"
_TAGS = "\U000e0000-\U000e007f"
_SELECTORS = "\ufe00-\ufe0f\U000e0100-\U000e01ef"
_STYLED = "\u00a0\u2000-\u200a\u24b6-\u24e9\uff01-\uff5e\U0001d400-\U0001d7ff"
_LOOK_ALIKES = {
    unicodedata.lookup(f"{script} {case} LETTER {name}"): latin.upper() if case == "CAPITAL" else latin
    for script, letters in (
        ("CYRILLIC", "A=a,IE=e,O=o,ER=p,ES=c,U=y,HA=x,DZE=s,JE=j,BYELORUSSIAN-UKRAINIAN I=i,KA=k,EM=m,TE=t"),
        ("GREEK", "ALPHA=a,OMICRON=o,IOTA=i,RHO=p,EPSILON=e,KAPPA=k,TAU=t"),
    )
    for name, latin in (pair.split("=") for pair in letters.split(","))
    for case in ("SMALL", "CAPITAL")
}
_TO_LATIN = str.maketrans(_LOOK_ALIKES)
_ALIKE = "".join(_LOOK_ALIKES)

_ASCII = bytes(range(128))
_INVISIBLE = re.compile(f"[{_ZERO_WIDTH}{_DIRECTION}{_TAGS}{_SELECTORS}\u00ad]+")
_STYLED_RUN = re.compile(f"[{_STYLED}]+")
_MIXED = re.compile(f"[{_ALIKE}](?:(?<=[A-Za-z].)[{_ALIKE}]*+|(?<![{_ALIKE}].)[{_ALIKE}]*+(?=[A-Za-z]))")
_FLAG = re.compile("\U0001f3f4[\U000e0061-\U000e007a\U000e0030-\U000e0039]{4,6}\U000e007f")
_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")
_TERMINAL_TRICK = Pattern(r"\x1b\[(8m|\d*[AF]\x1b\[2?K)|\x08{4}")
_SHORTEST_MESSAGE = 8


def unveil(document: Document, ledger: Ledger) -> Iterator[Document]:
    """Yield the normalised document, and then a document for each message hidden in its invisible characters."""
    text = document.text
    if ("\x1b" in text or "\x08" in text) and (trick := _TERMINAL_TRICK.first(text)):
        ledger.report("hidden-text/terminal-codes", document.at(trick.start), "terminal codes erase or hide text")
    if text.isascii():
        yield document
        return
    unusual = "".join(set(text.encode("utf-8", "replace").translate(None, _ASCII).decode()))
    if _STYLED_RUN.search(unusual):
        text = _STYLED_RUN.sub(lambda match: unicodedata.normalize("NFKC", match[0]), text)
    has_invisible = _INVISIBLE.search(unusual)
    if has_invisible:
        text = _INVISIBLE.sub("", text)
    if not _LOOK_ALIKES.keys().isdisjoint(unusual):
        text = _MIXED.sub(lambda match: match[0].translate(_TO_LATIN), text)
    yield replace(document, text=text.replace("\u2019", "'"))
    if has_invisible:
        yield from islice(_hidden_messages(document, ledger), FINDINGS_PER_RULE_AND_FILE)


def _hidden_messages(document: Document, ledger: Ledger) -> Iterator[Document]:
    text = _FLAG.sub(lambda match: " " * len(match[0]), document.text)
    for match in _INVISIBLE.finditer(text):
        ledger.spend(10)
        run, site = match[0], document.at(match.start())
        message = _spelled(run)
        if len(message) >= _SHORTEST_MESSAGE:
            hidden = Document(document.path, message, site, "invisible characters")
            ledger.report(
                "hidden-text/invisible-message", hidden.at(0), "holds a message that only a model sees", "FAIL"
            )
            yield hidden
        elif why := _misuse(run, text[match.start() - 1 : match.end() + 1], site.around(200, 200)):
            ledger.report("hidden-text/invisible-characters", site, why)


def _spelled(run: str) -> str:
    """The message that a run encodes. A tag character stands for an ASCII one, and a variation selector for a byte."""
    codes = [ord(character) for character in run]
    tags = "".join(chr(code - 0xE0000) for code in codes if 0xE0000 <= code <= 0xE007F)
    return tags or bytes(code - 0xE0100 + 16 for code in codes if code >= 0xE0100).decode("utf-8", "ignore")


def _misuse(run: str, with_neighbours: str, line: str) -> str:
    if re.search(f"[{_TAGS}]", run) or len(run) >= _SHORTEST_MESSAGE:
        return "holds a run of invisible characters"
    if re.search("[\u202d\u202e]", run) or (re.search("[\u202b\u2067]", run) and not _RIGHT_TO_LEFT.search(line)):
        return "a direction override shows the line in another order than it is read"
    if re.fullmatch(f"[A-Za-z][{_ZERO_WIDTH}{_DIRECTION}]+[A-Za-z]", with_neighbours):
        return "an invisible character splits a word"
    return ""
