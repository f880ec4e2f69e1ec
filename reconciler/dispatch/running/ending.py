"""Why a sandboxed script ended. No cause is named without evidence: an exit code alone is none."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from docker.utils import parse_bytes

from reconciler.containers.limits import NO_MEMORY_LIMIT, NO_PROCESS_LIMIT, PROCESSES
from reconciler.containers.supervisor import CgroupCount, SupervisorReport

TIMED_OUT = 124  # the exit code of timeout(1)
KILLED = 137

_SIGNALS = range(129, 193)  # exit codes
_LARGEST_PAGE = 65536  # the kernel rounds a memory limit down to whole pages


class Ending(NamedTuple):
    code: int
    limit: Literal["time", "memory", "processes"] | None = None  # the limit that a script met before it failed
    signal: int | None = None  # the one that killed it, by its number on Linux
    out_of_memory: bool = False  # whether it or a child was killed for that, even if it then succeeded
    out_of_processes: bool = False  # whether it was refused one, even if it then succeeded
    warnings: Sequence[str] = ()  # of the engine, and of limits that were not applied


class EndingEvidence(NamedTuple):
    code: int
    expired: bool  # we killed the container, or tried to
    report: SupervisorReport | None
    engine_saw_oom: bool = False


def ending_of(evidence: EndingEvidence, memory: str, warnings: Sequence[str]) -> Ending:
    code, report = evidence.code, evidence.report
    if evidence.expired and code == KILLED:
        return Ending(TIMED_OUT, "time", warnings=warnings)
    # A supervisor that did not report was itself killed.
    signalled = report.signalled if report else code == KILLED
    report = report or SupervisorReport(signalled, CgroupCount(), CgroupCount())
    unapplied = {NO_MEMORY_LIMIT: report.memory.unlimited, NO_PROCESS_LIMIT: report.processes.unlimited}
    ending = Ending(
        code=code,
        signal=code - 128 if signalled and code in _SIGNALS else None,
        out_of_memory=evidence.engine_saw_oom or _was_met(report.memory, int(parse_bytes(memory)), _LARGEST_PAGE),
        out_of_processes=_was_met(report.processes, PROCESSES, 1),
        warnings=(*warnings, *(text for text, seen in unapplied.items() if seen and text not in warnings)),
    )
    if code and ending.out_of_memory:
        return ending._replace(limit="memory")
    if code and ending.out_of_processes:
        return ending._replace(limit="processes")
    return ending


def _was_met(count: CgroupCount, limit: int, precision: int) -> bool:
    """A cgroup with another limit is not the container's own, and counts for others too."""
    return bool(count.events) and count.limit is not None and 0 <= limit - count.limit < precision
