"""What a rollback would do, as text."""

from collections.abc import Iterator

from reconciler.app.rollback import RollbackPlan
from reconciler.report.lines import Line
from reconciler.report.plan import outcome_lines


def rollback_plan_lines(planned: RollbackPlan) -> Iterator[Line]:
    number, outcome = planned.generation.number, planned.outcome
    for line in outcome_lines(outcome, f"Plan of a rollback to generation {number}"):
        if outcome.plan.id not in line.text:  # that advice is for an apply, which would not roll back
            yield line
    yield Line(f"Nothing was changed. To roll back, and pause applies: reconcile rollback {number}")
