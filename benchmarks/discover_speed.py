"""python -m benchmarks.discover_speed CORPUS [ANOTHER_RECONCILE]

Whole-process times of `discover` over 100 and 10,000 catalogued skills, and of a converged `--plan`. Each
host has 112 of the corpus's skills installed. A catalogue repeats the corpus under new names, so that each
word of a task is in as many skills as it could be. It goes by words alone, unless RECONCILE_EMBEDDING_MODEL is set.
"""

import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path

import yaml

from benchmarks.discover_quality.__main__ import commit_folder

TASKS = ("Lambda keeps timing out", "Redis cache on AWS", "deploy a container to Google Cloud and fix its errors")
ROUNDS = 21
INSTALLED = 112


def reconcile(folder: Path, *arguments: str) -> float:
    environment = {**os.environ, "HERMES_HOME": f"{folder}/home", "XDG_CACHE_HOME": f"{folder}/cache"}
    environment.setdefault("RECONCILE_EMBEDDING_MODEL", "none")
    started = time.perf_counter()
    command = [sys.executable, "-m", "reconciler", *arguments]
    subprocess.run(command, cwd=folder, env=environment, check=True, capture_output=True)
    return time.perf_counter() - started


def write_skills(folder: Path, files: list[Path], number: int, suffix: str) -> list[str]:
    names = []
    for at, file in enumerate(islice(cycle(files), number)):
        names.append(f"{file.parent.name[:50]}-{suffix}{at}")
        (folder / names[-1]).mkdir(parents=True)
        text = re.sub(r"(?m)^name:.*", f"name: {names[-1]}", file.read_text(), count=1)
        (folder / names[-1] / "SKILL.md").write_text(text)
    return names


def prepare(folder: Path, files: list[Path], catalogued: int, against: str | None) -> None:
    write_skills(folder / "index", files, catalogued, "c")
    commit_folder(folder / "index")
    subprocess.run(["git", "-C", folder / "index", "repack", "-adq"], check=True)  # as a server keeps it
    state = folder / "desired-state"
    skills = {name: {"local": f"skills/{name}"} for name in write_skills(state / "skills", files, INSTALLED, "i")}
    indexes = {"index": {"url": str(folder / "index")}}
    (state / "skills.yaml").write_text(yaml.safe_dump({"version": 1, "indexes": indexes, "skills": skills}))
    reconcile(folder, "--apply")
    seconds = reconcile(folder, "refresh", "--confirm")
    print(f"first refresh of {catalogued:,}: {seconds:.1f} s")
    if against:
        variables = {**os.environ, "HERMES_HOME": f"{folder}/other", "XDG_CACHE_HOME": f"{folder}/other-cache"}
        started = time.perf_counter()
        subprocess.run([against, "refresh", "--confirm"], cwd=folder, env=variables, check=True, capture_output=True)
        print(f"  {against} takes {(time.perf_counter() - started) / seconds:.1f} times as long")


def main() -> None:
    files = sorted(Path(sys.argv[1]).rglob("SKILL.md"))
    files = files[::2] + files[1::2]  # so that the first hundred come from every vendor
    with tempfile.TemporaryDirectory() as scratch:
        small, large = Path(scratch, "small"), Path(scratch, "large")
        prepare(small, files, 100, None)
        prepare(large, files, 10_000, next(iter(sys.argv[2:]), None))
        rounds = [
            (
                reconcile(small, "discover", "--task", task),
                reconcile(large, "discover", "--task", task),
                reconcile(small, "--plan", "--exit-code"),
            )
            for task in islice(cycle(TASKS), ROUNDS)
        ]
    few, many, plan = map(statistics.median, zip(*rounds, strict=True))
    print(f"discover over 100: {few:.3f} s; over 10,000: {many:.3f} s; converged plan: {plan:.3f} s")
    print(f"10,000 to 100: {many / few:.2f}; 10,000 to plan: {many / plan:.2f}")


if __name__ == "__main__":
    main()
