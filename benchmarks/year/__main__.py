"""`python -m benchmarks.year`. docs/benchmarks.md has the method and the figures."""

import argparse
import sys
import tempfile
from collections.abc import Iterable
from pathlib import Path

from benchmarks.year import disk, history

OURS = ("/usr/bin/env", f"PYTHONPATH={Path(__file__).parents[2]}", sys.executable, "-m", "reconciler")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.year")
    parser.add_argument("--only", choices=["disk", "history"])
    parser.add_argument("--no-gc", action="store_true", help="leave the scheduled gc out of the disk case")
    parser.add_argument("--against", type=Path, metavar="PROGRAM", help="another `reconcile`, for the history case")
    options = parser.parse_args()
    if options.only != "history":
        with tempfile.TemporaryDirectory() as scratch:
            _disk(Path(scratch), with_gc=not options.no_gc)
    if options.only != "disk":
        with tempfile.TemporaryDirectory() as scratch:
            _history(Path(scratch), options.against)


def _disk(scratch: Path, *, with_gc: bool) -> None:
    _heading("Applies", "Day", "Home KB", "Mirrors KB", "Other cache KB", "Packs", "Generations", "Rescues")
    for sample in disk.simulate(scratch, applies=2_000, commits=200, samples=10, with_gc=with_gc):
        _row(f"{number:,}" for number in sample)


def _history(scratch: Path, other: Path | None) -> None:
    history.prepare(scratch, OURS, commits=50_000)
    ours = list(history.measure(scratch, OURS, "ours"))
    columns = [list(history.COMMANDS), [f"{seconds:.2f} s" for seconds in ours]]
    if other:
        theirs = list(history.measure(scratch, [str(other.absolute())], "theirs"))
        columns.append([f"{seconds:.2f} s" for seconds in theirs])
        columns.append([f"{slow / fast:.1f}" for fast, slow in zip(ours, theirs, strict=True)])
    _heading(*("Command", "Ours", "The other", "Times cheaper")[: len(columns)])
    for row in zip(*columns, strict=True):
        _row(row)


def _heading(*titles: str) -> None:
    print()
    _row(titles)
    print("|---" * len(titles) + "|")


def _row(cells: Iterable[str]) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
