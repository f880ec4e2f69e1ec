"""Runs one turn: records a baseline, sets the firewall's fence, sends the message, and audits the workspace.

Hermes cannot be told to stop a conversation's turn. If a task stops waiting for a turn, the turn stays open in the
store. `settling` waits for that turn and audits it, and so does the next task that needs its worker or its workspace.
"""

import time
from contextlib import closing
from typing import Literal

from reconciler.hermes.api import Gateway
from reconciler.hermes.api_replies import GatewayError, Reply
from reconciler.hermes.workers import profile_of
from reconciler.model.errors import DegradedError, InputError
from reconciler.workers import lanes
from reconciler.workers.baseline import record_baseline, unwatched
from reconciler.workers.claimed import unconfirmed_claims
from reconciler.workers.enforcement import enforce_scope
from reconciler.workers.fences import (
    CLOSED,
    forget_calls,
    forget_directory,
    lower_fence,
    raise_fence,
    seen_calls,
    tools_of,
)
from reconciler.workers.firewall import Fence
from reconciler.workers.firewall_check import require_firewall
from reconciler.workers.journal import Journal
from reconciler.workers.packet import note_paragraph, signature
from reconciler.workers.progress import log_calls, logging_calls
from reconciler.workers.task import ACTIVE, Turn, Violation
from reconciler.workers.tool_calls import MOST_CALLS, stray_writes, tool_use, unseen_calls
from reconciler.workers.turn_record import TurnRecord, read_record, unread, with_spent_before

_CLOCK_SLACK = 0.05


def take_turn(journal: Journal, gateway: Gateway, kind: Literal["work", "summary"], text: str) -> None:
    turn = _open(journal, gateway, kind, text)
    try:
        with logging_calls(journal, gateway, turn):
            reply = lanes.answer(journal, gateway, turn)
    except (GatewayError, lanes.NeverSentError) as error:
        _close(journal, _latest(journal)._replace(error=str(error) or "cancelled"))
        raise
    except BaseException as error:
        _walk_away(journal, gateway, interrupted=not isinstance(error, Exception))
        raise
    _close(journal, _with_reply(journal, _latest(journal), reply), session_id=reply.session_id)
    if reply.failed:
        raise DegradedError("model", f"the model failed: {reply.text}", "Check the gateway's log.")


def audit_open_turn(journal: Journal) -> None:
    """Wait for the task's open turn, and audit it."""
    turn = _latest(journal)
    try:
        ending = lanes.await_ending(journal, Gateway.of(journal.task.brief.worker), turn)
    except (GatewayError, InputError):  # it failed, its gateway is gone, or we no longer hold the key
        ending = lanes.TurnEnding(None, None)
    if ending.reply:
        turn = _with_reply(journal, turn, ending.reply)
    elif turn.reply is None:
        turn = turn._replace(error="its answer was lost")
    if ending.at is None:
        latest = None if ending.reply else turn.sent_at + journal.task.brief.timeout
        _close(journal, turn, latest, may_revert=False)
    else:
        _close(journal, turn, ending.at + _CLOCK_SLACK, session_id=ending.reply and ending.reply.session_id)


def hold_back(journal: Journal, turn: Turn) -> None:
    """Deny all tools to a turn that cannot be stopped. This has an effect only if the worker has a firewall."""
    if journal.task.brief.worker.firewall and turn.session_id:
        raise_fence(journal.store.home, turn.session_id, CLOSED)


def _open(journal: Journal, gateway: Gateway, kind: Literal["work", "summary"], text: str) -> Turn:
    task, home = journal.task, journal.store.home
    brief, number = task.brief, len(journal.outcome().turns) + 1
    process, session_id = gateway.process(), _session_id(journal, kind, number)
    named = brief.conversation and brief.worker.persistent_transport == "responses"
    if named and process.doubles_named_conversations:
        journal.warn(
            f"Hermes {process.version} doubles the history of a `responses` conversation on every turn; "
            "use `persistent_transport: session`"
        )
    fence = None
    if brief.worker.firewall:
        require_firewall(home, process, profile_of(home, brief.worker))
        fence = Fence(brief.scope, tools_of(brief.toolsets, gateway), brief.worker.skills)
    if brief.scope.watched:
        record_baseline(home, brief, brief.scope.watched)
    journal.check_cancelled()
    journal.log("turn", f"turn {number}" + (" sums up the runs for the conversation" if kind == "summary" else ""))
    message = f"{text}\n\n{signature(task.id, number)}"
    turn = Turn(number, kind, message, session_id, time.time(), process.pid)
    journal.save(with_spent_before(gateway, turn._replace(fenced=bool(fence and session_id))))
    if fence and session_id:
        forget_calls(home, session_id)
        raise_fence(home, session_id, fence if kind == "work" else CLOSED)
    return _latest(journal)  # the stored, redacted form, so that a replay sends exactly the same text


