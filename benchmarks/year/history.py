"""The cost of many different old pins in a long history."""

import resource
import subprocess
from collections.abc import Iterator, Sequence
from pathlib import Path

from benchmarks.year.scratch import account, git, skill_text, start_state

PINS = 50
COMMANDS = {"First apply": "--apply", "`check`": "check", "`update`, none moved": "update"}


def prepare(scratch: Path, program: Sequence[str], commits: int) -> None:
    """Pin each skill at the commit that adds it, and then bury those commits."""
    author, upstream = account(scratch / "author", scratch), scratch / "skills"
    git(upstream, author, "init", "--quiet", "--bare")
    start_state(scratch / "state")
    for number in range(PINS):
        name = f"skill-{number}"
        git(upstream, author, "fast-import", "--quiet", stdin=_commit(number, f"{name}/SKILL.md", skill_text(name, 0)))
        _run(program, ("add", f"up/{name}"), scratch, author)
    later = (_commit(number, "news", str(number), goes_on=number > PINS) for number in range(PINS, commits))
    git(upstream, author, "fast-import", "--quiet", stdin="".join(later))


def measure(scratch: Path, program: Sequence[str], name: str) -> Iterator[float]:
    """The CPU seconds of each of `COMMANDS`, Git's included, in a new home once the mirror is fetched."""
    environment = account(scratch / name, scratch)
    _run(program, ("--plan",), scratch, environment)
    for command in COMMANDS.values():
        before = _cpu_seconds()
        _run(program, (command,), scratch, environment)
        yield _cpu_seconds() - before


def _commit(number: int, path: str, text: str, *, goes_on: bool = False) -> str:
    """For `git fast-import`. The first commit of a stream must name its parent."""
    parent = "from refs/heads/main^0\n" if number and not goes_on else ""
    header = f"commit refs/heads/main\ncommitter Bench <bench@example.com> {1_600_000_000 + number * 60} +0000\n"
    return f"{header}data 6\nChange\n{parent}M 644 inline {path}\ndata {len(text)}\n{text}\n"


def _run(program: Sequence[str], arguments: Sequence[str], scratch: Path, environment: dict[str, str]) -> None:
    environment = {**environment, "RECONCILE_STATE": str(scratch / "state")}
    subprocess.run([*program, *arguments], cwd=scratch, env=environment, check=True, stdout=subprocess.DEVNULL)


def _cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime
