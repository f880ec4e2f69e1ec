"""`reconcile worker run` and `worker prompt`, and the output of a running task."""

import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from reconciler.cli.completion import workers
from reconciler.cli.given import warn_ignored
from reconciler.cli.options import HomeOption, JsonOption
from reconciler.cli.output import Exit, exit_code, show, show_json, unless_quiet
from reconciler.hermes.home import Home
from reconciler.model.errors import InputError, Place
from reconciler.report.lines import Line

if TYPE_CHECKING:
    from reconciler.app.worker_tasks import Job
    from reconciler.workers.request import TaskRequest
    from reconciler.workers.task import TaskOutcome


def option(*names: str, about: str, panel: str | None = None, metavar: str | None = None) -> Any:
    return typer.Option(*names, help=about, rich_help_panel=panel, metavar=metavar, show_default=False)


WorkerId = Annotated[str, typer.Argument(metavar="ID", autocompletion=workers, help="The worker.")]
DetachOption = Annotated[bool, option("--detach", about="Print the task's id at once, and let it run on its own.")]
PROMPT_HELP = """Print the task packet that `run` would send. It calls nothing.

Example: reconcile worker prompt auditor --task "Review the retry logic" --mode audit"""
RUN_HELP = """Give a worker a goal, and follow it until it ends. Exit 0 only when it is complete.

Example: reconcile worker run auditor --task "Review the retry logic" --write-root reports"""
_GOAL, _RIGHTS, _MEMORY = "The goal", "Narrowing the worker's rights", "The conversation"
_WITH_COMMAS = ("toolsets", "write_roots", "read_roots", "skills")
Text = str | None
Texts = list[str] | None
Number = int | None


def run_or_prompt(
    invocation: typer.Context,
    worker_id: WorkerId,
    task: Annotated[Text, option(about="What to achieve.", panel=_GOAL)] = None,
    input_file: Annotated[
        Text, option("--input", about="The task as JSON; - is standard input.", panel=_GOAL, metavar="FILE")
    ] = None,
    mode: Annotated[Text, option(about="audit, research, code, debug, docs, plan, …", panel=_GOAL)] = None,
    context: Annotated[Text, option(about="What the worker needs to know.", panel=_GOAL)] = None,
    constraints: Annotated[
        Texts, option("--constraint", "--constraints", about="A rule to keep. Repeatable.", panel=_GOAL)
    ] = None,
    acceptance_criteria: Annotated[
        Texts, option("--accept", "--acceptance-criteria", about="What must hold. Repeatable.", panel=_GOAL)
    ] = None,
    skills: Annotated[
        Texts, option("--skill", "--skills", about="An installed or vetted skill to use. Repeatable.", panel=_GOAL)
    ] = None,
    output_format: Annotated[Text, option(about="The form that the reply must have.", panel=_GOAL)] = None,
    verify_command: Annotated[Text, option(about="Needs policy.ad_hoc_workers.", panel=_GOAL)] = None,
    timeout: Annotated[Number, option(about="Seconds for each turn.", panel=_GOAL)] = None,
    max_workers: Annotated[Number, option(about="Children at once. Default: 3.", panel=_GOAL)] = None,
    max_workers_reason: Annotated[Text, option(about="Needed for more than 3.", panel=_GOAL)] = None,
    workspace: Annotated[Text, option(about="A directory in the worker's workspace.", panel=_RIGHTS)] = None,
    write_roots: Annotated[
        Texts, option("--write-root", "--write-roots", about="Write only here: reports,docs.", panel=_RIGHTS)
    ] = None,
    read_roots: Annotated[
        Texts, option("--read-root", "--read-roots", about="Read only here: src,tests.", panel=_RIGHTS)
    ] = None,
    search_policy: Annotated[Text, option(about="workspace, read_roots or artifact_only.", panel=_RIGHTS)] = None,
    preset: Annotated[Text, option(about="Such as repo-read, which writes nothing.", panel=_RIGHTS)] = None,
    toolsets: Annotated[Texts, option("--toolsets", "--toolset", about="Such as terminal,file.", panel=_RIGHTS)] = None,
    max_turns: Annotated[Number, option(about="Fewer turns than the worker has.", panel=_RIGHTS)] = None,
    once: Annotated[bool, option("--once", about="One turn only.", panel=_RIGHTS)] = False,
    conversation: Annotated[Text, option(about="The conversation to use for this task.", panel=_MEMORY)] = None,
    conversation_new: Annotated[
        bool, option("--conversation-new", about="Start a new conversation.", panel=_MEMORY)
    ] = False,
    session_key: Annotated[Text, option(about="The session key to use for this task.", panel=_MEMORY)] = None,
    stateless: Annotated[bool, option("--stateless", about="Use no conversation.", panel=_MEMORY)] = False,
    queue: Annotated[bool, option("--queue", about="If the worker is busy, wait in its queue.")] = False,
    detach: DetachOption = False,
    home: HomeOption = None,
    as_json: JsonOption = False,
) -> int:
    from reconciler.app.worker_tasks import start_task, task_prompt

    if once and max_turns != 1:
        warn_ignored(invocation, "--max-turns", reason="with --once")
    request, queue = _request(invocation.params)
    if invocation.info_name == "run":
        return follow(start_task(Home.locate(home), worker_id, request, queue), as_json, detach)
    warn_ignored(invocation, "--queue", "--detach", reason="by `prompt`")
    prompt = task_prompt(Home.locate(home), worker_id, request)
    if as_json:
        show_json({"worker_id": worker_id, "prompt": prompt})
    else:
        show(map(Line, prompt.split("\n")))
    return 0


