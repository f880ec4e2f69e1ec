"""A task, its turns, and what they changed."""

from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

from reconciler.hermes.api_replies import Usage
from reconciler.workers.brief import Brief

Status = Literal[
    "queued",
    "running",
    "interrupted",
    "awaiting_judgment",
    "complete",
    "blocked",
    "budget_exhausted",
    "scope_violation",
    "cancelled",
    "error",
]
ACTIVE: tuple[Status, ...] = ("queued", "running")
PAUSED: tuple[Status, ...] = ("interrupted", "awaiting_judgment")
ChangeKind = Literal["created", "modified", "deleted"]
Verdict = Literal["complete", "continue", "blocked", "awaiting_judgment"]


class WorkspaceChange(NamedTuple):
    path: str  # relative to the worker's workspace; for a commit, the name of the ref
    change: ChangeKind
    kind: str  # "file", "link", "directory", "special", "unreadable", "commit" or "staged"
    sha256: str | None = None  # of a file
    size: int | None = None
    target: str | None = None  # a link's target, or a commit's id
    was: str | None = None  # its fingerprint before the task, to notice a change that was undone
    now: str | None = None


class Violation(NamedTuple):
    path: str
    change: ChangeKind
    kind: str
    reverted: bool = False
    copy: str | None = None  # where the reverted content is kept
    note: str = ""

    def noting(self, text: str) -> "Violation":
        return self._replace(note=f"{self.note}; {text}" if self.note else text)


class Manifest(NamedTuple):
    artifacts: tuple[WorkspaceChange, ...] = ()
    violations: tuple[Violation, ...] = ()
    ignored: tuple[str, ...] = ()  # caches and the like, which were changed and do not count
    diff: str = ""  # of the changes in scope, turn after turn
    forgiven: int = 0  # how many of the violations were reverted before the task was continued

    @property
    def standing(self) -> tuple[Violation, ...]:
        """The violations that end the task."""
        return self.violations[self.forgiven :]

    @property
    def is_reverted(self) -> bool:
        return all(violation.reverted for violation in self.violations)


class Verification(NamedTuple):
    command: str
    passed: bool
    exit_code: int | None  # None when it ran out of time
    output: str


class CommandApproval(NamedTuple):
    command: str
    granted: bool


class ToolUse(NamedTuple):
    """One call of a tool, as Hermes recorded it."""

    turn: int
    tool: str
    arguments: Mapping[str, Any]  # redacted and shortened
    ok: bool | None  # None when it has no result


class Turn(NamedTuple):
    number: int
    kind: Literal["work", "summary"]
    message: str
    session_id: str | None
    sent_at: float
    gateway_pid: int | None
    open: bool = True  # until Hermes is done with it and the workspace has been audited
    run_id: str | None = None
    reply: str | None = None
    error: str | None = None
    usage: Usage = Usage()
    approvals: tuple[CommandApproval, ...] = ()
    refusals: tuple[str, ...] = ()
    verifications: tuple[Verification, ...] = ()
    verdict: Verdict | None = None
    reason: str = ""  # for the verdict
    fenced: bool = False  # the firewall's hook should have seen each of its calls
    cost_before: float = 0  # of its session, when it was sent
    usage_before: Usage | None = None  # likewise; None if that could not be read
    tool_calls: tuple[ToolUse, ...] = ()
    delegated_usage: Usage = Usage()  # of the agents that it started
    judge_usage: Usage = Usage()
    cost_usd: float | None = None  # with those agents'; None unless Hermes records it
    doubts: tuple[str, ...] = ()  # what the audit could not check or confirm


class TaskFailure(NamedTuple):
    code: str
    message: str
    remedy: str
    degraded: bool


class Task(NamedTuple):
    id: str
    brief: Brief
    status: Status
    created_at: str
    budget: int  # the most answered turns allowed; continuing an ended task raises it
    ended_at: str | None = None
    note: str = ""  # from the manager, for the next turn
    failure: TaskFailure | None = None
    warnings: tuple[str, ...] = ()
    tokens_before: int = 0  # spent before it was last given a new budget


class LogEntry(NamedTuple):
    at: str
    event: str
    text: str


class TaskOutcome(NamedTuple):
    """A task with its turns and what they changed."""

    task: Task
    turns: tuple[Turn, ...]
    manifest: Manifest

    @property
    def answered(self) -> tuple[Turn, ...]:
        return tuple(turn for turn in self.turns if turn.kind == "work" and turn.reply is not None)

    @property
    def result(self) -> str:
        return (self.answered[-1].reply or "") if self.answered else ""

    @property
    def verifications(self) -> tuple[Verification, ...]:
        """The last turn's verifications. An earlier pass says nothing about the files as they are now."""
        return self.answered[-1].verifications if self.answered else ()

    @property
    def usage(self) -> Usage:
        parts = (part for turn in self.turns for part in (turn.usage, turn.delegated_usage, turn.judge_usage))
        return Usage(*map(sum, zip(*parts, strict=True)))

    @property
    def cost_usd(self) -> float | None:
        costs = [turn.cost_usd for turn in self.turns if turn.cost_usd is not None]
        return sum(costs) if costs else None

    @property
    def tool_calls(self) -> tuple[ToolUse, ...]:
        return tuple(call for turn in self.turns for call in turn.tool_calls)

    @property
    def is_stopping(self) -> bool:
        """Whether it has ended, and Hermes may still be working on its last turn."""
        return self.task.status not in ACTIVE + PAUSED and any(turn.open for turn in self.turns)
