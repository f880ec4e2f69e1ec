"""The goal loop. Each step starts from what is stored, so a task can be picked up wherever it stopped."""

import time
from contextlib import ExitStack, closing
from functools import partial

from reconciler.hermes.api import Gateway
from reconciler.model.errors import DegradedError, InputError, ReconcilerError
from reconciler.workers.claims import WorkerBusyError, claim_worker, claim_workspace
from reconciler.workers.journal import CancelledError, Journal
from reconciler.workers.judge import ask_judge, judge_endpoint
from reconciler.workers.packet import next_message, run_summary
from reconciler.workers.replies import marker
from reconciler.workers.scope import within
from reconciler.workers.store import now
from reconciler.workers.task import PAUSED, Failure, Outcome, Status, Task, Turn, Verdict
from reconciler.workers.turns import settle, take_turn
from reconciler.workers.verify import verify


def drive(journal: Journal, gateway: Gateway) -> None:
    """Run a task until it ends or pauses. The caller holds its worker's claim."""
    status: Status = "interrupted"
    with ExitStack() as claims, closing(gateway.client):
        try:
            gateway.process()  # a gateway that is down says so before anything waits
            claims.enter_context(_wait_for_workspace(journal))
            _settle_open_turns(journal)
            journal.update(status="running")
            status = _pursue(journal, gateway)
            _sum_up_runs(journal, gateway, status)
        except CancelledError:
            status = "cancelled"
        except ReconcilerError as error:
            status = _failed(journal, error)
        except OSError as error:
            status = _failed(journal, DegradedError("disk", str(error), "Check the path and the disk."))
        finally:
            finish(journal, status)


def finish(journal: Journal, status: Status) -> None:
    """A write outside the roots outweighs any other ending."""
    if journal.outcome().manifest.violations:
        status = "scope_violation"
    journal.update(status=status, ended_at=None if status in PAUSED else now())
    journal.log("status", status)


def _failed(journal: Journal, error: ReconcilerError) -> Status:
    code, message, remedy, _ = error.faults[0]
    journal.update(failure=Failure(code, str(error), remedy, isinstance(error, DegradedError)))
    journal.log("error", message)
    return "error"


def _wait_for_workspace(journal: Journal) -> ExitStack:
    brief = journal.task.brief
    if brief.scope.watched is None:
        return ExitStack()
    try_claim = partial(claim_workspace, brief.scope.watched, only_reads=brief.only_reads)
    if claim := try_claim():
        return claim
    journal.log("waiting", f"another task is using {brief.scope.watched}")
    deadline = time.monotonic() + brief.timeout
    while (claim := try_claim()) is None:
        if time.monotonic() > deadline:
            message = f"another task has been using {brief.scope.watched} for {brief.timeout} seconds"
            raise DegradedError("busy", message, "Continue this task when that one has ended.")
        journal.sleep(0.1)
    return claim


def _settle_open_turns(journal: Journal) -> None:
    """Turns that were left running in this task's conversation or workspace."""
    ours = journal.task
    for task in journal.store.tasks_with_open_turns():
        if task.id == ours.id:
            journal.log("waiting", "for the turn that was left running")
            settle(journal)
        elif task.brief.worker.id == ours.brief.worker.id:
            _settle_other(journal, task)
        elif _share_a_workspace(task, ours):
            try:
                claim = claim_worker(journal.store.home, task.brief.worker.id, patience=0.1)
            except WorkerBusyError:  # it is alive, and sees to its own turn
                continue
            with claim:
                journal.store.mark_interrupted(task.brief.worker.id)
                _settle_other(journal, task)


def _share_a_workspace(first: Task, second: Task) -> bool:
    a, b = first.brief.scope.watched, second.brief.scope.watched
    return a is not None and b is not None and (within(a, b) or within(b, a))


def _settle_other(journal: Journal, task: Task) -> None:
    theirs = journal.for_task(journal.store.task(task.id) or task)
    if not theirs.outcome().turns[-1].open:
        return
    journal.log("waiting", f"for the turn that task {task.id} left running")
    settle(theirs)
    if theirs.outcome().manifest.violations:
        finish(theirs, "scope_violation")


def _pursue(journal: Journal, gateway: Gateway) -> Status:
    if journal.task.brief.worker.completion_mode == "judge":
        judge_endpoint()  # fails now, not after a turn has been paid for
    while True:
        outcome = journal.outcome()
        if outcome.manifest.violations:
            return "scope_violation"
        if outcome.answered and not journal.task.note:
            verdict = _conclude(journal, outcome)
            if verdict != "continue":
                return verdict
        if len(outcome.answered) >= journal.task.budget:
            return "budget_exhausted"
        take_turn(journal, gateway, "work", next_message(journal.outcome()))


def _conclude(journal: Journal, outcome: Outcome) -> Verdict:
    """The verdict on the last answered turn. `complete` stands only once it has been verified."""
    turn, worker = outcome.answered[-1], journal.task.brief.worker
    if turn.verdict not in (None, "complete"):
        return turn.verdict
    verdict, reason = (turn.verdict, turn.reason) if turn.verdict else _first_verdict(journal, outcome)
    for_manager = worker.judgment_mode == "manager" and turn.verdict is None and verdict != "blocked"
    if verdict == "complete":
        turn = _verified(journal, turn)
        if not all(check.passed for check in turn.verifications):
            verdict, reason, for_manager = "continue", "", False
    verdict = "awaiting_judgment" if for_manager else verdict
    journal.save(turn._replace(verdict=verdict, reason=reason))
    return verdict


def _first_verdict(journal: Journal, outcome: Outcome) -> tuple[Verdict, str]:
    claimed = marker(outcome.result)
    if claimed == "blocked" or journal.task.brief.worker.completion_mode == "marker":
        return claimed, ""
    verdict, reason = journal.wait_for(partial(ask_judge, outcome))
    journal.log("judged", f"{verdict}: {reason}")
    return verdict, reason


def _verified(journal: Journal, turn: Turn) -> Turn:
    brief, checks = journal.task.brief, []
    for command in brief.verify_commands:
        checks.append(check := verify(command, brief, journal.check_cancelled))
        journal.log("verified" if check.passed else "unverified", f"{command}\n{check.output}".strip())
    return turn._replace(verifications=tuple(checks))


def _sum_up_runs(journal: Journal, gateway: Gateway, status: Status) -> None:
    brief, outcome = journal.task.brief, journal.outcome()
    if brief.worker.execution_required and brief.conversation and outcome.turns[-1].kind == "work":
        try:
            take_turn(journal, gateway, "summary", run_summary(outcome, status))
        except (DegradedError, InputError) as error:
            journal.warn(f"the conversation was not told of the runs: {error}")
