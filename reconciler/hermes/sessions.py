"""What Hermes records of a session: its messages, its tool calls and what it cost."""

import json
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import TYPE_CHECKING, Any, NamedTuple

from reconciler.hermes.api_replies import Usage

if TYPE_CHECKING:
    from httpx import Response

_NOT_STARTED = ("[Tool execution ", "Tool execution cancelled", "Invalid tool arguments")
_SUMMARY = "[CONTEXT COMPACTION"


class RecordedCall(NamedTuple):
    id: str
    tool: str
    arguments: Mapping[str, Any]
    result: Mapping[str, Any] | None = None  # its JSON, or nothing for other text; None until it has one
    started: bool = False  # False when Hermes refused or skipped it before any hook

    @property
    def ok(self) -> bool | None:
        if self.result is None:
            return None
        failed = self.result.get("error") or self.result.get("exit_code") or self.result.get("success") is False
        return self.started and not failed


class Message(NamedTuple):
    id: object
    role: str
    text: str
    at: float
    calls: tuple[RecordedCall, ...] = ()
    answers: str | None = None  # the id of a call
    tool: str | None = None  # Hermes names none in its answer to a call that it did not start

    @property
    def calls_tools(self) -> bool:
        return bool(self.calls)

    @property
    def is_summary(self) -> bool:
        """Whether it stands for messages that Hermes has removed to make room."""
        return self.role != "tool" and _SUMMARY in self.text


class Transcript(NamedTuple):
    messages: tuple[Message, ...]

    def since(self, last_line: str) -> tuple[Message, ...]:
        """From the user's message that contains `last_line`."""
        starts = (at for at, each in enumerate(self.messages) if each.role == "user" and last_line in each.text)
        return self.messages[next(starts, len(self.messages)) :]

    def turn(self, last_line: str) -> tuple[Message, ...]:
        """One turn's messages: from the user's message that contains `last_line` to the first final answer."""
        found = self.since(last_line)
        ends = (at + 1 for at, each in enumerate(found) if each.role == "assistant" and not each.calls_tools)
        return found[: next(ends, len(found))]


class Session(NamedTuple):
    id: str
    parent: str | None
    is_delegated: bool
    started_at: float
    last_active: float
    usage: Usage
    cost_usd: float  # 0 where Hermes knows no price
    tool_calls: int


def calls_in(messages: Iterable[Message]) -> list[RecordedCall]:
    """Each with its result. Some models use an id again, so a result goes to the latest call that has its id."""
    calls: list[RecordedCall] = []
    waiting: dict[str | None, list[int]] = {}
    for message in messages:
        if message.calls:
            waiting = {}
        for call in message.calls:
            waiting.setdefault(call.id, []).append(len(calls))
            calls.append(call)
        if message.role == "tool" and waiting.get(message.answers):
            at, result = waiting[message.answers].pop(0), _object_in(message.text)
            skipped = message.text.startswith(_NOT_STARTED) or str(result.get("error")).startswith(_NOT_STARTED)
            calls[at] = calls[at]._replace(result=result, started=bool(message.tool) and not skipped)
    return calls


def messages(response: "Response") -> tuple[Message, ...]:
    return tuple(
        Message(
            id=each.get("id"),
            role=each["role"],
            text=str(each.get("content") or ""),
            at=float(each["timestamp"]),
            calls=tuple(map(_call, each.get("tool_calls") or ())),
            answers=each.get("tool_call_id"),
            tool=each.get("tool_name"),
        )
        for each in response.json()["data"]
    )


def session(response: "Response") -> Session:
    return _session(response.json()["session"])


def sessions(response: "Response") -> list[Session]:
    return [_session(each) for each in response.json()["data"]]


def _session(data: Mapping[str, Any]) -> Session:
    # A reply's usage counts cached input too.
    sent = sum(int(data.get(key) or 0) for key in ("input_tokens", "cache_read_tokens", "cache_write_tokens"))
    received = int(data.get("output_tokens") or 0)
    return Session(
        id=data["id"],
        parent=data.get("parent_session_id"),
        is_delegated=data.get("source") == "subagent",
        started_at=float(data["started_at"]),
        last_active=float(data.get("last_active") or data["started_at"]),
        usage=Usage(sent, received, sent + received),
        cost_usd=float(data.get("actual_cost_usd") or data.get("estimated_cost_usd") or 0),
        tool_calls=int(data.get("tool_call_count") or 0),
    )


def _call(data: Mapping[str, Any]) -> RecordedCall:
    function = data.get("function") or data
    arguments = function.get("arguments") or {}
    parsed = _object_in(arguments) if isinstance(arguments, str) else dict(arguments)
    return RecordedCall(id=str(data.get("id") or ""), tool=str(function.get("name")), arguments=parsed)


def _object_in(text: str) -> Mapping[str, Any]:
    """Hermes may add advice after a result's JSON."""
    with suppress(ValueError, RecursionError):
        if isinstance(found := json.JSONDecoder(strict=False).raw_decode(text.lstrip())[0], dict):
            return found
    return {}
