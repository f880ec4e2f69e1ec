"""`reconcile worker …` and `reconcile serve`."""

import json
import sys
from pathlib import Path
from typing import Annotated

import typer

from reconciler.cli import completion
from reconciler.cli.options import HomeOption, JsonOption
from reconciler.cli.output import Exit, exit_code, inert_json, mark_as_action, show, show_json, show_pieces
from reconciler.cli.worker_tasks import (
    PROMPT_HELP,
    RUN_HELP,
    DetachOption,
    WorkerId,
    exit_for_task,
    follow,
    option,
    run_or_prompt,
    show_outcome,
)
from reconciler.hermes.home import Home
from reconciler.report.lines import Line

worker = typer.Typer(
    help="Give goals to this host's workers, and follow them.\n\n"
    'Example: reconcile worker run auditor --task "Review the retry logic"',
    add_completion=False,
)


TaskId = Annotated[str | None, option("--task-id", about="Default: the worker's current task.")]
TaskOrWorker = Annotated[
    str,
    typer.Argument(metavar="ID", autocompletion=completion.workers, help="A task, or a worker for its current task."),
]


@worker.command("list")
def list_workers(home: HomeOption = None, as_json: JsonOption = False) -> None:
    """List the workers, and what each is doing.

    Example: reconcile worker list
    """
    from reconciler.app import workers
    from reconciler.report.workers import list_lines
    from reconciler.workers.documents import listed_worker_data

    states = workers.list_workers(Home.locate(home))
    if as_json:
        show_json({"workers": [listed_worker_data(state) for state in states]})
    else:
        show(list_lines(states))


@worker.command("show")
def show_worker(
    worker_id: WorkerId,
    task_id: Annotated[str | None, option("--task-id", about="Show this task's result instead.")] = None,
    home: HomeOption = None,
    as_json: JsonOption = False,
) -> None:
    """Show a worker's definition, its status and its latest tasks.

    Example: reconcile worker show auditor
    """
    from reconciler.app import workers
    from reconciler.report.workers import state_lines
    from reconciler.workers.documents import state_data

    if task_id is not None:
        show_outcome(workers.show_task(Home.locate(home), worker_id, task_id), as_json)
    elif as_json:
        show_json(state_data(workers.show_worker(Home.locate(home), worker_id)))
    else:
        show(state_lines(workers.show_worker(Home.locate(home), worker_id)))


@worker.command()
def tasks(
    workers: Annotated[
        list[str] | None,
        typer.Argument(metavar="[ID]...", autocompletion=completion.workers, help="Only these workers'."),
    ] = None,
    status: Annotated[list[str] | None, option(about="Such as complete, or failed. Repeatable.")] = None,
    since: Annotated[str | None, option(about="Given since then: 12h, 7d, 2026-03-01.", metavar="TIME")] = None,
    until: Annotated[str | None, option(about="Given before then.", metavar="TIME")] = None,
    limit: Annotated[int, typer.Option(metavar="N", help="Tasks on a page.")] = 50,
    before: Annotated[str | None, option(about="The page after this task.", metavar="TASK")] = None,
    home: HomeOption = None,
    as_json: JsonOption = False,
) -> None:
    """List tasks, the latest first, with each worker's totals of tasks, tokens and money.

    Example: reconcile worker tasks --status failed --since 12h
    """
    from reconciler.app.worker_history import list_tasks
    from reconciler.report.worker_history import page_lines
    from reconciler.workers.documents import page_data

    page = list_tasks(Home.locate(home), workers or (), status or (), since, until, limit, before)
    if as_json:
        show_json(page_data(page))
    else:
        show(page_lines(page))


worker.command("prompt", help=PROMPT_HELP)(run_or_prompt)
worker.command("run", help=RUN_HELP)(run_or_prompt)


@worker.command("continue")
def continue_task(
    worker_id: WorkerId,
    message: Annotated[str | None, option(about="Told to the worker in its next turn.")] = None,
    task_id: TaskId = None,
    detach: DetachOption = False,
    home: HomeOption = None,
    as_json: JsonOption = False,
) -> int:
    """Resume a task that was interrupted, or give more turns to one that did not complete.

    Example: reconcile worker continue auditor --message "The database is back"
    """
    from reconciler.app import worker_tasks

    return follow(worker_tasks.continue_task(Home.locate(home), worker_id, task_id, message or ""), as_json, detach)


