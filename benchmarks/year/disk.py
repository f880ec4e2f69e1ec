"""Disk use of a host that applies on a schedule, in simulated time."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple
from unittest import mock

from benchmarks.year.scratch import STATE_URL, account, git, skill_text, start_state
from reconciler import Request, add, apply, update
from reconciler.app.gc import collect_garbage
from reconciler.app.schedule.jobs import DAY, ScheduleOptions, jobs_for
from reconciler.storage.cache import cache_root

SKILLS = 20
EVERY = "4h"  # so that 2,000 applies span 333 days


class Sample(NamedTuple):
    applies: int
    day: int
    home_kb: int
    mirrors_kb: int
    other_cache_kb: int
    packs: int
    generations: int
    rescues: int


def simulate(scratch: Path, applies: int, commits: int, samples: int, *, with_gc: bool = True) -> Iterator[Sample]:
    """Each state commit moves one pin. Before every tenth apply, a skill writes the same file into its directory."""
    author, host = account(scratch / "author", scratch), account(scratch / "host", scratch)
    home = scratch / "host" / ".hermes"
    with _as(author):
        _start(scratch, author)
    with _as(host):
        apply_job, _, gc_job = jobs_for(ScheduleOptions(STATE_URL, home, every=EVERY))
    for done in range(1, applies + 1):
        if done % (applies // commits) == 0:
            with _as(author):
                _move_a_pin(scratch, author, done // (applies // commits))
        if done % 10 == 0:
            (home / "skills/skill-0/last-run").write_text("done\n")
        minutes = done * apply_job.timing.period
        with _as(host):
            outcome = apply(Request(STATE_URL, home, "main"))
            assert not [*outcome.faults, *outcome.degraded, *outcome.plan.held], outcome
            if minutes % DAY == 0:
                _age_by_a_day(cache_root())
            if with_gc and minutes % gc_job.timing.period == 0:
                skipped = collect_garbage(home).cache.skipped
                assert not skipped, skipped
            sample = _sample(done, minutes // DAY, home) if done == 1 or done % (applies // samples) == 0 else None
        if sample:
            yield sample


@contextmanager
def _as(environment: dict[str, str]) -> Iterator[None]:
    with mock.patch.dict(os.environ, environment, clear=True):
        yield


def _start(scratch: Path, author: dict[str, str]) -> None:
    for repository in ("skills", "state"):
        git(scratch / repository, author, "init", "--quiet")
    for number in range(SKILLS):
        _write_skill(scratch, f"skill-{number}", 0)
    _commit(scratch / "skills", author)
    start_state(scratch / "state")
    add(scratch / "state", ["up/*"])
    _commit(scratch / "state", author)


def _move_a_pin(scratch: Path, author: dict[str, str], version: int) -> None:
    name = f"skill-{version % SKILLS}"
    _write_skill(scratch, name, version)
    _commit(scratch / "skills", author)
    update(scratch / "state", [name])
    _commit(scratch / "state", author)


def _write_skill(scratch: Path, name: str, version: int) -> None:
    (scratch / "skills" / name).mkdir(exist_ok=True)
    (scratch / "skills" / name / "SKILL.md").write_text(skill_text(name, version))


def _commit(repository: Path, author: dict[str, str]) -> None:
    git(repository, author, "add", "--all")
    git(repository, author, "commit", "--quiet", "--message", "Change a skill")


def _age_by_a_day(cache: Path) -> None:
    for path in cache.rglob("*"):
        info = path.stat()
        os.utime(path, (info.st_atime - DAY * 60, info.st_mtime - DAY * 60))


def _sample(applies: int, day: int, home: Path) -> Sample:
    cache = cache_root()
    return Sample(
        applies=applies,
        day=day,
        home_kb=_kilobytes(home),
        mirrors_kb=_kilobytes(cache / "git"),
        other_cache_kb=_kilobytes(cache) - _kilobytes(cache / "git"),
        packs=len(list(cache.glob("git/*/objects/pack/*.pack"))),
        generations=len(list(home.glob("reconciler/generations/*"))),
        rescues=len(list(home.glob("reconciler/rescue/*/*"))),
    )


def _kilobytes(directory: Path) -> int:
    return sum(path.lstat().st_blocks for path in directory.rglob("*")) // 2