def _request(flags: dict[str, Any]) -> tuple["TaskRequest", bool]:
    """Merge the options into the JSON of --input. An option overrides the field of the same name."""
    from reconciler.app.worker_queue import queueable_request
    from reconciler.workers.request import TaskRequest, comma_separated

    file = flags["input_file"]
    data = _read_json(file) if file else {}
    for name in (*TaskRequest._fields, "queue"):
        if flags[name] is not None and flags[name] is not False and flags[name] not in ((), []):
            data[name] = list(flags[name]) if isinstance(flags[name], tuple) else flags[name]
    data |= {name: comma_separated(flags[name]) for name in _WITH_COMMAS if flags[name]}
    if flags["once"]:
        data["max_turns"] = 1
    if "task" not in data:
        raise InputError("usage", "there is no goal", "Give --task TEXT, or `task` in --input FILE.")
    return queueable_request(data, Place(file) if file else None)


def _read_json(file: str) -> dict[str, Any]:
    remedy = 'Give a file, or - for standard input, that holds a JSON object such as {"task": "…"}.'
    try:
        data = json.loads(sys.stdin.read() if file == "-" else Path(file).read_bytes())
    except json.JSONDecodeError as error:
        raise InputError("bad_request", error.msg, remedy, Place(file, error.lineno, error.colno)) from None
    except (OSError, ValueError, RecursionError) as error:
        raise InputError("bad_request", f"it cannot be read: {error}", remedy, Place(file)) from None
    if not isinstance(data, dict):
        raise InputError("bad_request", "it is not an object", remedy, Place(file))
    return data


def follow(job: "Job", as_json: bool, detach: bool = False) -> int:
    from reconciler.report.workers import live_lines

    if detach:
        return _detach(job, as_json)
    if not as_json:
        show(unless_quiet([Line(f"Task {job.task_id}", "quiet")]))
    try:
        outcome = job.run(None if as_json else lambda entry: show(unless_quiet(live_lines(entry))))
    except KeyboardInterrupt:
        show_outcome(job.outcome(), as_json)
        return Exit.INTERRUPTED
    show_outcome(outcome, as_json)
    return exit_for_task(outcome)


def _detach(job: "Job", as_json: bool) -> int:
    """The id alone goes to standard output, for a script to keep."""
    outcome = job.detach()
    if as_json:
        show_outcome(outcome, as_json)
    else:
        show([Line(job.task_id)])
        show(unless_quiet([Line(f"Next: reconcile worker wait {job.task_id}", "quiet")]), sys.stderr)
    return Exit.OK


def exit_for_task(outcome: "TaskOutcome") -> Exit:
    failure = outcome.task.failure
    if failure and failure.degraded and not outcome.turns:  # nothing began, so trying again is safe
        return Exit.DEGRADED
    return exit_code(held=outcome.task.status != "complete")


def show_outcome(outcome: "TaskOutcome", as_json: bool) -> None:
    from reconciler.report.workers import outcome_lines
    from reconciler.workers.documents import task_data

    if as_json:
        show_json(task_data(outcome))
    else:
        show(outcome_lines(outcome))
