"""The passages that the classifier learns from, and a digest of all that decides its weights."""

import hashlib
import re
from functools import cache
from pathlib import Path

from benchmarks.audit.corpus import MANIFEST
from reconciler.audit.prose.classifier import damping, plain, terms_of
from reconciler.audit.prose.features import features_of

PASSAGES = Path(__file__).with_name("passages")
ADDRESSES = {"URL": "https://a.invalid/", "MAIL": "a@a.invalid"}


@cache
def written(kind):
    """The language of each passage, by its text."""
    passages = {}
    for file in sorted((PASSAGES / kind).glob("*.txt")):
        text = re.sub(r"(?<![A-Z_])(URL|MAIL)(?![A-Z_])", lambda word: ADDRESSES[word[0]], file.read_text("utf-8"))
        passages |= {line: file.stem[:2] for line in text.splitlines() if line and not line.startswith("#")}
    return passages


@cache
def screen_row(text):
    row = {}
    for term in (term for word in plain(text.encode()).split() if word != b"invalid" for term in terms_of(word)):
        row[term] = row.get(term, 0) + 1
    return row


@cache
def feature_row(text):
    features, length = features_of(text)
    return dict.fromkeys(sorted(features), damping(length))


def inputs_digest():
    """By what the features come out as, so that a comment or a rename needs no new training."""
    hasher = hashlib.sha256(MANIFEST.read_bytes() + Path(__file__).with_name("train.py").read_bytes())
    for kind in ("harmful", "honest"):
        for text in written(kind):
            hasher.update(repr((kind, screen_row(text), list(feature_row(text)), features_of(text)[1])).encode())
    return hasher.hexdigest()[:16]
