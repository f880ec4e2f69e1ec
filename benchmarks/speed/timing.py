"""Timing whole commands."""

import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple, TypeVar

K = TypeVar("K")


class Sample(NamedTuple):
    seconds: float
    megabytes: float  # the peak of the largest process


class Account(NamedTuple):
    """A scratch HOME in which Git reaches only local paths."""

    home: Path
    git_config: Path
    variables: Mapping[str, str]

    def run(self, *command: object, cwd: Path | None = None, codes: Sequence[int] = (0,)) -> Sample:
        self.home.mkdir(parents=True, exist_ok=True)
        # Nothing else is inherited: PYTHONDONTWRITEBYTECODE would make every run compile its imports again.
        environment = {"PATH": os.environ["PATH"], "HOME": str(self.home), "LANG": "C.UTF-8", **self.variables}
        environment |= {"GIT_CONFIG_GLOBAL": str(self.git_config), "GIT_ALLOW_PROTOCOL": "file"}
        os.sync()  # so that no command pays for flushing what the one before it wrote
        with tempfile.TemporaryFile() as output:
            started = time.perf_counter()
            process = subprocess.Popen(
                [*map(str, command)], cwd=cwd or self.home, env=environment, stdout=output, stderr=output
            )
            _, status, usage = os.wait4(process.pid, 0)
            seconds = time.perf_counter() - started
            process.returncode = os.waitstatus_to_exitcode(status)
            if process.returncode not in codes:
                output.seek(0)
                sys.exit(f"{command} exited with {process.returncode}:\n{output.read().decode()[-2000:]}")
        return Sample(seconds, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3))


def race(entrants: Mapping[K, Callable[[], Sample]], rounds: int) -> dict[K, Sample]:
    """Each entrant's median time and highest peak. They take turns, so a busy moment slows them all.

    After the first round the order is shuffled: whichever runs next after a heavy install is slower for it.
    """
    order, chance, samples = list(entrants), random.Random(0), []
    for _ in range(rounds):
        samples.append({name: entrants[name]() for name in order})
        chance.shuffle(order)
    return {
        name: Sample(statistics.median(s[name].seconds for s in samples), max(s[name].megabytes for s in samples))
        for name in entrants
    }


def git(directory: Path, *arguments: object) -> str:
    identity = ("-c", "user.name=Benchmark", "-c", "user.email=benchmark@example.com", "-c", "commit.gpgSign=false")
    return subprocess.check_output(["git", "-C", directory, *identity, *map(str, arguments)], text=True).strip()
