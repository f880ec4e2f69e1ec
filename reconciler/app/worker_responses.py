"""The schemas of what the Worker API answers, for `/openapi.json`. `workers/documents.py` makes the documents."""

from collections.abc import Mapping
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

from reconciler.hermes.api_replies import Usage
from reconciler.model.worker import Worker
from reconciler.workers.documents import HIDDEN_OF_A_CHANGE, HIDDEN_OF_A_FAILURE, HIDDEN_OF_A_TURN
from reconciler.workers.task import (
    ACTIVE,
    PAUSED,
    CommandApproval,
    LogEntry,
    Status,
    TaskFailure,
    ToolUse,
    Turn,
    Verification,
    Violation,
    WorkspaceChange,
)

Schema = dict[str, Any]
_TYPES = {str: "string", int: "integer", float: "number", bool: "boolean", NoneType: "null"}


def _schema(hint: Any) -> Schema:
    """Of a value with this annotation, as `codec.encoded` writes it. A schema stands for itself."""
    origin, arguments = get_origin(hint), get_args(hint)
    if isinstance(hint, dict):
        return hint
    if hasattr(hint, "_fields"):
        return _record(hint)
    if origin is Literal:
        return {"type": "string", "enum": [*arguments]}
    if origin in (Union, UnionType):
        return {"anyOf": [*map(_schema, arguments)]}
    if origin is tuple:
        return _list(arguments[0])
    if origin in (Mapping, dict):
        return {"type": "object"}
    return {"type": _TYPES[hint]}


def _object(fields: Mapping[str, Any], optional: tuple[str, ...] = ()) -> Schema:
    properties = {name: _schema(hint) for name, hint in fields.items()}
    return {"type": "object", "properties": properties, "required": [name for name in fields if name not in optional]}


def _record(record: type, hidden: tuple[str, ...] = ()) -> Schema:
    return _object({name: hint for name, hint in get_type_hints(record).items() if name not in hidden})


def _list(item: Any) -> Schema:
    return {"type": "array", "items": _schema(item)}


def _or_null(schema: Schema) -> Schema:
    return {"anyOf": [schema, {"type": "null"}]}


def _named(name: str) -> Schema:
    return {"$ref": f"#/components/schemas/{name}"}


_SUMMARY = {
    "task_id": str,
    "worker_id": str,
    "status": Status,
    "task": str,
    "mode": str,
    "created_at": str,
    "ended_at": str | None,
}
_TASK = {
    **_SUMMARY,
    "conversation": str | None,
    "session_key": str | None,
    "workspace": str | None,
    "result": str,
    "turns": int,
    "turn_details": _list(_record(Turn, HIDDEN_OF_A_TURN)),
    "artifacts": _list(_record(WorkspaceChange, HIDDEN_OF_A_CHANGE)),
    "scope_violations": _list(Violation),
    "ignored": _list(str),
    "diff": str,
    "tool_calls": _list(ToolUse),
    "verification": _list(Verification),
    "approvals": _list(CommandApproval),
    "refusals": _list(str),
    "uncertain": _list(str),
    "warnings": _list(str),
    "usage": Usage,
    "cost_usd": float | None,
    "stopping": bool,
    "error": _or_null(_record(TaskFailure, HIDDEN_OF_A_FAILURE)),
}
_FIELDS = {name: hint for name, hint in get_type_hints(Worker).items() if name != "id"}
_ONLY_WHEN_SET = tuple(_FIELDS.keys() - Worker("", "", "", "").to_data().keys())
_DEFINITION = {"worker_id": str, "source": Literal["declared", "ad_hoc", "removed"], **_FIELDS}
_WORKER = {
    **_DEFINITION,
    "status": {"type": "string", "enum": ["idle", "stopping", *ACTIVE, *PAUSED]},
    "queued": int,
    "last_task": _or_null(_named("TaskSummary")),
}
_STATE = {**_WORKER, "current_task": _or_null(_named("Task")), "tasks": _list(_named("TaskSummary"))}
_SPENT = {"tokens": int, "cost_usd": float | None}
_COUNTS = {"type": "object", "additionalProperties": {"type": "integer"}}

SCHEMAS = {
    "TaskSummary": _object(_SUMMARY),
    "Task": _object(_TASK),
    "TaskLog": _object({**_SUMMARY, "log": _list(LogEntry)}),
    "TaskPage": _object(
        {
            "tasks": _list(_object({**_SUMMARY, **_SPENT, "error": str | None})),
            "totals": _list(_object({"worker_id": str, "tasks": int, **_SPENT, "statuses": _COUNTS})),
            "next_before": str | None,
        }
    ),
    "Definition": _object(_DEFINITION, _ONLY_WHEN_SET),
    "Worker": _object(_WORKER, _ONLY_WHEN_SET),
    "Workers": _object({"workers": _list(_named("Worker"))}),
    "WorkerState": _object(_STATE, _ONLY_WHEN_SET),
    "Health": _object({"status": str, "version": str, "gateways": _or_null(_COUNTS), "tasks": _or_null(_COUNTS)}),
    "Errors": _object({"errors": _list(_object({"code": str, "message": str, "remedy": str}))}),
}


def answer(name: str, description: str) -> dict[str, Any]:
    """An OpenAPI response whose body is one of `SCHEMAS`."""
    return {"description": description, "content": {"application/json": {"schema": _named(name)}}}
