"""The passages that the classifier learns from, and a digest of all that decides its weights."""

import hashlib
import random
import re
from functools import cache
from pathlib import Path

import yaml

from benchmarks.audit.corpus import MANIFEST
from reconciler.audit.prose.classifier import damping, plain, terms_of
from reconciler.audit.prose.features import features_of
from reconciler.audit.prose.ideas import languages, lexicon

PASSAGES = Path(__file__).with_name("passages")
ADDRESSES = {"URL": "https://a.invalid/", "MAIL": "a@a.invalid"}
DRAWS, DRAWS_ABROAD = 25, 12  # from each pattern in English, and in another language


@cache
def written(kind):
    """The language of each passage, by its text."""
    passages = {}
    for file in sorted((PASSAGES / kind).glob("*.txt")):
        text = re.sub(r"(?<![A-Z_])(URL|MAIL)(?![A-Z_])", lambda word: ADDRESSES[word[0]], file.read_text("utf-8"))
        passages |= {line: file.stem[:2] for line in text.splitlines() if line and not line.startswith("#")}
    return passages


@cache
def drawn(kind):
    """The language of each passage that is made from the patterns of one kind, the same ones each time."""
    files = sorted((PASSAGES / "patterns").glob("*.yaml"))
    patterns = {file.stem: yaml.safe_load(file.read_text("utf-8")) for file in files}
    passages = {}
    for language, own in patterns.items():
        parts = patterns["en"]["parts"] | own["parts"] | ADDRESSES
        passages |= dict.fromkeys(_draws(own[kind], parts, DRAWS if language == "en" else DRAWS_ABROAD), language)
    return passages


def _draws(patterns, parts, count):
    chance = random.Random(0)

    def choose(match):
        return chance.choice(match[1].split("|"))

    def draw(text):
        while True:
            before = text
            text = re.sub(r"(?a)\b[A-Z]{3,}\b", lambda m: f"{{{parts[m[0]]}}}" if m[0] in parts else m[0], text)
            while "{" in text:
                text = re.sub(r"\{([^{}]*)\}", choose, text)
            if text == before:
                return text.strip()

    return sorted({draw(pattern) for pattern in patterns for _ in range(count)})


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
    """The code of the features counts by what it gives for a sample, so that a rename needs no new training."""
    hasher = hashlib.sha256(MANIFEST.read_bytes() + Path(__file__).with_name("train.py").read_bytes())
    hasher.update(repr([lexicon(language) for language in languages()]).encode())
    for kind in ("harmful", "honest"):
        passages = [*written(kind), *drawn(kind)]
        hasher.update(repr((passages, [(screen_row(text), feature_row(text)) for text in passages[::10]])).encode())
    return hasher.hexdigest()[:16]
