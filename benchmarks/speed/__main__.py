"""`python -m benchmarks.speed`: prints a Markdown table of ratios, all from one run."""

import argparse
import compileall
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import reconciler
from benchmarks.speed.entrants import Apm, Bench, Ours, Pollen
from benchmarks.speed.stand_in import generate
from benchmarks.speed.timing import Sample, git, race

PARTS = ("pollen", "apm", "scale")
MOST_MEGABYTES = 300


def row(work: str, ours: Sample, against: str, theirs: Sample, target: float) -> str:
    ratio = ours.seconds / theirs.seconds
    verdict = "met" if ratio <= target else "missed"
    cells = (
        work,
        f"{ours.seconds:.3f} s",
        against,
        f"{theirs.seconds:.3f} s",
        f"{ratio:.2f}",
        f"{target:g}, {verdict}",
    )
    return f"| {' | '.join(cells)} |"


def beside_pollen(ours: Ours, pollen: Pollen, rounds: int) -> Iterator[str]:
    cold = race({"ours": ours.cold, "second": ours.second_home, "pollen": pollen.cold}, rounds)
    flags = {flag: partial(ours.converged, flag) for flag in ("--apply", "--plan")}
    warm = race({**flags, "pollen": pollen.converged}, 3 * rounds)
    for flag in flags:
        yield row(f"Converged `{flag}`", warm[flag], "`pollen update --offline`", warm["pollen"], 1.25)
    yield row("Cold apply, empty cache", cold["ours"], "pollen's cold install", cold["pollen"], 5)
    yield row("Second home, warm cache", cold["second"], "pollen's cold install", cold["pollen"], 1.5)


def beside_apm(ours: Ours, apm: Apm, rounds: int) -> Iterator[str]:
    cold = race({"ours": ours.cold, "apm": apm.cold}, rounds)
    yield row("Cold apply, empty cache", cold["ours"], "`apm install -g`", cold["apm"], 0.1)
    ours.propose_change()
    checks = {"empty": partial(ours.check, fresh=True), "warm": partial(ours.check, fresh=False)}
    times = race({**checks, "apm": apm.audit}, rounds)
    for cache in checks:
        yield row(f"`check` of one change, {cache} cache", times[cache], "`apm audit --ci`", times["apm"], 0.15)


def at_scale(scratch: Path) -> Iterator[str]:
    folders = {skills: scratch / f"scale-{skills}" for skills in (500, 5000)}
    hosts = {skills: Ours(Bench(folder, generate(folder / "upstream", skills))) for skills, folder in folders.items()}
    cold = race({skills: ours.cold for skills, ours in hosts.items()}, 3)
    warm = race({skills: partial(ours.converged, "--apply") for skills, ours in hosts.items()}, 3)
    for work, times in (("Cold apply", cold), ("Converged `--apply`", warm)):
        yield row(f"{work}, 5,000 skills", times[5000], "the same, 500 skills", times[500], 11)
    peak = max(cold[5000].megabytes, warm[5000].megabytes)
    verdict = "met" if peak < MOST_MEGABYTES else "missed"
    yield f"| Peak memory, 5,000 skills | {peak:.0f} MB | | | | {MOST_MEGABYTES} MB, {verdict} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--skills", type=Path, help="a clone of google/skills; default: a generated stand-in")
    parser.add_argument("--tools", type=Path, default=Path(".tools"), help="where to install pollen and APM")
    parser.add_argument("--only", choices=PARTS, action="append")
    parser.add_argument("--rounds", type=int, default=7)
    options = parser.parse_args()
    parts, tools = options.only or PARTS, options.tools.resolve()
    compileall.compile_dir(Path(reconciler.__file__).parent, quiet=1)
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        if options.skills:
            git(scratch, "clone", "--quiet", "--no-local", options.skills.resolve(), "upstream")
        bench = Bench(scratch, scratch / "upstream" if options.skills else generate(scratch / "upstream", 112))
        ours = Ours(bench)
        print(f"{len(bench.folders)} skills at {bench.commit[:7]}\n")
        print("| Work | Ours | Against | Theirs | Ratio | Target |\n|---|---|---|---|---|---|")
        if "pollen" in parts:
            print(*beside_pollen(ours, Pollen(bench, tools), options.rounds), sep="\n", flush=True)
        if "apm" in parts:
            print(*beside_apm(ours, Apm(bench, tools), min(options.rounds, 3)), sep="\n", flush=True)
        if "scale" in parts:
            print(*at_scale(scratch), sep="\n")


main()
