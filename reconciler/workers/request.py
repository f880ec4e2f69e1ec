"""The requests that a manager may send, as flags or JSON. The same schemas validate them and document the API."""

import re
from collections.abc import Iterable
from typing import Any, NamedTuple

from reconciler.model.errors import Fault, InputError, Place
from reconciler.model.worker import PRESETS
from reconciler.storage.codec import decoded

MODES = {
    "audit": "Inspect and report findings, each with its evidence.",
    "research": "Find out, and say where each fact came from.",
    "code": "Make the smallest change that meets the goal, and test it.",
    "debug": "Reproduce the fault, find its cause, then fix the cause.",
    "docs": "Write for the reader, and check each statement against the source.",
    "plan": "Set out the steps, their order and their risks. Do not carry them out.",
    "synthesis": "Combine the given material, and point out where it disagrees.",
    "auto": "Choose the approach that the goal calls for.",
    "persistent_worker": "Build on what you already know from this conversation.",
    "persistent_worker_verify": "Check and improve what the previous goal produced, and nothing else.",
}
USUAL_MAX_WORKERS = 3
SEARCH_POLICIES = ("workspace", "read_roots", "artifact_only")  # the widest first
_UNSENDABLE = re.compile(r"[\x00\ud800-\udfff]")
_NOT_BLANK = {"type": "string", "pattern": r"\S", "title": "more than white space"}


def _text(description: str) -> dict[str, Any]:
    return {**_NOT_BLANK, "description": description}


def _texts(description: str) -> dict[str, Any]:
    """A list of strings. A single string is accepted as a list of one."""
    return {**_NOT_BLANK, "type": ["array", "string"], "items": _NOT_BLANK, "description": description}


def _number(description: str) -> dict[str, Any]:
    return {"type": "integer", "minimum": 1, "description": description}


def _choice(description: str, *choices: str) -> dict[str, Any]:
    return {"type": "string", "enum": [*choices], "description": description}


def _flag(description: str) -> dict[str, Any]:
    return {"type": "boolean", "description": description}


def _object(*required: str, **properties: dict[str, Any]) -> dict[str, Any]:
    return {"type": "object", "properties": properties, "required": [*required], "additionalProperties": False}


_WAIT = _flag("Wait for the result (the default), or answer 202 at once.")
_TASK_ID = _text("Default: the worker's latest task.")

TASK = _object(
    "task",
    task=_text("The goal."),
    mode=_choice("The kind of work. Default: auto.", *MODES),
    workspace=_text("A directory in the worker's workspace."),
    context=_text("What the worker needs to know."),
    max_workers=_number("The most delegated children at once. More than 3 needs a reason."),
    max_workers_reason=_text("Why more than 3 children are needed."),
    preset=_choice("Toolsets by name, all of which the worker must have.", *PRESETS),
    toolsets=_texts("Some of the worker's toolsets."),
    constraints=_texts("Rules to keep."),
    acceptance_criteria=_texts("What must be true at the end."),
    timeout=_number("Seconds for each turn, and for each verify command."),
    max_turns=_number("At most the worker's."),
    conversation=_text("Another conversation of this worker."),
    conversation_new=_flag("Start a new conversation, named with the UTC time."),
    session_key=_text("Replaces the worker's session key."),
    stateless=_flag("Use no conversation."),
    write_roots=_texts("Paths within the worker's write roots."),
    read_roots=_texts("Paths within the worker's read roots."),
    search_policy=_choice("No wider than the worker's.", *SEARCH_POLICIES),
    verify_command=_text("Must pass as well as the worker's own. Needs policy.ad_hoc_workers."),
    skills=_texts("Installed or vetted skills, by name. The worker gets their text."),
    output_format=_text("The form of the reply, in place of the usual four sections."),
    wait=_WAIT,
)
CONTINUE = _object(task_id=_TASK_ID, message=_text("Told to the worker in its next turn."), wait=_WAIT)
JUDGE = _object(
    "verdict",
    verdict=_choice("Completion still needs the verify command to pass.", "complete", "continue", "blocked"),
    feedback=_text("The reason; with `continue`, the worker is told."),
    task_id=_TASK_ID,
    wait=_WAIT,
)
CANCEL = _object(task_id=_TASK_ID)


class TaskRequest(NamedTuple):
    """A request for a task. A field that is None takes its value from the worker's definition."""

    task: str
    mode: str = "auto"
    workspace: str | None = None
    context: str = ""
    max_workers: int = USUAL_MAX_WORKERS
    max_workers_reason: str = ""
    preset: str | None = None
    toolsets: tuple[str, ...] | None = None
    constraints: tuple[str, ...] = ()
    acceptance_criteria: tuple[str, ...] = ()
    timeout: int | None = None
    max_turns: int | None = None
    conversation: str | None = None
    conversation_new: bool = False
    session_key: str | None = None
    stateless: bool = False
    write_roots: tuple[str, ...] | None = None
    read_roots: tuple[str, ...] | None = None
    search_policy: str | None = None
    verify_command: str | None = None
    skills: tuple[str, ...] = ()
    output_format: str = ""

    @classmethod
    def from_data(cls, data: Any, place: Place | None = None) -> "TaskRequest":
        given = checked(data, TASK, place)
        for key, value in given.items():
            if isinstance(value, str) and "items" in TASK["properties"][key]:
                given[key] = comma_separated([value]) if key == "toolsets" else [value]
        request = decoded(cls, given)
        if request.max_workers > USUAL_MAX_WORKERS and not request.max_workers_reason:
            message = f"max_workers above {USUAL_MAX_WORKERS} needs a reason"
            raise InputError("bad_request", message, "Give max_workers_reason.", place)
        if request.stateless and (request.conversation or request.conversation_new or request.session_key):
            message = "a stateless task has no conversation and no session key"
            raise InputError("bad_request", message, "Leave out one or the other.", place)
        return request


def comma_separated(texts: Iterable[str]) -> list[str]:
    return [name.strip() for text in texts for name in text.split(",")]


def checked(data: Any, schema: dict[str, Any], place: Place | None = None) -> dict[str, Any]:
    """Validate `data` against `schema`, and return it without its nulls. One error lists all the faults."""
    from reconciler.desired.validate import violations

    given = {k: v for k, v in data.items() if v is not None} if isinstance(data, dict) else data
    try:
        faults = list(violations({"input": given}, {"properties": {"input": schema}}, {}))
    except RecursionError:  # input that only just parsed may be too deep for the validator
        faults = [Fault("schema", "the input is nested too deeply", "No field holds more than a flat list.")]
    if not faults:
        faults = [
            Fault("schema", f"input.{key} holds a NUL or is not valid Unicode", "Take that out.")
            for key, value in given.items()
            if _UNSENDABLE.search("".join(value) if isinstance(value, list) else str(value))
        ]
    if faults:
        raise InputError.of(fault._replace(place=place) for fault in faults)
    return dict(given)
