"""Turning what the SDK and its task groups raise into one of our errors."""

from collections.abc import Awaitable, Callable, Iterator
from typing import TypeVar

import anyio
from mcp import ConnectionClosedError, MCPError, SessionNotFoundError, types

from reconciler.model.errors import DegradedError, InputError, ReconcilerError
from reconciler.servers import limits
from reconciler.servers.remote import http_failure
from reconciler.servers.startup import Startup
from reconciler.servers.stderr import Stderr

T = TypeVar("T")
GONE = (ConnectionClosedError, SessionNotFoundError)
_LONGEST_QUOTE = 500


def run(work: Callable[[], Awaitable[T]]) -> T:
    try:
        return anyio.run(work)
    except ExceptionGroup as group:
        for error in _leaves(group):
            if isinstance(error, ReconcilerError | OSError):
                raise error from None
        raise


def explained(error: Exception, startup: Startup, stderr: Stderr, *, greeted: bool) -> ReconcilerError | None:
    """None when it is no fault of the server or its entry."""
    # A closed connection is often only the effect of another of the errors.
    for cause in sorted(_leaves(error), key=lambda leaf: isinstance(leaf, GONE)):
        if isinstance(cause, ReconcilerError):
            return cause
        if isinstance(cause, GONE):
            return _quoting(_ended(startup, greeted=greeted), stderr)
        if isinstance(cause, TimeoutError):
            return _quoting(limits.too_slow("answer"), stderr)
        if isinstance(cause, MCPError):
            return error_reply(cause, startup)
        if failure := http_failure(cause, startup):
            return failure
        if isinstance(cause, ValueError) and not greeted:
            return malformed("its first answer")
    return None


def error_reply(error: MCPError, startup: Startup) -> ReconcilerError:
    message = f"the server answered with an error: {startup.shown(error.message)[:_LONGEST_QUOTE]}"
    if error.code == types.INTERNAL_ERROR:
        return DegradedError("server_error", message, "Try again.")
    return InputError("server_error", message, "Check the entry against the server's documentation.")


def malformed(what: str) -> InputError:
    remedy = "Check that the entry is an MCP server, or tell its authors."
    return InputError("server_protocol", f"the server does not follow the protocol in {what}", remedy)


def _ended(startup: Startup, *, greeted: bool) -> ReconcilerError:
    if startup.server.url is not None:
        return DegradedError("server_ended", "the server closed the connection", "Try again.")
    if greeted:
        return DegradedError("server_ended", "the server ended", "Try again.")
    remedy = "Check that the entry, with its `args` and `env`, starts an MCP server on stdio."
    if startup.sandbox:
        remedy += " An image is listed with no network, placeholders for its variables, and policy.sandbox's memory."
    return InputError("server_start", "the server ended before it answered", remedy)


def _quoting(error: ReconcilerError, stderr: Stderr) -> ReconcilerError:
    if lines := stderr.last_lines():
        return error.of(fault._replace(message=f"{fault.message}; it last wrote: {lines}") for fault in error.faults)
    return error


def _leaves(error: BaseException) -> Iterator[BaseException]:
    if isinstance(error, BaseExceptionGroup):
        for inner in error.exceptions:
            yield from _leaves(inner)
    else:
        yield error
