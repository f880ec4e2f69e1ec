"""The commands that inspect and manage one host."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from reconciler.cli.completion import generations
from reconciler.cli.durations import seconds_of
from reconciler.cli.given import chosen_format, warn_ignored
from reconciler.cli.options import HomeOption, HostOption, JsonOption
from reconciler.cli.output import Exit, exit_code, mark_as_action, progress, show, show_json, show_report
from reconciler.model.errors import ReconcilerError
from reconciler.report.lines import Line

if TYPE_CHECKING:
    from reconciler.app.host_resources import HostResource
    from reconciler.app.status import Status


def status(
    context: typer.Context,
    home: HomeOption = None,
    host: HostOption = None,
    output: Annotated[
        Literal["text", "json", "prometheus"],
        typer.Option("--format", help="prometheus suits the textfile collector, and exits 0."),
    ] = "text",
    strict: Annotated[
        bool, typer.Option("--exit-code", help="Exit 3 when the last apply failed, and 4 on drift.")
    ] = False,
    as_json: JsonOption = False,
) -> Exit:
    """Show what this host runs, what has drifted and what is held.

    Example: reconcile status --format prometheus
    """
    from reconciler.app.host_resources import host_resources
    from reconciler.app.status import status
    from reconciler.report.status import status_data, status_lines

    chosen = chosen_format(context, output, as_json)
    if chosen == "prometheus":
        warn_ignored(context, "--exit-code", reason="with --format prometheus")
    found = status(home, host)
    resources = host_resources(found)
    if chosen == "json":
        show_json(status_data(found, resources))
    elif chosen == "prometheus":
        sys.stdout.write(_metrics(found, resources))
        return Exit.OK
    else:
        show(status_lines(found, resources))
    failed = strict and found.attempt is not None and bool(found.attempt.errors)
    return exit_code(
        held=bool(found.held or found.withheld),
        degraded=failed or bool(found.errors),
        pending=strict and bool(found.drift),
    )


def _metrics(found: "Status", resources: "Sequence[HostResource]") -> str:
    from reconciler.report.metrics import prometheus

    if not (found.home.ours / "tasks" / "tasks.db").exists():  # most hosts need not load the workers' code
        return prometheus(found, resources)
    from reconciler.app.worker_health import workers_health

    try:
        return prometheus(found, resources, workers_health(found.home))
    except ReconcilerError as error:
        return prometheus(found._replace(errors=(*found.errors, str(error))), resources)


def history(
    number: Annotated[
        int | None, typer.Argument(metavar="[N]", autocompletion=generations, help="Only this generation.")
    ] = None,
    diff: Annotated[bool, typer.Option("--diff", help="Show the lines that each changed.")] = False,
    home: HomeOption = None,
    as_json: JsonOption = False,
) -> None:
    """List this host's generations.

    Example: reconcile history --diff 4
    """
    from reconciler.app.history_diffs import history_diffs
    from reconciler.app.rollback import history
    from reconciler.report.history import history_data, history_lines

    found = history(home)
    chosen = found if number is None else found.only(number)
    diffs = history_diffs([step.number for step in chosen.steps.summaries], home) if diff else None
    if as_json:
        show_json(history_data(chosen, diffs))
    else:
        show(history_lines(found, diffs, only=number))


def rollback(
    number: Annotated[
        int | None,
        typer.Argument(
            metavar="[N]", autocompletion=generations, help="A generation from `history`. Default: the one before."
        ),
    ] = None,
    plan: Annotated[bool, typer.Option("--plan", "--dry-run", help="Only show what would change.")] = False,
    home: HomeOption = None,
    as_json: JsonOption = False,
    _offline: Annotated[bool, typer.Option("--offline", hidden=True)] = True,
) -> Exit:
    """Go back to a generation, offline, and pause applies until `resume`.

    Example: reconcile rollback 4
    """
    from reconciler.app.rollback import rollback
    from reconciler.cli.host import exit_for_outcome
    from reconciler.report.plan import outcome_lines, trouble_lines
    from reconciler.report.plan_data import outcome_data

    if plan:
        return _plan_rollback(home, number, as_json)
    with progress("Rolling back"):
        generation, outcome = rollback(home, number)
    if as_json:
        show_json(outcome_data(outcome) | {"generation": generation.number, "paused": True})
    else:
        show_report(outcome_lines(outcome, f"Rollback to generation {generation.number}"), trouble_lines(outcome))
        show([Line("Applies are paused, revocations aside, until `reconcile resume`.", "warning")])
    return exit_for_outcome(outcome)


def _plan_rollback(home: Path | None, number: int | None, as_json: bool) -> Exit:
    from reconciler.app.rollback import plan_rollback
    from reconciler.cli.host import exit_for_outcome
    from reconciler.report.plan_data import outcome_data
    from reconciler.report.rollback import rollback_plan_lines

    with progress("Planning"):
        planned = plan_rollback(home, number)
    if as_json:
        show_json(outcome_data(planned.outcome) | {"generation": planned.generation.number, "paused": planned.paused})
    else:
        show(rollback_plan_lines(planned))
    return exit_for_outcome(planned.outcome)


def resume(home: HomeOption = None, as_json: JsonOption = False) -> None:
    """Let applies run again after a rollback.

    Example: reconcile resume
    """
    from reconciler.app.rollback import resume

    mark_as_action()
    was_paused = resume(home)
    if as_json:
        show_json({"resumed": was_paused, "paused": False})
    else:
        show([Line("Resumed. The next apply follows the desired state." if was_paused else "This host is not paused.")])


def gc(
    keep: Annotated[int, typer.Option(min=1, metavar="N", help="Generations to keep, with all that they need.")] = 10,
    rescued: Annotated[bool, typer.Option("--rescued", help="Also delete the rescued edits, permanently.")] = False,
    unused_for: Annotated[
        str, typer.Option(metavar="TIME", help="Drop the ad hoc skills not vetted, injected or run for so long.")
    ] = "30d",
    keep_tasks: Annotated[
        str, typer.Option(metavar="TIME", help="Drop the workers' tasks that ended before that.")
    ] = "90d",
    plan: Annotated[bool, typer.Option("--plan", "--dry-run", help="Only show what would be deleted.")] = False,
    home: HomeOption = None,
    as_json: JsonOption = False,
) -> None:
    """Drop old generations and tasks, unused ad hoc skills and what only they need, and tidy the cache.

    Example: reconcile gc --keep 3
    """
    from reconciler.app.gc import collect_garbage, find_garbage
    from reconciler.report.garbage import garbage_data, garbage_lines

    seconds = seconds_of("--unused-for", unused_for)
    task_seconds = seconds_of("--keep-tasks", keep_tasks)
    if not plan:
        mark_as_action()
    with progress("Looking for garbage"):
        act = find_garbage if plan else collect_garbage
        garbage = act(home, keep, rescued=rescued, unused_for=seconds, keep_tasks=task_seconds)
    if as_json:
        show_json(garbage_data(garbage, collected=not plan))
    else:
        show(garbage_lines(garbage, collected=not plan))
