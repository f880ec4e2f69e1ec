"""Sends one turn to Hermes and gets its answer, making sure that the turn never runs twice."""

import contextlib
import time
from collections.abc import Callable
from functools import partial
from typing import NamedTuple, TypeVar

from reconciler.hermes.api import Gateway
from reconciler.hermes.api_replies import (
    REPLAY_SECONDS,
    BusyError,
    GatewayError,
    InDoubtError,
    NotFoundError,
    Reply,
    SessionAddress,
    UnreachableError,
)
from reconciler.hermes.sessions import Message
from reconciler.workers.approvals import is_approved
from reconciler.workers.brief import Brief
from reconciler.workers.journal import CancelledError, Journal
from reconciler.workers.packet import signature
from reconciler.workers.task import CommandApproval, Turn

T = TypeVar("T")

_ATTEMPTS = 3
_POLL_SECONDS = 0.5
_START_SECONDS = 30  # a turn that reached Hermes appears in the transcript within this time
_STOP_SECONDS = 5


class NeverSentError(CancelledError):
    """The task was cancelled before the gateway accepted the request."""


class TurnEnding(NamedTuple):
    """How a turn ended after its task had stopped waiting for it."""

    reply: Reply | None  # None if the answer was lost
    at: float | None  # when it ended, or None if that is not known


def _is_run(brief: Brief, turn: Turn) -> bool:
    return brief.worker.execution_required and turn.kind == "work"


def answer(journal: Journal, gateway: Gateway, turn: Turn) -> Reply:
    """Send a turn, and return its reply.

    After a `GatewayError` or a `NeverSentError`, the turn is not running. After any other error it may be.
    """
    brief = journal.task.brief
    try:
        if _is_run(brief, turn):
            return _run(journal, gateway, turn)
        return _when_admitted(journal, _request(journal, gateway, turn))
    except InDoubtError:
        if time.time() >= turn.sent_at + brief.timeout:
            raise _out_of_time(brief) from None
        if reply := _replay(journal, gateway, turn):
            journal.log("retried", "the connection broke, and Hermes gave the turn's answer again")
            return reply
        raise


def await_ending(journal: Journal, gateway: Gateway, turn: Turn) -> TurnEnding:
    """Wait for a turn that was left running, without starting it again."""
    if turn.run_id:
        return _await_run(journal, gateway, turn.run_id)
    while True:
        said = _transcribed(journal, gateway, turn)
        if said != () and (reply := _replay(journal, gateway, turn)):
            said = _transcribed(journal, gateway, turn._replace(session_id=turn.session_id or reply.session_id))
            return TurnEnding(reply, said[-1].at if said else None)
        if said and said[-1].role == "assistant" and not said[-1].calls_tools:
            return TurnEnding(Reply(said[-1].text), said[-1].at)
        quiet_since = said[-1].at if said else turn.sent_at
        patience = _START_SECONDS if said == () else journal.task.brief.timeout
        if gateway.process().pid != turn.gateway_pid or time.time() > quiet_since + patience:
            return TurnEnding(None, None)
        journal.sleep(_POLL_SECONDS)


def stop(gateway: Gateway, turn: Turn) -> bool:
    """Try to stop a turn, and return whether it is known to be over. Hermes can stop only turns sent as runs."""
    try:
        if gateway.process().pid != turn.gateway_pid:
            return True
        return turn.run_id is not None and _stop_run(gateway, turn.run_id)
    except (GatewayError, InDoubtError) as error:
        return isinstance(error, UnreachableError)


def _stop_run(gateway: Gateway, run_id: str) -> bool:
    deadline = time.monotonic() + _STOP_SECONDS
    with contextlib.suppress(NotFoundError):  # it has ended already
        gateway.stop_run(run_id)
    while time.monotonic() < deadline:
        if gateway.run_state(run_id).reply:
            return True
        time.sleep(0.1)
    return False


def _address(brief: Brief, turn: Turn) -> SessionAddress:
    return SessionAddress(brief.conversation, turn.session_id, brief.session_key, brief.worker.model)


def _request(journal: Journal, gateway: Gateway, turn: Turn) -> Callable[[], Reply]:
    brief = journal.task.brief
    send = gateway.respond if brief.worker.persistent_transport == "responses" else gateway.chat
    return partial(send, turn.message, _address(brief, turn), f"{journal.task.id}-{turn.number}", brief.timeout)


