"""What Hermes recorded of one turn: the tools that it called, the agents that it started, and what all that cost."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import NamedTuple

from reconciler.hermes.api import Gateway
from reconciler.hermes.api_replies import GatewayError, InDoubtError, Usage
from reconciler.hermes.sessions import RecordedCall, Session, calls_in
from reconciler.workers.packet import signature
from reconciler.workers.task import Turn

_UNCHECKED = "so no write outside the workspace would have been seen"


class TurnRecord(NamedTuple):
    calls: Sequence[RecordedCall] = ()
    delegated_calls: Sequence[RecordedCall] = ()
    own_usage: Usage = Usage()  # for a turn whose answer was lost
    delegated_usage: Usage = Usage()
    cost_usd: float | None = None
    doubt: str = ""  # why it is not whole


def with_spent_before(gateway: Gateway, turn: Turn) -> Turn:
    """Hermes keeps only a session's totals, so a turn's share is what it adds to them."""
    try:
        session = gateway.session(turn.session_id) if turn.session_id else None
    except (GatewayError, InDoubtError):
        return turn
    if session is None:
        return turn._replace(usage_before=Usage())
    return turn._replace(usage_before=session.usage, cost_before=session.cost_usd)


def unread(turn: Turn, why: object) -> TurnRecord:
    return TurnRecord(doubt=f"The tool calls of turn {turn.number} could not be read ({why}), {_UNCHECKED}.")


def read_record(gateway: Gateway, task_id: str, turn: Turn, session_id: str | None, until: float | None) -> TurnRecord:
    """`until` is when the turn ended, if that was a while ago."""
    try:
        return _read(gateway, task_id, turn, session_id, until)
    except (GatewayError, InDoubtError) as error:
        return unread(turn, error)


def _read(gateway: Gateway, task_id: str, turn: Turn, session_id: str | None, until: float | None) -> TurnRecord:
    last_line = signature(task_id, turn.number)
    transcript = gateway.transcript(session_id, last_line) if session_id else None
    if session_id is None or transcript is None:
        return unread(turn, "this gateway shows no transcript")
    messages, doubt = transcript.since(last_line), ""
    if not messages and turn.reply is not None:  # Hermes has replaced the turn's start with a summary
        messages = tuple(message for message in transcript.messages if message.at >= turn.sent_at)
        doubt = f"Hermes no longer has the start of turn {turn.number}, so some of its tool calls were not checked."
    elif any(message.is_summary for message in messages[1:]):
        doubt = f"Hermes has summed up the middle of turn {turn.number}, so some of its tool calls were not checked."
    calls = calls_in(message for message in messages if until is None or message.at <= until)
    started = _started_by(gateway, session_id, turn) if doubt or _delegates(calls) else []
    delegated = [session for session in started if session.is_delegated]
    transcripts = filter(None, (gateway.transcript(session.id) for session in delegated))
    own = _own_sessions(gateway, session_id, turn)
    below = [session for session in started if session.id != session_id]
    return TurnRecord(
        calls=calls,
        delegated_calls=[call for each in transcripts for call in calls_in(each.messages)],
        own_usage=_usage_of(own),
        delegated_usage=_usage_of(delegated),
        cost_usd=sum(session.cost_usd for session in (*own, *below)) or None,
        doubt=doubt,
    )


def _own_sessions(gateway: Gateway, session_id: str, turn: Turn) -> list[Session]:
    """The one that the turn was sent to and the one that answered, each with only what the turn spent."""
    found = []
    with suppress(GatewayError, InDoubtError):
        for session in filter(None, map(gateway.session, {session_id, turn.session_id or session_id})):
            if session.id == turn.session_id and turn.usage_before is not None:
                added = (max(now - before, 0) for now, before in zip(session.usage, turn.usage_before, strict=True))
                cost = max(session.cost_usd - turn.cost_before, 0)
                found.append(session._replace(usage=Usage(*added), cost_usd=cost))
            elif session.started_at >= turn.sent_at:
                found.append(session)
    return found


def _usage_of(sessions: Iterable[Session]) -> Usage:
    return Usage(*map(sum, zip(*(session.usage for session in sessions), strict=True)))


def _delegates(calls: Sequence[RecordedCall]) -> bool:
    return any(call.tool == "delegate_task" and call.started for call in calls)


def _started_by(gateway: Gateway, session_id: str, turn: Turn) -> list[Session]:
    """The sessions below the turn's: those of delegated agents, and those that go on after a compression."""
    family, found = {session_id, turn.session_id}, []
    for session in sorted(gateway.sessions_since(turn.sent_at), key=lambda session: session.started_at):
        if session.parent and session.parent in family and session.started_at >= turn.sent_at:
            family.add(session.id)
            found.append(session)
    return found
