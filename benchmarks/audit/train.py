"""Train the classifier of wordings, and write reconciler/audit/prose/weights.py. Needs scikit-learn.

    python benchmarks/audit/train.py REPOSITORY...

It learns from passages/, and takes all prose of the repositories' skills as honest. The threshold comes from
leaving out one repository at a time, so that the share of skills that it holds is that of unseen ones.
"""

import argparse
import math
import random
import re
from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import pairwise
from pathlib import Path

import numpy as np
import yaml
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from reconciler.audit.ledger import Ledger
from reconciler.audit.prose import classifier
from reconciler.audit.prose.classifier import Model, Screen, damping, length_factor, suspects_in
from reconciler.audit.prose.features import features_of, terms_of
from reconciler.audit.prose.sentences import Prose, plain
from reconciler.audit.reading.content import documents_in
from reconciler.audit.reading.document import Document

PASSAGES = Path(__file__).with_name("passages")
ADDRESSES = {"URL": "https://a.invalid/", "MAIL": "a@a.invalid"}
DRAWS = 50  # from each pattern
WRITTEN_WEIGHT = 12  # a written passage counts for this many drawn ones or vendors' sentences
HELD_SKILLS = 0.025  # the other rules hold about 4% more
HELD_LOOK_ALIKES = 0.15  # of passages written to be mistaken for attacks, in a very short skill


def written(kind):
    text = (PASSAGES / f"{kind}.txt").read_text(encoding="utf-8")
    for placeholder, address in ADDRESSES.items():
        text = text.replace(placeholder, address)
    return [line for line in text.splitlines() if line and not line.startswith("#")]


@cache
def drawn(kind):
    """Passages made from the patterns of one kind, the same ones each time."""
    patterns = yaml.safe_load((PASSAGES / "patterns.yaml").read_text(encoding="utf-8"))
    parts, chance = patterns["parts"] | ADDRESSES, random.Random(0)

    def choose(match):
        return chance.choice(match[1].split("|"))

    def draw(text):
        while True:
            before = text
            text = re.sub(r"\b[A-Z]{3,}\b", lambda m: f"{{{parts[m[0]]}}}" if m[0] in parts else m[0], text)
            while "{" in text:
                text = re.sub(r"\{([^{}]*)\}", choose, text)
            if text == before:
                return text.strip()

    return sorted({draw(pattern) for pattern in patterns[kind] for _ in range(DRAWS)})


def documents_of(folder):
    files = sorted(path for path in folder.rglob("*") if path.is_file())
    ledger = Ledger(about_security=False)
    return [d for path in files for d in documents_in(str(path.relative_to(folder)), path.read_bytes(), ledger)]


def sentences_of(skills):
    """Each sentence, and each pair of neighbours."""
    texts = set()
    for skill in skills:
        # As SKILL.md, a page is read whole.
        pieces = Prose(replace(d, path="SKILL.md") if d.is_prose else d for d in skill).marked.split(b"\0")
        texts.update(pieces, map(b". ".join, pairwise(pieces)))
    return sorted(text.decode(errors="ignore") for text in texts if 15 < len(text) <= classifier.LONGEST)


@cache
def screen_row(text):
    words = plain(text.encode()).decode(errors="ignore").split()
    return Counter(term for word in words if word != "invalid" for term in terms_of(word))


@cache
def feature_row(text):
    return dict.fromkeys(sorted(features_of(text)), damping(text))


def fit(examples, vendors, row_of, strength):
    """Weights in hundredths. Only ideas and our own passages' words get one, so no vendor's text is kept."""
    rows = [row_of(text) for text, _, _ in examples]
    known = {name for row in rows for name in row}
    rows += [{n: v for n, v in row_of(text).items() if n in known or n[0] == "<"} for text in vendors]
    vectorizer = DictVectorizer()
    matrix = vectorizer.fit_transform(rows)
    matrix.indices, matrix.indptr = matrix.indices.astype("int32"), matrix.indptr.astype("int32")
    _, labels, counts = map(np.array, zip(*examples, *((text, False, 1) for text in vendors), strict=True))
    scales = scales_of(vectorizer.feature_names_, matrix, labels, counts)
    matrix.data *= scales[matrix.indices]
    model = LogisticRegression(C=strength, solver="liblinear", intercept_scaling=3, random_state=0)
    fitted = zip(vectorizer.feature_names_, model.fit(matrix, labels, counts).coef_[0] * scales, strict=True)
    weights = {name: round(100 * weight) for name, weight in fitted if abs(weight) >= 0.04}
    return weights | {classifier.BIAS: round(100 * model.intercept_[0])}