def _when_admitted(journal: Journal, call: Callable[[], T]) -> T:
    """Make the call, and retry it only after errors that prove that Hermes did not start it."""
    deadline, refused, told = time.monotonic() + journal.task.brief.timeout, 0, False
    while True:
        try:
            return journal.wait_for(call)
        except BusyError as busy:
            pause = busy.seconds
            if time.monotonic() + pause > deadline:
                raise
            if not told:
                journal.log("waiting", "the gateway is at its limit of concurrent runs")
            told = True
        except UnreachableError:
            pause, refused = _POLL_SECONDS, refused + 1
            if refused == _ATTEMPTS:
                raise
        try:
            journal.sleep(pause)
        except CancelledError:
            raise NeverSentError from None


def _replay(journal: Journal, gateway: Gateway, turn: Turn) -> Reply | None:
    """Send the same request again, to get the turn's answer without running it twice.

    That is safe only while the same gateway process remembers the request's Idempotency-Key. The result is None
    after that, and always for a run, which a second request would start again.
    """
    if _is_run(journal.task.brief, turn):
        return None
    while time.time() < turn.sent_at + REPLAY_SECONDS and gateway.process().pid == turn.gateway_pid:
        try:
            return journal.wait_for(_request(journal, gateway, turn))
        except BusyError as busy:
            journal.sleep(min(busy.seconds, REPLAY_SECONDS))
    return None


def _transcribed(journal: Journal, gateway: Gateway, turn: Turn) -> tuple[Message, ...] | None:
    """The turn's messages so far, or None when they cannot be looked up."""
    last_line = signature(journal.task.id, turn.number)
    transcript = gateway.transcript(turn.session_id, last_line) if turn.session_id else None
    return None if transcript is None else transcript.turn(last_line)


def _run(journal: Journal, gateway: Gateway, turn: Turn) -> Reply:
    brief = journal.task.brief
    run_id = _when_admitted(journal, partial(gateway.start_run, turn.message, _address(brief, turn)))
    turn = journal.save(turn._replace(run_id=run_id))
    deadline = time.monotonic() + brief.timeout
    events = gateway.run_events(run_id, brief.timeout)

    def check_time() -> None:
        if time.monotonic() > deadline:
            raise _out_of_time(brief)

    try:
        while event := journal.wait_for(lambda: next(events, None), check_time):
            check_time()
            if event.kind == "tool.started":
                journal.check_cancelled()
                journal.log("tool", event.subject)
            elif event.kind == "approval.request":
                turn = _decide_approval(journal, gateway, turn, run_id, event.subject)
        while (state := gateway.run_state(run_id)).reply is None:
            if state.awaits_approval:  # only an event would say which command needs approval
                message = "the run's events ended before it did"
                raise InDoubtError("gateway_lost", message, "Check the gateway's log.")
            check_time()
            journal.sleep(_POLL_SECONDS)
    except GatewayError as error:  # the run has started, whatever went wrong since
        raise InDoubtError.of(error.faults) from None
    return state.reply


def _decide_approval(journal: Journal, gateway: Gateway, turn: Turn, run_id: str, command: str) -> Turn:
    granted = is_approved(command, journal.task.brief.worker.approve_commands)
    turn = journal.save(turn._replace(approvals=(*turn.approvals, CommandApproval(command, granted))))
    journal.log("granted" if granted else "denied", command)
    gateway.answer_approval(run_id, grant=granted)
    return turn


def _await_run(journal: Journal, gateway: Gateway, run_id: str) -> TurnEnding:
    """Stop an abandoned run, and wait for it to end. Its events cannot be read again, so nobody could approve it."""
    deadline = time.monotonic() + journal.task.brief.timeout
    try:
        with contextlib.suppress(NotFoundError):
            gateway.stop_run(run_id)
        while (state := gateway.run_state(run_id)).reply is None:
            if time.monotonic() > deadline:
                raise _out_of_time(journal.task.brief)
            journal.sleep(_POLL_SECONDS)
    except NotFoundError:  # the gateway has restarted, or an hour has passed
        return TurnEnding(None, None)
    return TurnEnding(None if state.reply.failed else state.reply, state.updated_at)


def _out_of_time(brief: Brief) -> InDoubtError:
    remedy = "Continue the task to wait for it again, or raise `timeout`."
    return InDoubtError("timeout", f"the turn did not end in {brief.timeout} seconds", remedy)
