"""The messages that are sent to a worker.

No line in them is a completion marker, so a worker that echoes a message does not complete its task.
"""

import os
from collections.abc import Iterable, Iterator

from reconciler.hermes.api_replies import LONGEST_MESSAGE
from reconciler.model.errors import InputError
from reconciler.model.text import printable
from reconciler.workers.brief import Brief
from reconciler.workers.request import MODES
from reconciler.workers.task import Task, TaskOutcome, Turn

LONGEST_PACKET = LONGEST_MESSAGE - 15_000  # leaves room for what a later turn adds
_MOST_ROOTS = 100
_OUTPUT = (
    "End with four short sections: RESULT, CHANGES (the paths), VERIFICATION (what you ran and saw) "
    "and UNCERTAIN (what you did not check, or `none`)."
)
_AFTER_OWN_OUTPUT = "Whatever the form, the line that STOP asks for comes after it, outside any code block or quotes."
_STOP = (
    "When the goal is met, end with `GOAL_COMPLETE: true` on a line of its own, without the backticks. "
    "If you cannot go on without help, say what you need and end with `GOAL_BLOCKED: true` in the same way. "
    "Otherwise write neither, and you will be asked to continue."
)
_SEARCH = {
    "workspace": "You may list file names anywhere in the workspace.",
    "read_roots": "Search only where you may read.",
    "artifact_only": "Work only on these files, which the previous goal produced. Search nowhere else.",
}


def packet(brief: Brief) -> str:
    """The first message of a task."""
    sections: dict[str, Iterable[str]] = {
        "GOAL": [brief.request.task],
        "WORKSPACE": _workspace(brief),
        "SCOPE": _scope(brief),
        "CONTEXT": _context(brief),
        "CONSTRAINTS": _bullets([*brief.request.constraints, "Leave edits that are not yours as they are."]),
        "TOOLS": _tools(brief),
        **({"SKILLS": [brief.skills.text.rstrip()]} if brief.skills.text else {}),
        "OUTPUT": _output(brief),
        "VERIFY": _verify(brief),
        "STOP": [f"Turns allowed: {brief.max_turns}.", _STOP],
    }
    text = "\n\n".join("\n".join([f"{name}:", *lines]) for name, lines in sections.items())
    if len(text) > LONGEST_PACKET:
        message = f"the task packet has {len(text):,} characters, and at most {LONGEST_PACKET:,} fit"
        remedy = "Put the long part in a file of the workspace, and name it."
        if brief.skills.text:
            remedy = f"Its skills take {len(brief.skills.text):,}. Name fewer, or give the worker one as its own."
        raise InputError("bad_request", message, remedy)
    return text


def next_message(outcome: TaskOutcome) -> str:
    """The message for the next turn. It repeats the packet only if Hermes does not remember the earlier turns."""
    task, answered = outcome.task, outcome.answered
    parts = [] if answered and task.brief.remembers else [packet(task.brief)]
    if answered and not task.brief.remembers:
        parts.append(f"Your previous reply:\n{_quoted(outcome.result, 3_000)}")
    if outcome.turns and outcome.turns[-1].kind == "work" and outcome.turns[-1].reply is None:
        parts.append("The previous turn was cut short. Check what it left before you repeat any of it.")
    if answered:
        parts += _feedback(answered[-1])
    if task.note:
        parts.append(note_paragraph(task))
    if answered:
        parts.append(f"Continue with the goal. Turns left: {task.budget - len(answered)}. {_STOP}")
    return "\n\n".join(parts)


def note_paragraph(task: Task) -> str:
    return f"Your manager says:\n{shortened(task.note, 5_000)}"


def run_summary(outcome: TaskOutcome, status: str) -> str:
    """A message that tells the worker's conversation what happened in its runs, which it cannot see."""
    approvals = [approval for turn in outcome.turns for approval in turn.approvals]
    facts = [
        f"Status: {status}",
        *(f"{change.change}: {change.path}" for change in outcome.manifest.artifacts[:50]),
        *(f"{'granted' if a.granted else 'denied'}: {shortened(a.command, 300)}" for a in approvals[:50]),
    ]
    return "\n".join(
        [
            "For your memory: you worked on a goal in separate runs. Use no tool; just acknowledge.",
            f"The goal was:\n{_quoted(outcome.task.brief.request.task, 2_000)}",
            *_bullets(facts),
            f"Your last reply was:\n{_quoted(outcome.result, 4_000)}",
        ]
    )


