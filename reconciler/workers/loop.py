"""The goal loop. Each step starts from what is stored, so a task can be picked up wherever it stopped."""

from contextlib import ExitStack, closing
from functools import partial

from reconciler.hermes.api import Gateway
from reconciler.model.errors import DegradedError, InputError, ReconcilerError
from reconciler.workers.admission import admit
from reconciler.workers.baseline import drop_copies_for_diffs
from reconciler.workers.journal import CancelledError, Journal
from reconciler.workers.judge import ask_judge, judge_endpoint
from reconciler.workers.packet import next_message, run_summary
from reconciler.workers.replies import marker
from reconciler.workers.settling import settle_later
from reconciler.workers.task import Status, TaskFailure, TaskOutcome, Turn, Verdict
from reconciler.workers.turns import take_turn
from reconciler.workers.verify import verify


def drive(journal: Journal, gateway: Gateway) -> None:
    """Run a task until it ends or pauses. The caller holds its worker's claim."""
    status: Status = "interrupted"
    with ExitStack() as claims, closing(gateway.client):
        try:
            gateway.process()  # fail at once if the gateway is down, before waiting for the workspace
            claims.enter_context(admit(journal))
            journal.update(status="running")
            status = _pursue(journal, gateway)
            _sum_up_runs(journal, gateway, status)
        except CancelledError:
            status = "cancelled"
        except ReconcilerError as error:
            status = record_failure(journal, error)
        except OSError as error:
            status = record_failure(journal, DegradedError("disk", str(error), "Check the path and the disk."))
        except Exception as error:  # recorded, since with `wait: false` nobody sees it raised
            status = record_failure(journal, ReconcilerError("bug", repr(error), "Please report this bug."))
            raise
        finally:
            journal.finish(status)
            if not _has_open_turn(journal):
                drop_copies_for_diffs(journal.store.home, journal.task.brief)
    if journal.outcome().is_stopping:
        settle_later(journal.store.home, journal.task.id)


def _has_open_turn(journal: Journal) -> bool:
    """Of any task of its worker, since they share one baseline."""
    worker_id = journal.task.brief.worker.id
    return any(task.brief.worker.id == worker_id for task in journal.store.tasks_with_open_turns())


def record_failure(journal: Journal, error: ReconcilerError) -> Status:
    code, message, remedy, _ = error.faults[0]
    journal.update(failure=TaskFailure(code, str(error), remedy, isinstance(error, DegradedError)))
    journal.log("error", message)
    return "error"


def _pursue(journal: Journal, gateway: Gateway) -> Status:
    if journal.task.brief.worker.completion_mode == "judge":
        judge_endpoint()  # fails now, not after a turn has been paid for
    while True:
        outcome = journal.outcome()
        if outcome.manifest.standing:
            return "scope_violation"
        if outcome.answered and not journal.task.note:
            verdict = _conclude(journal, outcome)
            if verdict != "continue":
                return verdict
        if len(outcome.answered) >= journal.task.budget or _is_out_of_tokens(journal):
            return "budget_exhausted"
        take_turn(journal, gateway, "work", next_message(journal.outcome()))


def _is_out_of_tokens(journal: Journal) -> bool:
    """Asked between turns, since Hermes cannot stop most turns."""
    most = journal.task.brief.worker.max_tokens
    if most is None:
        return False
    spent = journal.outcome().usage.total_tokens - journal.task.tokens_before
    if spent < most:
        return False
    journal.warn(f"the goal has used {spent:,} tokens, and max_tokens is {most:,}")
    return True


def _conclude(journal: Journal, outcome: TaskOutcome) -> Verdict:
    """The verdict on the last answered turn. It is `complete` only if the verify commands pass."""
    turn, worker = outcome.answered[-1], journal.task.brief.worker
    if turn.verdict not in (None, "complete"):
        return turn.verdict
    verdict, reason = (turn.verdict, turn.reason) if turn.verdict else _first_verdict(journal, outcome)
    turn = journal.outcome().answered[-1]  # with what the judge used
    for_manager = worker.judgment_mode == "manager" and turn.verdict is None and verdict != "blocked"
    if verdict == "complete":
        turn = _verified(journal, turn)
        if not all(check.passed for check in turn.verifications):
            verdict, reason, for_manager = "continue", "", False
    verdict = "awaiting_judgment" if for_manager else verdict
    journal.save(turn._replace(verdict=verdict, reason=reason))
    return verdict


def _first_verdict(journal: Journal, outcome: TaskOutcome) -> tuple[Verdict, str]:
    claimed = marker(outcome.result)
    if claimed == "blocked" or journal.task.brief.worker.completion_mode == "marker":
        return claimed, ""
    verdict, reason, usage = journal.wait_for(partial(ask_judge, outcome))
    journal.save(outcome.answered[-1]._replace(judge_usage=usage))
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
