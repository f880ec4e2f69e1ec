"""How much a server may take of our time and memory. A call of a tool has no time limit."""

from reconciler.model.errors import DegradedError, InputError

SECONDS = 60  # to start, and again to list its tools. `npx` may have to download it first
TOOLS = 2000
PAGES = 200
LISTING_BYTES = 8 << 20
MESSAGE_BYTES = 64 << 20


def too_slow(what: str) -> DegradedError:
    remedy = "Try again. If it never answers, check that the entry starts an MCP server."
    return DegradedError("server_timeout", f"the server did not {what} within {SECONDS} seconds", remedy)


def too_much(what: str) -> InputError:
    return InputError("server_limit", f"the server sent {what}", "Set it up to offer less, or tell its authors.")


def check_message_size(size: int) -> None:
    if size > MESSAGE_BYTES:
        raise too_much(f"a message of more than {MESSAGE_BYTES >> 20} MiB")
