"""How a `run` ended, as text and as JSON."""

from collections.abc import Iterator
from typing import Any

from reconciler.app.run import Run
from reconciler.model.text import count
from reconciler.report.lines import Line


def run_data(run: Run, stdout: bytes, stderr: bytes) -> dict[str, Any]:
    return {
        "exit_code": run.ending.code,
        "limit": run.ending.limit,
        "stdout": stdout.decode("utf-8", "replace"),
        "stderr": stderr.decode("utf-8", "replace"),
    }


def run_lines(run: Run) -> Iterator[Line]:
    if run.ending.limit == "time":
        yield Line(f"error: the script timed out after {count(run.limits.timeout, 'second')}", "bad")
        yield Line("  policy.sandbox.timeout sets the limit.")
    elif run.ending.limit == "memory":
        yield Line(f"error: the script ran out of its {run.limits.memory} of memory", "bad")
        yield Line("  policy.sandbox.memory sets the limit.")
