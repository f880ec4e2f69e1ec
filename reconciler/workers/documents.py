"""Tasks and workers as JSON, the same on the command line and in the Worker API."""

from collections.abc import Iterable, Iterator
from typing import Any

from reconciler.storage.codec import encoded
from reconciler.workers.listing import ListedTask, TaskPage, TaskTotal, by_worker, total_cost
from reconciler.workers.replies import uncertainties, without_markers
from reconciler.workers.roster import RosterMember, WorkerState
from reconciler.workers.task import LogEntry, Task, TaskOutcome, Turn

HIDDEN_OF_A_CHANGE = ("was", "now")
HIDDEN_OF_A_FAILURE = ("degraded",)
HIDDEN_OF_A_TURN = ("kind", "session_id", "gateway_pid", "sent_at", "tool_calls", "usage_before")


def task_data(outcome: TaskOutcome) -> dict[str, Any]:
    task, brief = outcome.task, outcome.task.brief
    failure = task.failure
    return {
        **task_summary(task),
        "conversation": brief.conversation,
        "session_key": brief.session_key,
        "workspace": brief.scope.workspace,
        "result": without_markers(outcome.result),
        "turns": len(outcome.answered),
        "turn_details": [_turn_data(turn) for turn in outcome.turns if turn.kind == "work"],
        "artifacts": [_without(encoded(change), *HIDDEN_OF_A_CHANGE) for change in outcome.manifest.artifacts],
        "scope_violations": encoded(outcome.manifest.violations),
        "ignored": list(outcome.manifest.ignored),
        "diff": outcome.manifest.diff,
        "tool_calls": encoded(outcome.tool_calls),
        "verification": encoded(outcome.verifications),
        "approvals": [encoded(approval) for turn in outcome.turns for approval in turn.approvals],
        "refusals": [refusal for turn in outcome.turns for refusal in turn.refusals],
        "uncertain": list(uncertain(outcome)),
        "warnings": list(task.warnings),
        "usage": encoded(outcome.usage),
        "cost_usd": outcome.cost_usd,
        "stopping": outcome.is_stopping,
        "error": failure and _without(encoded(failure), *HIDDEN_OF_A_FAILURE),
    }


def task_summary(task: Task) -> dict[str, Any]:
    return {
        "task_id": task.id,
        "worker_id": task.brief.worker.id,
        "status": task.status,
        "task": task.brief.request.task,
        "mode": task.brief.request.mode,
        "created_at": task.created_at,
        "ended_at": task.ended_at,
    }


def uncertain(outcome: TaskOutcome) -> Iterator[str]:
    """What was not checked, followed by what the worker itself says is uncertain."""
    brief = outcome.task.brief
    yield from dict.fromkeys(doubt for turn in outcome.turns for doubt in turn.doubts)
    if not outcome.answered:
        return
    if not brief.verify_commands:
        yield "No verify command checked the result."
    if brief.scope.watched is None:
        yield "The worker has no workspace, so no write was audited."
    yield from (f"The worker says: {line}" for line in uncertainties(outcome.result))


def worker_data(member: RosterMember) -> dict[str, Any]:
    return {"worker_id": member.worker.id, "source": member.source, **member.worker.to_data()}


def listed_worker_data(state: WorkerState) -> dict[str, Any]:
    last = state.last and task_summary(state.last)
    return {**worker_data(state.member), "status": state.status, "queued": state.queued, "last_task": last}


def state_data(state: WorkerState) -> dict[str, Any]:
    return {
        **listed_worker_data(state),
        "conversation": state.conversation,
        "current_task": state.current and task_data(state.current),
        "tasks": [task_summary(task) for task in state.tasks],
    }


def log_data(task: Task, entries: Iterable[LogEntry]) -> dict[str, Any]:
    return {**task_summary(task), "log": [encoded(entry) for entry in entries]}


def page_data(page: TaskPage) -> dict[str, Any]:
    return {
        "tasks": [_listed_task_data(listed) for listed in page.tasks],
        "totals": [_total_data(worker_id, totals) for worker_id, totals in by_worker(page.totals).items()],
        "next_before": page.next_before,
    }


def _listed_task_data(listed: ListedTask) -> dict[str, Any]:
    failure = listed.task.failure
    spent = {"tokens": listed.tokens, "cost_usd": listed.cost_usd}
    return {**task_summary(listed.task), **spent, "error": failure and failure.message}


def _total_data(worker_id: str, totals: list[TaskTotal]) -> dict[str, Any]:
    return {
        "worker_id": worker_id,
        "tasks": sum(total.tasks for total in totals),
        "tokens": sum(total.tokens for total in totals),
        "cost_usd": total_cost(totals),
        "statuses": {total.status: total.tasks for total in totals},
    }


def _turn_data(turn: Turn) -> dict[str, Any]:
    return _without(encoded(turn), *HIDDEN_OF_A_TURN)


def _without(data: dict[str, Any], *names: str) -> dict[str, Any]:
    return {name: value for name, value in data.items() if name not in names}