def _session_id(journal: Journal, kind: str, number: int) -> str | None:
    brief = journal.task.brief
    if brief.conversation is None or (brief.worker.execution_required and kind == "work"):
        needs_name = brief.worker.firewall or brief.worker.execution_required
        return _own_session_id(journal, number) if needs_name else None
    known = journal.store.session_id(brief)
    return known or (brief.conversation if brief.worker.persistent_transport == "session" else None)


def _own_session_id(journal: Journal, number: int) -> str:
    """Of a session that lasts one turn."""
    return f"task:{journal.task.id}:{number}"


def _latest(journal: Journal) -> Turn:
    return journal.outcome().turns[-1]


def _with_reply(journal: Journal, turn: Turn, reply: Reply) -> Turn:
    brief = journal.task.brief
    if brief.conversation and reply.session_id and reply.session_id != turn.session_id:
        journal.store.set_session_id(brief, reply.session_id)
        if turn.session_id and brief.worker.persistent_transport == "responses":
            journal.warn("Hermes had dropped this conversation from its store, so the worker began without it")
    if reply.failed:
        return turn._replace(error=reply.text, usage=reply.usage)
    if turn.kind == "work" and journal.task.note and brief.redacted(note_paragraph(journal.task)) in turn.message:
        journal.update(note="")
    return turn._replace(reply=reply.text, error=None, usage=reply.usage)


def _walk_away(journal: Journal, gateway: Gateway, *, interrupted: bool) -> None:
    turn, brief = _latest(journal), journal.task.brief
    hold_back(journal, turn)
    stopped = lanes.stop(gateway, turn)
    if interrupted:  # the user wants the terminal back; the audit can wait
        return
    if stopped:
        _close(journal, turn._replace(error="it was cut short"))
        return
    journal.warn(f"turn {turn.number} was left running in Hermes, and is audited when it ends")
    if brief.scope.watched:
        enforce_scope(journal, turn, None, may_revert=True)
        record_baseline(journal.store.home, brief, brief.scope.watched)


def _close(
    journal: Journal, turn: Turn, until: float | None = None, *, may_revert: bool = True, session_id: str | None = None
) -> None:
    """`session_id` is the one that the reply names."""
    brief, home = journal.task.brief, journal.store.home
    record = _record_of(journal, turn, session_id or turn.session_id, until)
    uses = tuple(tool_use(call, turn.number, brief) for call in [*record.calls, *record.delegated_calls][:MOST_CALLS])
    log_calls(journal, uses)
    if turn.kind == "work" and turn.reply is not None:
        journal.log("reply", turn.reply)
    enforce_scope(journal, turn, until, may_revert=may_revert, by_tools=_violations_in(record, journal, turn))
    doubts = [record.doubt, *unconfirmed_claims(turn, journal.outcome().manifest, brief.scope)]
    turn = turn._replace(
        open=False,
        refusals=lower_fence(home, turn.session_id) if turn.session_id else (),  # whatever the definition now says
        tool_calls=uses,
        usage=turn.usage if turn.usage.total_tokens else record.own_usage,
        delegated_usage=record.delegated_usage,
        cost_usd=record.cost_usd,
        doubts=tuple(filter(None, doubts)),
    )
    for refusal in turn.refusals:
        journal.log("refused", refusal)
    if journal.task.status not in ACTIVE and journal.outcome().manifest.standing:
        journal.finish("scope_violation")  # first, since whoever waits for the task returns once its turn is closed
    journal.save(turn)
    if turn.session_id:
        forget_calls(home, turn.session_id)
    if turn.session_id == _own_session_id(journal, turn.number):
        forget_directory(home, turn.session_id)


def _record_of(journal: Journal, turn: Turn, session_id: str | None, until: float | None) -> TurnRecord:
    try:
        gateway = Gateway.of(journal.task.brief.worker)
    except InputError as error:  # we no longer hold the key
        return unread(turn, error)
    with closing(gateway.client):
        return read_record(gateway, journal.task.id, turn, session_id, until)


def _violations_in(record: TurnRecord, journal: Journal, turn: Turn) -> dict[str, Violation]:
    home = journal.store.home
    found = stray_writes([*record.calls, *record.delegated_calls], journal.task.brief.scope, unwatched(home))
    if turn.fenced and turn.session_id:
        found |= {each.path: each for each in unseen_calls(record.calls, seen_calls(home, turn.session_id))}
    return found