@worker.command()
def judge(
    worker_id: WorkerId,
    verdict: Annotated[str, option(about="complete, continue or blocked.")],
    feedback: Annotated[str | None, option(about="Why. With continue, the worker is told.")] = None,
    task_id: TaskId = None,
    detach: DetachOption = False,
    home: HomeOption = None,
    as_json: JsonOption = False,
) -> int:
    """Give the verdict on a task that awaits judgment.

    Example: reconcile worker judge auditor --verdict continue --feedback "Cover timeouts too"
    """
    from reconciler.app.worker_tasks import judge_task
    from reconciler.workers.request import JUDGE, checked

    given = checked({"verdict": verdict}, JUDGE)
    return follow(judge_task(Home.locate(home), worker_id, task_id, given["verdict"], feedback or ""), as_json, detach)


@worker.command()
def wait(
    name: TaskOrWorker,
    timeout: Annotated[
        float | None, typer.Option(min=0, metavar="SECONDS", help="Then exit 4, and leave the task running.")
    ] = None,
    task_id: TaskId = None,
    home: HomeOption = None,
    as_json: JsonOption = False,
) -> Exit:
    """Wait until a task ends or pauses, print its result, and exit as `run` would.

    Example: reconcile worker wait auditor --timeout 120
    """
    from reconciler.app.worker_waiting import is_under_way, wait_for_task
    from reconciler.report.workers import under_way_lines

    outcome = wait_for_task(Home.locate(home), name, task_id, timeout)
    if not is_under_way(outcome):
        show_outcome(outcome, as_json)
        return exit_for_task(outcome)
    if as_json:
        show_outcome(outcome, as_json)
    else:
        show(under_way_lines(outcome))
    return Exit.PENDING


@worker.command()
def cancel(worker_id: WorkerId, task_id: TaskId = None, home: HomeOption = None, as_json: JsonOption = False) -> int:
    """Cancel a task that is running or paused, whichever process runs it.

    Example: reconcile worker cancel auditor
    """
    from reconciler.app.worker_tasks import cancel_task
    from reconciler.workers.task import ACTIVE

    mark_as_action()
    outcome = cancel_task(Home.locate(home), worker_id, task_id)
    show_outcome(outcome, as_json)
    return exit_code(degraded=outcome.task.status in ACTIVE)


@worker.command()
def log(
    name: TaskOrWorker,
    task_id: TaskId = None,
    following: Annotated[bool, option("--follow", about="Go on printing until the task ends or pauses.")] = False,
    home: HomeOption = None,
    as_json: JsonOption = False,
) -> None:
    """Print all that happened in a task.

    Example: reconcile worker log auditor --follow
    """
    from reconciler.app.workers import named_log
    from reconciler.report.workers import log_lines
    from reconciler.workers.documents import log_data

    task, entries = named_log(Home.locate(home), name, task_id)
    if following:
        _follow_log(Home.locate(home), task.id, as_json)
    elif as_json:
        show_json(log_data(task, entries))
    else:
        show(log_lines(task, entries))


def _follow_log(home: Home, task_id: str, as_json: bool) -> None:
    from reconciler.app.worker_waiting import follow_log
    from reconciler.report.workers import entry_lines

    for entry in follow_log(home, task_id):
        if as_json:
            show_pieces([inert_json(json.dumps(entry._asdict())) + "\n"])
        else:
            show(entry_lines(entry))


@worker.command()
def delete(worker_id: WorkerId, home: HomeOption = None, as_json: JsonOption = False) -> None:
    """Delete an ad hoc worker. Its tasks are kept.

    Example: reconcile worker delete scratch
    """
    from reconciler.app.workers import delete_worker

    mark_as_action()
    delete_worker(Home.locate(home), worker_id)
    if as_json:
        show_json({"deleted": worker_id})
    else:
        show([Line(f"Deleted the ad hoc worker {worker_id}.")])


def serve(
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 picks a free one.")] = 8770,
    bind: Annotated[str, typer.Option(metavar="ADDRESS", help="The server speaks plain HTTP.")] = "127.0.0.1",
    env_file: Annotated[
        Path | None, option(about="Variables to set first. Only its owner may have access.", metavar="FILE")
    ] = None,
    home: HomeOption = None,
    as_json: JsonOption = False,
) -> Exit:
    """Serve the Worker API, and resume the tasks whose process died. Clients send WORKER_API_KEY as a bearer token.

    Example: WORKER_API_KEY=$(cat key) reconcile serve
    """
    from reconciler.app.serve import serve as run_server

    def announce(url: str) -> None:
        if as_json:
            show_json({"url": url})
            sys.stdout.flush()
        else:
            show([Line(f"The Worker API is at {url}, and described at {url}/openapi.json")])

    mark_as_action()
    try:
        run_server(Home.locate(home), bind, port, announce, env_file)
    except KeyboardInterrupt:  # the usual way to stop it, so there is no error to report
        return Exit.INTERRUPTED
    return Exit.OK
