"""python -m benchmarks.discover_quality CORPUS [--model NAME] [--misses] [TASKS...]

CORPUS holds OWNER/REPOSITORY folders of skills. Each becomes an index, and is pulled by a real `refresh`.
A line of TASKS that starts with ## begins a group, which is scored by itself.
"""

import argparse
import os
import re
import shutil
import sqlite3
import subprocess
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import yaml

from reconciler.app.discover import discover
from reconciler.app.refresh import refresh
from reconciler.sources.catalogue import describe

TASKS = Path(__file__).parent
TOP = 10


class Found(NamedTuple):
    sure: Sequence[str]
    related: Sequence[str] = ()


Search = Callable[[str], Found]


@dataclass
class Score:
    answerable: int = 0
    first: int = 0
    in_three: int = 0
    in_ten: int = 0
    sure: int = 0  # tasks with a sure match
    sure_and_right: int = 0  # of those, with a right one first
    unrelated: int = 0
    wrongly_sure: int = 0

    def add(self, found: Found, right: Sequence[str]) -> None:
        if right == ["-"]:
            self.unrelated += 1
            self.wrongly_sure += bool(found.sure)
            return
        hits = [name in right for name in (*found.sure, *found.related)]
        self.answerable += 1
        self.first += any(hits[:1])
        self.in_three += any(hits[:3])
        self.in_ten += any(hits)
        self.sure += bool(found.sure)
        self.sure_and_right += bool(found.sure) and hits[0]

    def __str__(self) -> str:
        places = f"of {self.answerable}: first {self.first}, in three {self.in_three}, in ten {self.in_ten}"
        parts = [f"{places}; sure {self.sure}, rightly {self.sure_and_right}"] if self.answerable else []
        parts += [f"sure for {self.wrongly_sure} of {self.unrelated} unrelated"] if self.unrelated else []
        return "; ".join(parts)


def commit_folder(folder: Path) -> None:
    identity = ["-c", "user.name=Benchmark", "-c", "user.email=benchmark@example.com", "-c", "gc.auto=0"]
    for command in (["init", "-q"], ["add", "-A"], [*identity, "commit", "-qm", "Add skills"]):
        subprocess.run(["git", "-C", str(folder), *command], check=True)


def product(corpus: Path, scratch: Path, model: str = "none") -> Search:
    indexes = {}
    for repository in sorted(corpus.glob("*/*/")):
        copy = scratch / repository.parent.name
        for file in repository.rglob("SKILL.md"):
            (copy / file.parent.relative_to(repository)).mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, copy / file.relative_to(repository))
        commit_folder(copy)
        indexes[copy.name] = {"url": str(copy)}
    state, home = scratch / "state", scratch / "home"
    state.mkdir()
    (state / "skills.yaml").write_text(yaml.safe_dump({"version": 1, "skills": {}, "indexes": indexes}))
    refreshed = refresh(state, home, model=model)
    assert not refreshed.degraded, refreshed

    def search(task: str) -> Found:
        found = discover(task, top=TOP, state=state, home_folder=home)
        assert bool(found.model) == (model != "none"), found.why_words_alone
        return Found([hit.entry.name for hit in found.hits], [hit.entry.name for hit in found.related])

    return search


def plain_bm25(corpus: Path) -> Search:
    """FTS5's own, with stemming and the body at a tenth of the weight, matching any word of the task."""
    entries = (describe(file.parent.name, file.read_bytes()) for file in sorted(corpus.rglob("SKILL.md")))
    database = sqlite3.connect(":memory:")
    database.execute("CREATE VIRTUAL TABLE skills USING fts5(name, description, tags, body, tokenize=porter)")
    rows = {entry.name: (entry.name, entry.description, " ".join(entry.tags), entry.body) for entry in entries}
    database.executemany("INSERT INTO skills VALUES (?, ?, ?, ?)", rows.values())

    def search(task: str) -> Found:
        words = " OR ".join(f'"{word}"' for word in re.findall(r"\w+", task))
        query = "SELECT name FROM skills(?) ORDER BY bm25(skills, 1, 1, 1, 0.1) LIMIT ?"
        return Found([], [name for (name,) in database.execute(query, (words, TOP))])

    return search


def score(search: Search, tasks: Path, show_misses: bool = False) -> dict[str, Score]:
    """By group."""
    scores: dict[str, Score] = {}
    group = ""
    for line in tasks.read_text("utf-8").splitlines():
        if line.startswith("## "):
            group = line[3:]
        elif line and not line.startswith("#"):
            task, right = line.split("\t")
            found = search(task)
            scores.setdefault(group, Score()).add(found, right.split())
            names = [*found.sure, *found.related]
            if show_misses and (found.sure if right == "-" else not set(names[:1]) & set(right.split())):
                print(f"    {task!r}: wanted {right}, got {', '.join(names[:3]) or 'nothing'}")
    return scores


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("tasks", type=Path, nargs="*", default=sorted(TASKS.glob("*.tsv")))
    parser.add_argument("--model", default="none", help="as for `reconcile refresh`")
    parser.add_argument("--misses", action="store_true")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["XDG_CACHE_HOME"] = f"{scratch}/cache"
        ours = product(options.corpus, Path(scratch), options.model)
        for tasks in options.tasks:
            for name, search in {"discover": ours, "plain BM25": plain_bm25(options.corpus)}.items():
                for group, result in score(search, tasks, options.misses and search is ours).items():
                    print(f"{tasks.stem} {group}, {name}: {result}", flush=True)


if __name__ == "__main__":
    main()
