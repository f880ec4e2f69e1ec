"""Scheduling with cron: one line of the user's crontab for each job, marked by a comment with the job's name."""

import re
import shlex
from collections.abc import Mapping, Sequence

from reconciler.app.schedule.jobs import WEEK, ScheduledJob
from reconciler.app.schedule.scheduler import SchedulerFile, ask, failure, tell

_NO_CRONTAB = re.compile(rb"no crontab|No such file|\A\Z")
_REMEDY = "Check that this user may use cron."
# Cron reads `%` as a line break, and some crons read two backslashes as one. Shell quotes prevent neither.
_SPELLINGS = {"%": r"\%", "\\": "'\\'"}


def render(jobs: Sequence[ScheduledJob]) -> list[SchedulerFile]:
    return [SchedulerFile(None, "".join(map(_line, jobs)))]


def install(jobs: Sequence[ScheduledJob]) -> bool:
    return _replace({job.name: _line(job) for job in jobs})


def uninstall(names: Sequence[str]) -> bool:
    return _replace(dict.fromkeys(names, ""))


def _line(job: ScheduledJob) -> str:
    timing = job.timing
    minutes, hours = (",".join(map(str, field or "*")) for field in (timing.minutes, timing.hours))
    when = f"{minutes} {hours} * * {1 if timing.period == WEEK else '*'}"
    exports = "".join(f"export {name}={_quote(value)}; " for name, value in job.environment.items())
    # Cron mails whatever a job prints, so standard output is discarded and only errors are mailed.
    return f"{when} sleep {timing.second}; exec >/dev/null; {exports}{job.script(_quote)} # {job.name}\n"


def _quote(word: str) -> str:
    return "".join(_SPELLINGS.get(part) or shlex.quote(part) for part in re.split(r"([%\\])", word) if part)


def _replace(ours: Mapping[str, str]) -> bool:
    """Replace each job's line in place, or append it. Every other line stays exactly as it is."""
    before = _read()
    pending = {name.encode(): line.encode() for name, line in ours.items()}
    names, after = set(pending), b""
    for line in before.splitlines(keepends=True):
        name = line.rstrip().rpartition(b" # ")[2]
        after += pending.pop(name, b"") if name in names else line
    if added := b"".join(pending.values()):
        if after and not after.endswith(b"\n"):
            after += b"\n"
        after += added
    if after != before:
        tell("crontab", "-", stdin=after, remedy=_REMEDY)
    return after != before


def _read() -> bytes:
    """The user's crontab. A failed read raises: treating it as empty would erase the crontab on the next write."""
    done = ask("crontab", "-l")
    if done.returncode == 0 or (done.returncode == 1 and not done.stdout and _NO_CRONTAB.search(done.stderr)):
        return done.stdout
    raise failure(done, _REMEDY)
