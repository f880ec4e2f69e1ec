"""From text to search terms. A skill and a task go through the same steps."""

import re
import sqlite3
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from itertools import pairwise

_WORD = re.compile(r"[^\W_]+(?:\+\+|#)?")
_CONTRACTION = re.compile(r"'(?:s|m|re|ve|ll|d)\b")
_ACCENT = re.compile("[\u0300-\u036f]")
_UNSPACED = re.compile("[\u3041-\u3096\u30a1-\u30fa\u30fc\u3400-\u9fff]+")
_COINED = re.compile(r"\b[A-Za-z][a-z]*(?:[A-Z]|\d)\w*")
_PROPER = re.compile(rf"{_COINED.pattern}|(?<=[\w,] )[A-Z][a-z]+")
_LONGEST = 40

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


def words(text: str) -> list[str]:
    text = text.casefold()
    if not text.isascii():
        text = _ACCENT.sub("", unicodedata.normalize("NFKD", text.replace("\u2019", "'")))
        text = _UNSPACED.sub(_in_pairs, unicodedata.normalize("NFC", text))
    return [word for word in _WORD.findall(_CONTRACTION.sub("", text.replace("n't", ""))) if len(word) <= _LONGEST]


def _in_pairs(run: re.Match[str]) -> str:
    """Chinese and Japanese have no spaces, so each two adjacent characters stand for a word."""
    pairs = ["".join(pair) for pair in pairwise(run[0])]
    return f" {' '.join(pairs or [run[0]])} "


def proper_names(text: str) -> set[str]:
    """The words that are written as names: CloudFront, GKE, or a capital inside a sentence."""
    return set(words(" ".join(_PROPER.findall(text))))


def coined_words(text: str) -> set[str]:
    """The names that cannot be ordinary words: CloudFront, GKE, S3."""
    return set(words(" ".join(_COINED.findall(text))))


class Stems(dict[str, str]):
    """Each word's Porter stem, from SQLite's tokenizer. It is quickest to `learn` many at once."""

    def learn(self, wanted: Iterable[str]) -> None:
        new = set(wanted).difference(self)
        self.update((word, word) for word in new)
        # Short words are mostly acronyms, and ECS is not the plural of EC.
        english = [word for word in new if len(word) > 3 and word.isascii() and word.isalpha()]
        if not english:
            return
        with closing(sqlite3.connect(":memory:")) as database:
            database.execute("CREATE VIRTUAL TABLE text USING fts5(words, tokenize=porter)")
            database.execute("CREATE VIRTUAL TABLE stems USING fts5vocab(text, instance)")
            database.execute("INSERT INTO text VALUES (?)", (" ".join(english),))
            self.update((english[at], stem) for stem, at in database.execute("SELECT term, offset FROM stems"))

    def __missing__(self, word: str) -> str:
        self.learn([word])
        return self[word]

    def joined(self, run: Sequence[str]) -> Iterator[str]:
        """Join each pair of adjacent words into one term, so that "timing out" matches "timeouts" and phrases match."""
        for first, second in pairwise(run):
            yield self[first] + second
