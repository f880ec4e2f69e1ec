"""Plan, apply and `discover` in their plain spellings, read without importing typer.

They run unattended and often, and typer takes half as long to load as their whole work. Only the reading of
arguments is done here: whatever is not plainly right, help and every mistake included, is left to typer.
"""

import os
from collections.abc import Collection, Sequence
from pathlib import Path

from reconciler.cli.output import Exit

DEFAULT_TOP = 5
_PLACES = ("--state", "--ref", "--home")


def run_frequent(arguments: Sequence[str]) -> Exit | None:
    """The exit code, or None when the arguments are typer's to read."""
    if "_RECONCILE_COMPLETE" in os.environ:
        return None
    return _discover(arguments[1:]) if list(arguments[:1]) == ["discover"] else _reconcile(arguments)


def _reconcile(arguments: Sequence[str]) -> Exit | None:
    flags = ("--plan", "--apply", "--offline", "--exit-code", "--json")
    given = _options(arguments, flags, (*_PLACES, "--host", "--allowed-signers"))
    if given is None or {"--plan", "--apply"} <= given.keys():
        return None
    from reconciler.app.requests import Request
    from reconciler.cli.host import reconcile_host

    request = Request(
        state=given.get("--state"),
        home=_path(given.get("--home")),
        ref=given.get("--ref"),
        host=given.get("--host"),
        offline="--offline" in given,
        allowed_signers=_path(given.get("--allowed-signers")),
    )
    return reconcile_host(
        request, apply="--apply" in given, as_json="--json" in given, pending_is_failure="--exit-code" in given
    )


def _discover(arguments: Sequence[str]) -> Exit | None:
    given = _options(arguments, ("--json",), (*_PLACES, "--task", "--repo", "--top"))
    if given is None or "--task" not in given:
        return None
    top = given.get("--top", str(DEFAULT_TOP))
    if not (top.isascii() and top.isdigit() and len(top) < 10 and int(top)):
        return None
    from reconciler.cli.discovery import show_discovery

    return show_discovery(
        given["--task"],
        repo=_path(given.get("--repo")),
        top=int(top),
        state=given.get("--state"),
        ref=given.get("--ref"),
        home=_path(given.get("--home")),
        as_json="--json" in given,
    )


def _options(arguments: Sequence[str], flags: Collection[str], valued: Collection[str]) -> dict[str, str] | None:
    given = {"--state": state} if (state := os.environ.get("RECONCILE_STATE")) else {}
    words = iter(arguments)
    for word in words:
        if word in flags:
            given[word] = ""
        elif word in valued and (value := next(words, "")):
            given[word] = value
        else:
            return None
    return given


def _path(text: str | None) -> Path | None:
    return None if text is None else Path(text)
