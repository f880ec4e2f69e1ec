"""How a `run` ended, as text and as JSON."""

import shlex
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from reconciler.app.run import Run
from reconciler.dispatch.running.outside import Outside
from reconciler.model.text import count, some
from reconciler.report.dispatch_ending import ending_data, ending_lines
from reconciler.report.lines import Line

_MOST_PATHS = 10


def run_data(run: Run, stdout: bytes, stderr: bytes) -> dict[str, Any]:
    return {
        "exit_code": run.code,
        **ending_data(run.ending),
        "stdout": stdout.decode("utf-8", "replace"),
        "stderr": stderr.decode("utf-8", "replace"),
        "written": [str(path) for path in run.outputs.written],
        "left_out": [{"path": str(path), "reason": reason} for path, reason in run.outputs.left_out.items()],
        "warnings": list(_warnings(run)),
    }


def run_lines(run: Run) -> Iterator[Line]:
    yield from ending_lines(run.ending, run.limits)
    if run.outputs.written:
        yield Line(f"Wrote {some([str(path) for path in run.outputs.written], _MOST_PATHS)}", "quiet")
    for path, reason in islice(run.outputs.left_out.items(), _MOST_PATHS):
        yield Line(f"error: {path} was not kept: {reason}", "bad")
    if (more := len(run.outputs.left_out) - _MOST_PATHS) > 0:
        yield Line(f"error: {count(more, 'more file')} not kept", "bad")
    yield from (Line(f"warning: {warning}", "warning") for warning in _warnings(run))


def _warnings(run: Run) -> Iterator[str]:
    yield from run.warnings
    if stray := [str(path) for path in run.outputs.stray]:
        yield f"it wrote {some(stray, _MOST_PATHS)}, which was not kept. Name the directory with --output"
    if run.outside:
        yield _outside_text(run.outside, run.prefix)


def _outside_text(outside: Outside, prefix: Sequence[str]) -> str:
    named = outside.named
    grant = shlex.join([*prefix, *outside.options]) if named else f"{shlex.join(prefix)} --input PATH --output DIR"
    subject = f"{some(named)} {'is' if len(named) == 1 else 'are'}" if named else "the project's files are"
    return f"{subject} outside the sandbox. To grant access, run this in the project: {grant} SCRIPT [ARGS]..."
