"""Logs a turn's tool calls, each once: while it runs, and the rest when it has ended."""

import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import takewhile

from reconciler.hermes.api import Gateway
from reconciler.hermes.sessions import calls_in
from reconciler.model.errors import ReconcilerError
from reconciler.workers.journal import Journal, in_background
from reconciler.workers.packet import signature
from reconciler.workers.task import ToolUse, Turn
from reconciler.workers.tool_calls import MOST_CALLS, gist_of, tool_use

_LOOK_SECONDS = 1


def log_calls(journal: Journal, uses: Sequence[ToolUse]) -> None:
    """`uses` are all of the latest turn so far."""
    of_this_turn = takewhile(lambda entry: entry.event != "turn", reversed(journal.store.log(journal.task.id)))
    for use in uses[sum(entry.event == "tool" for entry in of_this_turn) : MOST_CALLS]:
        journal.log("tool", gist_of(use))


@contextmanager
def logging_calls(journal: Journal, gateway: Gateway, turn: Turn) -> Iterator[None]:
    """Only a run has events, so for another turn the transcript is read whenever Hermes counts more calls."""
    ended, logging = threading.Event(), threading.Lock()

    def watch(session_id: str) -> None:
        counted, last_line = 0, signature(journal.task.id, turn.number)
        while not ended.wait(_LOOK_SECONDS):
            with suppress(ReconcilerError):  # the turn's own request reports a gateway that fails
                session = gateway.session(session_id)
                if session is None or session.tool_calls == counted:
                    continue
                counted, transcript = session.tool_calls, gateway.transcript(session_id, last_line)
                calls = calls_in(transcript.since(last_line) if transcript else ())
                with logging:
                    if not ended.is_set():
                        log_calls(journal, [tool_use(call, turn.number, journal.task.brief) for call in calls])

    if (session_id := turn.session_id) and not (journal.task.brief.worker.execution_required and turn.kind == "work"):
        in_background(lambda: watch(session_id))
    try:
        yield
    finally:
        with logging:
            ended.set()
