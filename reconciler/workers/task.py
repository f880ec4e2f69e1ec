"""A task, its turns, and what they changed."""

from typing import Literal, NamedTuple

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
    kind: str  # "file", "link", "directory", "special", "unreadable" or "commit"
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


class Verification(NamedTuple):
    command: str
    passed: bool
    exit_code: int | None  # None when it ran out of time
    output: str


class CommandApproval(NamedTuple):
    command: str
    granted: bool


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
        return Usage(*map(sum, zip(*(turn.usage for turn in self.turns), strict=True)))
