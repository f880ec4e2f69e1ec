"""A host's generations, as text and as JSON."""

from collections.abc import Iterator, Mapping
from typing import Any

from reconciler.app.history_diffs import StepDiff
from reconciler.app.rollback import History
from reconciler.model.text import some
from reconciler.report.answers import utc_time
from reconciler.report.lines import Line
from reconciler.report.parts import diff_lines, show_revision, warning_lines


def history_data(history: History, diffs: Mapping[int, StepDiff] | None = None) -> dict[str, Any]:
    return {
        "generations": [
            {
                "generation": step.number,
                "time": utc_time(step.time),
                "revision": step.revision,
                "digest": step.digest,
                "restores": step.restores,
                "added": step.added,
                "changed": step.changed,
                "removed": step.removed,
                **(_diff_data(diffs[step.number]) if diffs else {}),
            }
            for step in history.steps.summaries
        ],
        "damaged": history.damaged,
    }


def _diff_data(step: StepDiff) -> dict[str, Any]:
    return {"diffs": {name: "\n".join(lines) for name, lines in step.diffs.items()}, "unavailable": step.unavailable}


def history_lines(
    history: History, diffs: Mapping[int, StepDiff] | None = None, only: int | None = None
) -> Iterator[Line]:
    steps = history.steps.summaries
    current = steps[-1].number if steps else None
    if only is not None:
        history = history.only(only)
        steps = history.steps.summaries
    yield from warning_lines([f"generation {n} is damaged, and cannot be restored" for n in history.damaged])
    if not steps and not history.damaged:
        yield Line("Nothing has been applied here.")
    for step in steps:
        differences = (("+", step.added), ("~", step.changed), ("-", step.removed))
        what = [f"{sign} {some(names, 3)}" for sign, names in differences if names]
        if step.restores is not None:
            what.append(f"(rollback to {step.restores})")
        is_current = step.number == current
        head = f"{'*' if is_current else ' '} {step.number:>3}  {utc_time(step.time)}"
        yield Line(
            f"{head}  {show_revision(step.revision):<12}  {'  '.join(what)}", "heading" if is_current else "plain"
        )
        if diffs:
            yield from _step_diff_lines(diffs[step.number])


def _step_diff_lines(step: StepDiff) -> Iterator[Line]:
    for lines in step.diffs.values():
        yield from diff_lines(lines)
    yield from (Line(f"      no diff: {reason}", "warning") for reason in step.unavailable)
