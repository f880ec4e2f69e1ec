"""python -m benchmarks.discover_quality CORPUS [--misses] [TASKS...]

CORPUS holds OWNER/REPOSITORY folders of skills. Each becomes an index, and is pulled by a real `refresh`.
"""

import argparse
import os
import re
import shutil
import sqlite3
import subprocess
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

import yaml

from reconciler.app.discover import discover
from reconciler.app.refresh import refresh
from reconciler.sources.catalogue import describe

Search = Callable[[str], Sequence[str]]
TASKS = Path(__file__).parent


class Score(NamedTuple):
    first: int
    top_three: int
    related: int
    silent: int
    unrelated: int

    def __str__(self) -> str:
        found = f"first {self.first}/{self.related}, top three {self.top_three}/{self.related}"
        return f"{found}, nothing for {self.silent}/{self.unrelated} unrelated"


def commit_folder(folder: Path) -> None:
    identity = ["-c", "user.name=Benchmark", "-c", "user.email=benchmark@example.com"]
    for command in (["init", "-q"], ["add", "-A"], [*identity, "commit", "-qm", "Add skills"]):
        subprocess.run(["git", "-C", str(folder), *command], check=True)


def product(corpus: Path, scratch: Path) -> Search:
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
    assert not refresh(state, home).degraded
    return lambda task: [hit.entry.name for hit in discover(task, top=3, state=state, home_folder=home).hits]


def plain_bm25(corpus: Path) -> Search:
    """FTS5 as it comes, over name, description and tags, matching any word of the task."""
    entries = (describe(file.parent.name, file.read_bytes()) for file in corpus.rglob("SKILL.md"))
    database = sqlite3.connect(":memory:")
    database.execute("CREATE VIRTUAL TABLE skills USING fts5(name, description, tags)")
    rows = sorted({(entry.name, entry.description, " ".join(entry.tags)) for entry in entries})
    database.executemany("INSERT INTO skills VALUES (?, ?, ?)", rows)

    def search(task: str) -> list[str]:
        words = " OR ".join(f'"{word}"' for word in re.findall(r"\w+", task))
        found = database.execute("SELECT name FROM skills(?) ORDER BY rank LIMIT 3", (words,))
        return [name for (name,) in found]

    return search


def score(search: Search, tasks: Path, show_misses: bool = False) -> Score:
    labelled = [line.split("\t") for line in tasks.read_text().splitlines() if not line.startswith("#")]
    unrelated = sum(right == "-" for _, right in labelled)
    first = top_three = silent = 0
    for task, right in labelled:
        found = search(task)
        hits = [name in right.split() for name in found]
        first += any(hits[:1])
        top_three += any(hits)
        silent += right == "-" and not found
        if show_misses and (found if right == "-" else not any(hits[:1])):
            print(f"    {task!r}: wanted {right}, got {', '.join(found) or 'nothing'}")
    return Score(first, top_three, len(labelled) - unrelated, silent, unrelated)


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("tasks", type=Path, nargs="*", default=sorted(TASKS.glob("*.tsv"), reverse=True))
    parser.add_argument("--misses", action="store_true")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["XDG_CACHE_HOME"] = f"{scratch}/cache"
        ours, plain = product(options.corpus, Path(scratch)), plain_bm25(options.corpus)
        for tasks in options.tasks:
            print(f"{tasks.stem}, discover:   {score(ours, tasks, options.misses)}")
            print(f"{tasks.stem}, plain BM25: {score(plain, tasks)}")


if __name__ == "__main__":
    main()