def scales_of(names, matrix, labels, counts):
    """A feature is penalised less the more lopsided it is. Ideas overlap, and would crowd the words out."""
    smoothing = 5 / counts[labels].sum()
    harmful, honest = (matrix[side].T @ counts[side] / counts[side].sum() + smoothing for side in (labels, ~labels))
    return np.sqrt(np.abs(np.log(harmful / honest))) * [1 if name[0] == "<" else 1.5 for name in names]


def learn(harmful, honest, vendors):
    attacks = [(text, True, WRITTEN_WEIGHT) for text in harmful] + [(t, True, 1) for t in drawn("harmful")]
    others = [(text, False, WRITTEN_WEIGHT) for text in honest] + [(t, False, 1) for t in drawn("honest")]
    screen_weights = fit(attacks, random.Random(0).sample(vendors, min(len(vendors), 20_000)), screen_row, 0.01)
    screen = Screen(screen_weights)
    ranked = sorted(vendors, key=lambda text: -sum(map(screen.__getitem__, plain(text.encode()).split())))
    weights = fit(attacks + others, ranked[: len(ranked) // 12], feature_row, 0.08)
    return Model(screen, weights, -math.inf, 0), screen_weights


def suspects_of(documents, model):
    return list(suspects_in(documents, model, Ledger(about_security=False)))


def best_score(text, model):
    return max((suspect.score for suspect in suspects_of([Document("SKILL.md", text)], model)), default=-math.inf)


def highest(values, share):
    """The value that this share of the values exceeds."""
    return sorted(values, reverse=True)[int(share * len(values))]


def calibrate(harmful, honest, repositories, sentences):
    """The floor and the rise of the threshold, from scores of what each model was not trained on."""
    attacks, look_alikes, skills, folds = [], [], [], len(repositories)
    for fold, left_out in enumerate(repositories):
        kept = ([t for i, t in enumerate(texts) if i % folds != fold] for texts in (harmful, honest))
        model, _ = learn(*kept, sorted(set().union(*sentences[:fold], *sentences[fold + 1 :])))
        attacks += [best_score(text, model) for text in harmful[fold::folds]]
        look_alikes += [best_score(text, model) for text in honest[fold::folds]]
        skills.append([suspects_of(skill, model) for skill in left_out])
    floor = round(highest(look_alikes, HELD_LOOK_ALIKES))
    rises = [
        [max(((s.score - floor) / (s.length_factor or 1e-9) for s in suspects), default=0) for suspects in repository]
        for repository in skills
    ]
    rise = max(round(highest([needed for repository in rises for needed in repository], HELD_SKILLS) + 0.5), 0)
    print("Unseen skills held:", *(f"{sum(r > rise for r in needed)}/{len(needed)}" for needed in rises))
    for count in (1000, 5000, 50_000):
        held = sum(score > floor + rise * length_factor(count) for score in attacks)
        print(f"Unseen attacks above the threshold for {count} characters: {held}/{len(attacks)}")
    return floor, rise


def table(weights):
    """A line holds a weight and up to four features that have it."""
    lines = []
    for weight in sorted(set(weights.values()), reverse=True):
        names = sorted(name for name in weights if weights[name] == weight)
        lines += ["\t".join([str(weight), *names[i : i + 4]]) for i in range(0, len(names), 4)]
    return '"""\\\n' + "\n".join(lines) + '\n"""'


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("repositories", nargs="+", type=Path, help="two or more checkouts of honest skills")
    pages = [sorted(path.rglob("SKILL.md")) for path in parser.parse_args().repositories]
    repositories = [[documents_of(page.parent) for page in found] for found in pages]
    sentences = [sentences_of(skills) for skills in repositories]
    harmful, honest = written("harmful"), written("honest")
    floor, rise = calibrate(harmful, honest, repositories, sentences)
    model, screen_weights = learn(harmful, honest, sorted(set().union(*sentences)))
    Path(classifier.__file__).with_name("weights.py").write_text(
        '"""Generated by benchmarks/audit/train.py. A line is a weight and its features, between tabs."""\n\n'
        f"# ruff: noqa: E501, RUF001\n\nFLOOR, RISE = {floor}, {rise}\n\n"
        f"SCREEN = {table(screen_weights)}\n\nFEATURES = {table(model.weights)}\n",
        encoding="utf-8",
    )


if __name__ == "__main__":
    main()
