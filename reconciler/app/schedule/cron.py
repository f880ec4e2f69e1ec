"""A line of the user's crontab for each job. The comment at its end marks it as ours."""

import re
import shlex
from collections.abc import Mapping, Sequence

from reconciler.app.schedule.jobs import WEEK, Job
from reconciler.app.schedule.scheduler import Document, ask, failure, tell

_NO_CRONTAB = re.compile(rb"no crontab|No such file|\A\Z")
_REMEDY = "Check that this user may use cron."
# Cron reads `%` as a line break, and some crons read two backslashes as one. Neither survives in quotes.
_SPELLINGS = {"%": r"\%", "\\": "'\\'"}


def render(jobs: Sequence[Job]) -> list[Document]:
    return [Document(None, "".join(map(_line, jobs)))]


def install(jobs: Sequence[Job]) -> bool:
    return _replace({job.name: _line(job) for job in jobs})


def uninstall(names: Sequence[str]) -> bool:
    return _replace(dict.fromkeys(names, ""))


def _line(job: Job) -> str:
    timing = job.timing
    minutes, hours = (",".join(map(str, field or "*")) for field in (timing.minutes, timing.hours))
    when = f"{minutes} {hours} * * {1 if timing.period == WEEK else '*'}"
    exports = "".join(f"export {name}={_quote(value)}; " for name, value in job.environment.items())
    # Cron mails whatever is printed, so only errors are.
    return f"{when} sleep {timing.second}; exec >/dev/null; {exports}{job.script(_quote)} # {job.name}\n"


def _quote(word: str) -> str:
    return "".join(_SPELLINGS.get(part) or shlex.quote(part) for part in re.split(r"([%\\])", word) if part)


def _replace(ours: Mapping[str, str]) -> bool:
    """Put each line where its job's was, or at the end. Every other line keeps its bytes and its place."""
    before = _read()
    pending = {name.encode(): line.encode() for name, line in ours.items()}
    names, after = set(pending), b""
    for line in before.splitlines(keepends=True):
        name = line.rstrip().rpartition(b" # ")[2]
        after += pending.pop(name, b"") if name in names else line
    if added := b"".join(pending.values()):
        after += b"\n" * (after[-1:] not in (b"", b"\n")) + added
    if after != before:
        tell("crontab", "-", stdin=after, remedy=_REMEDY)
    return after != before


def _read() -> bytes:
    """A table that cannot be read is never taken for an empty one: writing it back would erase it."""
    done = ask("crontab", "-l")
    if done.returncode == 0 or (done.returncode == 1 and not done.stdout and _NO_CRONTAB.search(done.stderr)):
        return done.stdout
    raise failure(done, _REMEDY)
