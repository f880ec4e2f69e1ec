"""`python -m benchmarks.speed`: prints a Markdown table of ratios, all from one run."""

import argparse
import compileall
import os
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks.speed.entrants import PROJECT, Apm, Bench, Ours, Pollen, hermes_python
from benchmarks.speed.fetch import OTHER_MEGABYTES, fetched_kilobytes
from benchmarks.speed.home import UNMANAGED_SKILLS, make_home
from benchmarks.speed.stand_in import generate
from benchmarks.speed.timing import Sample, git, race

PARTS = ("pollen", "apm", "scale", "fetch")
MOST_SLOW_ROUNDS = 3


def row(work: str, ours: Sample, against: str, theirs: Sample) -> str:
    ratio = ours.seconds / theirs.seconds
    return f"| {work} | {ours.seconds:.3f} s | {against} | {theirs.seconds:.3f} s | {ratio:.2f} |"


def beside_pollen(ours: Ours, pollen: Pollen, rounds: int) -> Iterator[str]:
    # Untimed. These runs also compile the libraries that the timed ones import.
    ours.converge()
    ours.converge_by_pulling()
    pollen.converge()
    entrants = {
        "directory": ours.converged,
        "pollen offline": partial(pollen.converged, "--offline"),
        "pull": ours.converged_with_pull,
        "pollen online": pollen.converged,
        "cold": ours.cold,
        "pollen cold": pollen.cold,
        "second home": ours.second_home,
    }
    times = race(entrants, rounds)
    yield row("Converged, from a directory", times["directory"], "`pollen update --offline`", times["pollen offline"])
    yield row("Converged, with a pull", times["pull"], "`pollen update`", times["pollen online"])
    yield row("Cold apply, empty cache", times["cold"], "pollen's cold install", times["pollen cold"])
    yield row("Second home, warm cache", times["second home"], "pollen's cold install", times["pollen cold"])


def beside_apm(ours: Ours, apm: Apm, rounds: int) -> Iterator[str]:
    cold = race({"ours": ours.cold, "apm": apm.cold}, rounds)
    yield row("Cold apply, empty cache", cold["ours"], "`apm install -g`", cold["apm"])
    ours.propose_change()
    checks = {"empty": partial(ours.check, fresh=True), "warm": partial(ours.check, fresh=False)}
    times = race({**checks, "apm": apm.audit}, rounds)
    for cache in checks:
        yield row(f"`check` of one change, {cache} cache", times[cache], "`apm audit --ci`", times["apm"])


def at_scale(scratch: Path, home: Path, rounds: int) -> Iterator[str]:
    hosts = {}
    for skills in (500, 5000):
        directory = scratch / f"scale-{skills}"
        hosts[skills] = Ours(Bench(directory, generate(directory / "upstream", skills), home))
        hosts[skills].converge()
    cold = race({skills: ours.cold for skills, ours in hosts.items()}, rounds)
    warm = race({skills: ours.converged for skills, ours in hosts.items()}, rounds)
    for work, times in (("Cold apply", cold), ("Converged", warm)):
        yield row(f"{work}, 5,000 skills", times[5000], "the same, 500 skills", times[500])
    peak = max(cold[5000].megabytes, warm[5000].megabytes)
    yield f"| Peak memory, 5,000 skills | {peak:.0f} MB | | | |"


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--skills", type=Path, help="a clone of google/skills; default: a generated stand-in")
    parser.add_argument(
        "--tools",
        type=Path,
        default=os.environ.get("RECONCILE_TEST_TOOLS") or ".tools",
        help="where Hermes, pollen and APM are, or get installed",
    )
    parser.add_argument("--only", choices=PARTS, action="append", help="run only this part; repeatable")
    parser.add_argument("--rounds", type=int, default=21, help=f"APM and scale run at most {MOST_SLOW_ROUNDS}")
    return parser.parse_args()


def main() -> None:
    options = parse_options()
    parts, tools = options.only or PARTS, options.tools.resolve()
    slow_rounds = min(options.rounds, MOST_SLOW_ROUNDS)
    compileall.compile_dir(PROJECT / "reconciler", quiet=1)
    with tempfile.TemporaryDirectory() as directory:
        scratch = Path(directory)
        if options.skills:
            git(scratch, "clone", "--quiet", "--no-local", options.skills.resolve(), "upstream")
        else:
            generate(scratch / "upstream", 112)
        git(scratch / "upstream", "config", "uploadpack.allowFilter", "true")  # as the large forges do
        home = make_home(scratch / "hermes-home", hermes_python(tools))
        bench = Bench(scratch, scratch / "upstream", home)
        ours = Ours(bench)
        config_lines = len((home / "config.yaml").read_text().splitlines())
        print(f"{len(bench.skills)} skills at {bench.commit[:7]}.")
        print(f"The home has {UNMANAGED_SKILLS} unmanaged skills and a config.yaml of {config_lines} lines.\n")
        print("| Work | Ours | Against | Theirs | Ratio |\n|---|---|---|---|---|")
        if "pollen" in parts:
            print(*beside_pollen(ours, Pollen(bench, tools), options.rounds), sep="\n", flush=True)
        if "apm" in parts:
            print(*beside_apm(ours, Apm(bench, tools), slow_rounds), sep="\n", flush=True)
        if "scale" in parts:
            print(*at_scale(scratch, home, slow_rounds), sep="\n")
        if "fetch" in parts:
            work = f"Fetched for one skill, beside {OTHER_MEGABYTES} MB of history"
            print(f"| {work} | {fetched_kilobytes(scratch):,} KB | | | |")


main()
