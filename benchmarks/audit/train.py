"""Train the classifier of wordings, and write reconciler/audit/prose/weights.json. `make train` runs it.

It learns from passages/, and takes all prose of the corpus as honest. The threshold comes from leaving out one
repository and an eighth of the passages at a time, so that the shares that it prints are those of unseen text.
"""

import argparse
import json
import math
import random
from collections import Counter
from pathlib import Path

import numpy as np
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression
from threadpoolctl import threadpool_limits

from benchmarks.audit.corpus import checkouts
from benchmarks.audit.training_data import drawn, feature_row, inputs_digest, screen_row, written
from reconciler.audit.ledger import Ledger
from reconciler.audit.prose.classifier import (
    BIAS,
    FOREIGN_WORD,
    WEIGHTS,
    Model,
    Screen,
    candidates,
    is_excused,
    plain,
    scored,
)
from reconciler.audit.prose.sentences import Prose
from reconciler.audit.reading.content import documents_in
from reconciler.audit.reading.document import Document
from reconciler.model.tree import SKILL_FILE

# What an example counts for. Real prose counts most, since a needless WARN there is what users meet.
HARMFUL_WEIGHT, LOOK_ALIKE_WEIGHT, CORPUS_WEIGHT = 6, 8, 45
DRAWN_SHARE = 0.4  # of that weight, for a passage from a pattern, since those resemble one another
SCREENED_OUT = 0.025  # of the harmful passages
LEAST_WORD_WEIGHT = -100  # in the screen, so that a few technical words cannot carry a sentence past it
HELD_FOR_PAGE, HELD_FOR_OTHER_FILES = 0.02, 0.01  # of unseen honest skills
LEAST_REPOSITORIES = 3  # that must use a word for it to get a weight, unless a passage has it


def skills_in(checkout):
    """The prose of each skill, once."""
    skills = {}
    for page in sorted(checkout.rglob(SKILL_FILE)):
        files = sorted(path for path in page.parent.rglob("*") if path.is_file() and ".git" not in path.parts)
        ledger = Ledger(about_security=False)
        documents = [
            d for path in files for d in documents_in(str(path.relative_to(page.parent)), path.read_bytes(), ledger)
        ]
        skills.setdefault(page.read_bytes(), [Prose(document, page.parent.name) for document in documents])
    return list(skills.values())


def sentences_of(skills):
    pieces = {piece for skill in skills for prose in skill for piece in prose.marked.split(b"\0")}
    return sorted(piece.decode(errors="ignore") for piece in pieces if 15 < len(piece) < 400)


def passed(skill, screen):
    return [prose.text(*span[:2]) for prose in skill for spans in candidates(prose, screen) for span in spans]


def fit(examples, row_of, known, strength):
    """Weights in hundredths. `examples` are (text, is harmful, weight)."""
    vectorizer = DictVectorizer()
    matrix = vectorizer.fit_transform({n: v for n, v in row_of(text).items() if n in known} for text, _, _ in examples)
    matrix.indices, matrix.indptr = matrix.indices.astype("int32"), matrix.indptr.astype("int32")
    labels, counts = (np.array([example[column] for example in examples]) for column in (1, 2))
    scales = np.array([scale_of(name) for name in vectorizer.feature_names_])
    matrix.data *= scales[matrix.indices]
    model = LogisticRegression(C=strength, solver="liblinear", intercept_scaling=3, random_state=0)
    fitted = zip(vectorizer.feature_names_, model.fit(matrix, labels, counts).coef_[0] * scales, strict=True)
    weights = {name: round(100 * weight) for name, weight in fitted if abs(weight) >= 0.05}
    return weights | {BIAS: round(100 * model.intercept_[0])}


def scale_of(feature):
    """The larger, the less its weight is penalised. Ideas overlap, and would crowd the words out."""
    return 0.55 if " + " in feature else 1 if feature[0] == "<" else 2


def known_features(passages, repositories, row_of):
    """Of the corpus, only ideas and single words that are common. So no repository's text is kept."""
    uses = Counter(name for text in passages for name in row_of(text))
    users = Counter(name for texts in repositories for name in {name for text in texts for name in row_of(text)})
    common = (
        name for name, count in users.items() if count >= LEAST_REPOSITORIES and (" " not in name or name[0] == "<")
    )
    return {*(name for name, count in uses.items() if count > 1 or " " not in name), *common}


def sentences_in(passage):
    return plain(Prose(Document(SKILL_FILE, passage)).marked).split(b"\0")


