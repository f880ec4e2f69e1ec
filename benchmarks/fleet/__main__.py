"""python -m benchmarks.fleet [--only reading|load] [--rounds N]"""

import argparse
import compileall
import sys
import tempfile
from pathlib import Path

import reconciler
from benchmarks.fleet import load, reading

CASES = {"reading": reading.measure, "load": load.measure}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.fleet")
    parser.add_argument("--only", choices=CASES)
    parser.add_argument("--rounds", type=int, default=3, help="each figure is the median of so many")
    options = parser.parse_args()
    compileall.compile_dir(Path(reconciler.__file__).parent, quiet=1)
    for name, measure in CASES.items():
        if options.only in (None, name):
            with tempfile.TemporaryDirectory() as scratch:
                measure(Path(scratch), Path(sys.executable).with_name("reconcile"), options.rounds)


if __name__ == "__main__":
    main()
