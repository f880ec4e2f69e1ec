"""Why a sandboxed script ended, as text and as JSON."""

from collections.abc import Iterator
from typing import Any

from reconciler.containers.limits import LIMITS_REMEDY, NO_MEMORY_LIMIT, NO_PROCESS_LIMIT, PROCESSES
from reconciler.dispatch.running.ending import Ending
from reconciler.model.spec import SandboxLimits
from reconciler.model.text import count
from reconciler.report.lines import Line

# As on Linux. The `signal` module has the host's numbers, which differ on macOS.
_SIGNAL_NAMES = "HUP INT QUIT ILL TRAP ABRT BUS FPE KILL USR1 SEGV USR2 PIPE ALRM TERM"
_MEMORY_REMEDY = "  policy.sandbox.memory sets the limit, and files in /tmp count towards it."
_PROCESS_REMEDY = "  Threads count too. Have it do less at once."


def ending_data(ending: Ending) -> dict[str, Any]:
    return {
        "limit": ending.limit,
        "signal": ending.signal,
        "out_of_memory": ending.out_of_memory,
        "out_of_processes": ending.out_of_processes,
        "engine_warnings": list(ending.warnings),
    }


def ending_lines(ending: Ending, limits: SandboxLimits) -> Iterator[Line]:
    yield from (Line(f"warning: {warning}", "warning") for warning in ending.warnings)
    if {NO_MEMORY_LIMIT, NO_PROCESS_LIMIT}.intersection(ending.warnings):
        yield Line(f"  {LIMITS_REMEDY}")
    if ending.limit == "time":
        yield Line(f"error: the script timed out after {count(limits.timeout, 'second')}", "bad")
        yield Line("  policy.sandbox.timeout sets the limit.")
    elif ending.limit == "memory":
        yield Line(f"error: the script ran out of its {limits.memory} of memory", "bad")
        yield Line(_MEMORY_REMEDY)
    elif ending.limit == "processes":
        yield Line(f"error: the script reached its limit of {PROCESSES} processes, and failed", "bad")
        yield Line(_PROCESS_REMEDY)
    elif ending.signal:
        yield Line(f"error: the script was killed by {_signal_text(ending.signal)}", "bad")
    if ending.out_of_memory and ending.limit != "memory":
        yield Line(f"warning: a process of the script ran out of {limits.memory} of memory, and was killed", "warning")
        yield Line(_MEMORY_REMEDY)
    if ending.out_of_processes and ending.limit != "processes":
        yield Line(f"warning: the script reached its limit of {PROCESSES} processes, and was refused more", "warning")
        yield Line(_PROCESS_REMEDY)


def _signal_text(number: int) -> str:
    names = dict(enumerate(_SIGNAL_NAMES.split(), start=1))
    return f"signal {number} (SIG{names[number]})" if number in names else f"signal {number}"
