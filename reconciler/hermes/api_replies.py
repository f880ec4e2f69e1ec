"""The errors and values of Hermes's API, and parsers for its replies. Hermes reports some failures as HTTP 200."""

import re
import time
from email.utils import parsedate_to_datetime
from typing import TYPE_CHECKING, Any, NamedTuple

from reconciler.model.errors import DegradedError
from reconciler.storage.records import MALFORMED

if TYPE_CHECKING:
    from httpx import Response

LONGEST_MESSAGE = 65_536  # Hermes silently cuts a longer one
REPLAY_SECONDS = 280  # Hermes remembers an Idempotency-Key for 300
_FAILURE_TEXT = re.compile(r"API call failed|Error code: \d{3}|HTTP \d{3}(:| —|$)|\(No response generated\)")


class GatewayError(DegradedError):
    """The request failed, and Hermes is not working on it."""


class UnreachableError(GatewayError):
    """The request never arrived."""


class NotFoundError(GatewayError):
    """The server has no such route, or no such run or session."""


class BusyError(GatewayError):
    """HTTP 429: the request was not started."""

    def __init__(self, message: str, retry_after: str) -> None:
        super().__init__("gateway_busy", message, "Raise gateway.api_server.max_concurrent_runs, or wait.")
        self.seconds = max(0.1, _seconds_until(retry_after))


class InDoubtError(DegradedError):
    """The request may have arrived, and may still be running."""


class SessionAddress(NamedTuple):
    """Where a message goes: its conversation or session, and the model that answers."""

    conversation: str | None
    session_id: str | None
    session_key: str | None
    model: str | None


class Usage(NamedTuple):
    input_tokens: int = 0
    output_tokens: int = 0
    total_tokens: int = 0


class Reply(NamedTuple):
    text: str
    usage: Usage = Usage()
    session_id: str | None = None
    failed: bool = False  # if so, `text` is the error message


class Process(NamedTuple):
    pid: int | None = None
    version: str = ""

    @property
    def doubles_named_conversations(self) -> bool:
        """Whether each turn doubles a named conversation's history. Hermes 0.19 does, and 0.13 does not.

        Hermes 0.13 reports no version.
        """
        return bool(self.version) and not self.version.startswith("0.13.")


class RunEvent(NamedTuple):
    kind: str
    subject: str  # the command that needs approval, or the tool's name


class RunState(NamedTuple):
    reply: Reply | None  # None while it runs
    updated_at: float
    awaits_approval: bool


def process(response: "Response") -> Process:
    body = response.json()
    return Process(body.get("pid"), str(body.get("version") or ""))


def toolsets(response: "Response") -> dict[str, tuple[str, ...]]:
    return {entry["name"]: tuple(entry["tools"]) for entry in response.json()["data"]}


def completion(response: "Response") -> Reply:
    body = response.json()
    if body.get("error"):
        return Reply(error(response)[1] or str(body["error"]), failed=True)
    choice, extras = body["choices"][0], body.get("hermes") or {}
    failed = choice.get("finish_reason") == "error" or bool(extras.get("failed"))
    text = str((failed and extras.get("error")) or choice["message"].get("content") or "")
    return Reply(text, _usage(body), response.headers.get("X-Hermes-Session-Id"), failed)


def response(response: "Response") -> Reply:
    """Parse a reply of `/v1/responses`.

    Hermes reports a model's error as a `completed` response. Such a response is recognised by its text, or by a
    usage of zero. The usage is not zero if a tool call came before the error.
    """
    body = response.json()
    if body.get("error"):
        return Reply(error(response)[1] or str(body["error"]), failed=True)
    final = [item for item in body["output"] if item["type"] == "message"][-1]
    text, usage = "".join(part.get("text", "") for part in final["content"]), _usage(body)
    spent_nothing = bool(body.get("usage")) and not any(usage)
    failed = body.get("status") == "failed" or spent_nothing or bool(_FAILURE_TEXT.match(text))
    return Reply(text, usage, response.headers.get("X-Hermes-Session-Id"), failed)


def run_id(response: "Response") -> str:
    return str(response.json()["run_id"])


def run_event(event: dict[str, Any]) -> RunEvent:
    return RunEvent(event["event"], str(event.get("command") or event.get("tool") or ""))


def run_state(response: "Response") -> RunState:
    body = response.json()
    reply = None
    if body["status"] == "completed":
        reply = Reply(str(body.get("output") or ""), _usage(body))
    elif body["status"] in ("failed", "cancelled", "interrupted"):
        reply = Reply(str(body.get("error") or f"the run was {body['status']}"), failed=True)
    return RunState(reply, float(body.get("updated_at") or time.time()), body["status"] == "waiting_for_approval")


def error(response: "Response") -> tuple[str, str]:
    """The code and message in an error response. Both are empty if the body is not in Hermes's format."""
    try:
        detail = response.json()["error"]
        return str(detail.get("code") or ""), str(detail["message"])
    except MALFORMED:
        return "", ""


def _usage(body: dict[str, Any]) -> Usage:
    counts = body.get("usage") or {}
    sent = int(counts.get("input_tokens") or counts.get("prompt_tokens") or 0)
    received = int(counts.get("output_tokens") or counts.get("completion_tokens") or 0)
    return Usage(sent, received, int(counts.get("total_tokens") or sent + received))


def _seconds_until(retry_after: str) -> float:
    if re.fullmatch(r"\d+(\.\d+)?", retry_after):
        return float(retry_after)
    try:
        return parsedate_to_datetime(retry_after).timestamp() - time.time()
    except ValueError:
        return 1.0
