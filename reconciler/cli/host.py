"""Running a plan or an apply, and reporting it."""

import json
from functools import partial

from reconciler.app import reconcile
from reconciler.app.requests import Outcome, Request
from reconciler.cli.output import Exit, exit_code, pass_on, progress, show, show_json, show_report
from reconciler.model.errors import Fault
from reconciler.report.plan import outcome_lines, trouble_lines
from reconciler.report.plan_data import outcome_data


def reconcile_host(
    request: Request, *, apply: bool, as_json: bool, pending_is_failure: bool, on_change: str | None
) -> Exit:
    after_change = partial(_run_on_change, on_change) if on_change else None
    with progress("Applying" if apply else "Planning"):
        outcome = reconcile.apply(request, after_change) if apply else reconcile.plan(request)
    if as_json:
        show_json(outcome_data(outcome))
        pass_on(trouble_lines(outcome))
    elif apply:
        show_report(outcome_lines(outcome, "Apply"), trouble_lines(outcome))
    else:
        show(outcome_lines(outcome, "Plan"))
        pass_on(trouble_lines(outcome))
    return exit_for_outcome(outcome, pending=pending_is_failure and not apply and bool(outcome.changes))


def _run_on_change(command: str, outcome: Outcome) -> tuple[Fault, ...]:
    from reconciler.app.on_change import run_on_change

    return run_on_change(command, f"{json.dumps(outcome_data(outcome))}\n")


def exit_for_outcome(outcome: Outcome, *, pending: bool = False) -> Exit:
    return exit_code(
        bad_input=bool(outcome.faults), held=bool(outcome.plan.held), degraded=bool(outcome.degraded), pending=pending
    )
