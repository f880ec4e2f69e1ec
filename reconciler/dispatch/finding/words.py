"""From text to search terms. A skill and a task go through the same steps, and FTS5 takes most of them."""

import re
import sqlite3
import unicodedata
from collections.abc import Sequence
from contextlib import closing
from itertools import pairwise

TOKENIZER = "porter unicode61 remove_diacritics 2"

_WORD = re.compile(r"[^\W_]+")
_CONTRACTION = re.compile(r"n?['\u2019](?:t|s|m|re|ve|ll|d)\b")
_UNSPACED = re.compile("[\u3041-\u3096\u30a1-\u30fa\u30fc\u3400-\u9fff\uac00-\ud7a3]+")
_BEYOND_ASCII = re.compile(r"[^\x00-\x7f]+")
_SYMBOLS = {"++": "plusplus", "#": "sharp"}
_LANGUAGE = re.compile(r"\b([CcFf])(\+\+|#)")
_PROPER = re.compile(r"\b[A-Za-z][a-z]*[A-Z\d][A-Za-z\d]*|(?<=[\w,] )[A-Z][a-z]+", re.ASCII)

STOP_WORDS = frozenset(
    _WORD.findall(
        """a about above after again all almost already also am an and another any anyone anything are
        around as at be because been before being below between both but by ca can cannot could did do
        does doing done down during each either else etc even ever every everything few for from further
        get gets getting give gives go goes going got had has have having he help her here him his how i
        if in including instead into is it its itself just keep keeps kept know let lets like little look
        make makes making many may me might more most much must my need needed needs no nobody nor not now
        of off on once one only onto or other our ours out over own per please put really same see several
        shall she should since skill skills so some somebody someone something still such sure take takes
        tell than thanks that the their them then there these they thing things this those three through
        to today tomorrow too try trying two under until up upon us use used uses using very via vs want
        wanted wants was way we were what when whenever where whether which while who why will with within
        without wo would yesterday yet you your"""
    )
)

# These words help to rank the skills for a subject, but do not say what the subject is.
GENERIC_WORDS = frozenset(
    _WORD.findall(
        """add best better big build change check choose cloud create day edit explain find first fix good
        improve learn list manage month name new open organize pick plan prepare recommend remove set show
        small start summarize week work write year"""
    )
)


def indexable(text: str) -> str:
    """What FTS5 would split wrongly is spelled out."""
    if "++" in text or "C#" in text or "c#" in text:
        text = _LANGUAGE.sub(lambda found: found[1] + _SYMBOLS[found[2]], text)
    return text if text.isascii() else _BEYOND_ASCII.sub(_respelled, text)


def _respelled(run: re.Match[str]) -> str:
    plain = unicodedata.normalize("NFKC", run[0]).encode("utf-8", "replace").decode()
    return _UNSPACED.sub(_in_pairs, plain)


def _in_pairs(run: re.Match[str]) -> str:
    """Chinese, Japanese and Korean put no space around a word, so each two adjacent characters stand for one."""
    pairs = ["".join(pair) for pair in pairwise(run[0])]
    return f" {' '.join(pairs or [run[0]])} "


def words(text: str) -> list[str]:
    return _WORD.findall(_CONTRACTION.sub("", indexable(unicodedata.normalize("NFC", text)).lower()))


def proper_names(text: str) -> set[str]:
    """The words that are written as names: CloudFront, GKE, S3, or a capital inside a sentence."""
    return {name.lower() for name in _PROPER.findall(text)}


def terms_of(texts: Sequence[str]) -> dict[str, str]:
    """Each text as a catalogue holds it: its stems, with spaces between them."""
    stems: list[list[str]] = [[] for _ in texts]
    with closing(sqlite3.connect(":memory:")) as database:
        database.execute(f"CREATE VIRTUAL TABLE texts USING fts5(text, tokenize='{TOKENIZER}')")
        database.execute("CREATE VIRTUAL TABLE stems USING fts5vocab(texts, instance)")
        database.executemany("INSERT INTO texts (rowid, text) VALUES (?, ?)", enumerate(texts))
        # As bytes, because the stemmer can cut a character in half.
        for number, stem in database.execute("SELECT doc, CAST(term AS BLOB) FROM stems ORDER BY doc, offset"):
            stems[number].append(stem.decode("utf-8", "ignore"))
    return {text: " ".join(found) for text, found in zip(texts, stems, strict=True)}