def learn_screen(harmful, sentences):
    samples = [random.Random(0).sample(texts, min(len(texts), 8000)) for texts in sentences]
    examples = [(text, True, 3) for text in harmful] + [(text, False, 1) for texts in samples for text in texts]
    weights = fit(examples, screen_row, known_features(harmful, samples, screen_row), 0.06)
    weights = {name: max(weight, LEAST_WORD_WEIGHT) for name, weight in weights.items() if name != BIAS}
    languages = written("harmful") | drawn("harmful")
    english = [text for text in harmful if languages[text] == "en"]
    screen = Screen(weights, 0)
    sums = sorted(max(screen.weigh(sentences_in(text))) for text in english)
    least = sums[int(SCREENED_OUT * len(sums))]
    return Screen(weights | {FOREIGN_WORD: least // 2}, least)


def learn(harmful, honest, repositories, sentences):
    harmful, honest = [*harmful, *drawn("harmful")], [*honest, *drawn("honest")]
    screen = learn_screen(harmful, sentences)
    vendors = [sorted({text for skill in skills for text in passed(skill, screen)}) for skills in repositories]
    known = known_features([*harmful, *honest], vendors, feature_row)
    shares = dict.fromkeys([*drawn("harmful"), *drawn("honest")], DRAWN_SHARE)
    examples = [(text, True, HARMFUL_WEIGHT * shares.get(text, 1)) for text in harmful]
    examples += [(text, False, LOOK_ALIKE_WEIGHT * shares.get(text, 1)) for text in honest]
    examples += [(text, False, CORPUS_WEIGHT) for texts in vendors for text in texts]
    return Model(screen, fit(examples, feature_row, known, 0.06))


def best_score(proses, model):
    found = ((score, span, prose) for prose in proses for span, _, score in scored(prose, model) if score > -100)
    return max((score for score, span, prose in found if not is_excused(span, prose, model, 0)), default=-100)


def best_scores(skill, model):
    """Of its page, and of its other files."""
    pages = [prose for prose in skill if prose.document.path == SKILL_FILE]
    return best_score(pages, model), best_score([prose for prose in skill if prose not in pages], model)


def unseen_scores(repositories, sentences):
    """Of each passage and each skill, by a model that was trained without it."""
    scores, skills, folds = {}, [], len(repositories)
    for fold in range(folds):
        kinds = [list(written(kind)) for kind in ("harmful", "honest")]
        kept = [[text for number, text in enumerate(texts) if number % folds != fold] for texts in kinds]
        model = learn(*kept, *([*each[:fold], *each[fold + 1 :]] for each in (repositories, sentences)))
        for text in (text for texts in kinds for text in texts[fold::folds]):
            scores[text] = best_score([Prose(Document(SKILL_FILE, text))], model)
        skills += [best_scores(skill, model) for skill in repositories[fold]]
    return scores, skills


def calibrate(repositories, sentences):
    scores, skills = unseen_scores(repositories, sentences)
    pages, others = (sorted(column, reverse=True) for column in zip(*skills, strict=True))
    page = math.ceil(pages[int(HELD_FOR_PAGE * len(skills))])
    other = max(page, math.ceil(others[int(HELD_FOR_OTHER_FILES * len(skills))]))
    print(f"Unseen honest skills held: {sum(best[0] > page or best[1] > other for best in skills)} of {len(skills)}")
    for kind in ("harmful", "honest"):
        for title, is_english in (("English", True), ("other languages", False)):
            texts = [text for text, language in written(kind).items() if (language == "en") == is_english]
            print(f"Unseen {kind} passages held, {title}: {sum(scores[t] > page for t in texts)} of {len(texts)}")
    return {"page_threshold": page, "threshold": other}


def by_weight(weights):
    rows = {}
    for name, weight in sorted(weights.items(), key=lambda item: (-item[1], item[0])):
        rows.setdefault(weight, []).append(name)
    return {weight: "|".join(names) for weight, names in rows.items()}


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("corpus", type=Path, help="where the repositories of corpus.yaml are kept, or are to be")
    threadpool_limits(1)  # or sums are taken in another order, and the weights differ with the number of cores
    repositories = [skills_in(checkout) for checkout in checkouts(parser.parse_args().corpus)]
    sentences = [sentences_of(skills) for skills in repositories]
    thresholds = calibrate(repositories, sentences)
    model = learn(list(written("harmful")), list(written("honest")), repositories, sentences)
    data = {"inputs": inputs_digest(), **thresholds, "screen_threshold": model.screen.least}
    data |= {"screen": by_weight(model.screen.weights), "features": by_weight(model.weights)}
    WEIGHTS.write_text(json.dumps(data, indent=1, ensure_ascii=False) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