def signature(task_id: str, number: int) -> str:
    """The last line of a message, which identifies the message in Hermes's transcript."""
    return f"(task {task_id}, turn {number})"


def shortened(text: str, most: int) -> str:
    """Cut out the middle of a long text. Most of what stays is the end, where tools and models put conclusions."""
    if len(text) <= most:
        return text
    return f"{text[: most // 4]}\n[{len(text) - most:,} characters left out]\n{text[most // 4 - most :]}"


def _feedback(turn: Turn) -> Iterator[str]:
    for check in turn.verifications:
        if not check.passed:
            how = "ran out of time" if check.exit_code is None else f"exited with {check.exit_code}"
            yield f"Verification failed: `{check.command}` {how}.\n{_quoted(check.output, 3_000)}"
    if denied := [approval.command for approval in turn.approvals if not approval.granted]:
        commands = "\n".join(denied)
        yield f"These commands were denied, and will be again:\n{_quoted(commands, 500)}"
    if turn.reason and turn.verdict == "continue":
        yield f"The goal was judged not yet met:\n{_quoted(turn.reason, 1_000)}"


def _workspace(brief: Brief) -> Iterator[str]:
    if brief.scope.workspace is None:
        yield "None."
        return
    yield brief.scope.workspace
    yield "Your tools may start elsewhere: give file tools absolute paths, and commands this `workdir`."


def _scope(brief: Brief) -> Iterator[str]:
    scope = brief.scope
    yield from _roots("You may read", scope.read_roots, "You may read no file.")
    yield from _roots("You may write", scope.write_roots, "You may write nothing.")
    if scope.deny_write_roots:
        yield from _roots("Never write", scope.deny_write_roots, "")
    if scope.watched:
        yield _SEARCH[scope.search_policy]
        yield "The workspace is compared before and after each turn. Any other write fails the task."


def _roots(heading: str, roots: tuple[str, ...], otherwise: str) -> Iterator[str]:
    yield f"{heading}:" if roots else otherwise
    yield from _bullets(roots[:_MOST_ROOTS])
    if len(roots) > _MOST_ROOTS:
        yield f"- and {len(roots) - _MOST_ROOTS:,} more"


def _context(brief: Brief) -> Iterator[str]:
    worker, request, precedent = brief.worker, brief.request, brief.precedent
    yield f"You are the worker '{worker.id}'." + (f" Your role: {worker.role}" if worker.role else "")
    yield f"Mode: {request.mode}. {MODES[request.mode]}"
    if request.context:
        yield request.context
    if precedent.goal and not brief.remembers:
        yield f"Your previous goal:\n{_quoted(precedent.goal, 1_000)}"
        yield f"Its result:\n{_quoted(precedent.result, 2_000)}"


def _tools(brief: Brief) -> Iterator[str]:
    worker, request = brief.worker, brief.request
    yield f"Use only these toolsets: {', '.join(brief.toolsets) or 'none'}."
    if worker.skills:
        yield f"Your skills, to load with skill_view where they apply: {', '.join(worker.skills)}."
    for skill, settings in brief.skills.settings.items():
        yield f"The settings of {skill} on this host:"
        for key, value in settings.items():
            # No variable is expanded: a skill's default could otherwise put any secret before the model.
            yield f"- {printable(key)} = {os.path.expanduser(printable(value))}"
    if "delegation" in brief.toolsets and not worker.firewall:
        why = f" ({request.max_workers_reason})" if request.max_workers_reason else ""
        yield f"Delegate to at most {request.max_workers} children at once{why}, and give each this SCOPE."
    else:
        yield "Do not delegate."
    if worker.execution_required:
        patterns = ", ".join(f"`{pattern}`" for pattern in worker.approve_commands)
        yield f"Of the commands that need approval, these get it: {patterns or 'none'}."


def _output(brief: Brief) -> list[str]:
    own = brief.request.output_format
    return [own, _AFTER_OWN_OUTPUT] if own else [_OUTPUT]


def _verify(brief: Brief) -> Iterator[str]:
    yield "Check your own work before you report it."
    yield from _bullets(brief.request.acceptance_criteria)
    for command in brief.verify_commands:
        yield f"- `{command}` must pass in {brief.scope.watched or '~'}; it is run for you at the end."


def _bullets(items: Iterable[str]) -> list[str]:
    return [f"- {item}" for item in items]


def _quoted(text: str, most: int) -> str:
    return shortened("\n".join(f"> {line}" for line in text.splitlines()), most)
