"""The command `run`."""

import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Annotated, TextIO

import typer

from reconciler.cli.completion import host_skills
from reconciler.cli.options import HomeOption, JsonOption, RefOption, RulesOption
from reconciler.cli.output import show, show_json


def run(
    name: Annotated[
        str, typer.Argument(metavar="NAME", autocompletion=host_skills, help="An installed or vetted skill.")
    ],
    script: Annotated[str, typer.Argument(metavar="SCRIPT", help="Its path in the skill.")],
    arguments: Annotated[list[str] | None, typer.Argument(metavar="[ARGS]...", help="For the script.")] = None,
    state: RulesOption = None,
    ref: RefOption = None,
    home: HomeOption = None,
    as_json: JsonOption = False,
) -> int:
    """Run a skill's script in a container, and exit as it does. Options go before NAME.

    Example: reconcile run pdf scripts/extract.py --pages 2 < report.pdf
    """
    from reconciler.app.run import run
    from reconciler.dispatch.sandbox import Streams
    from reconciler.report.dispatch_run import run_data, run_lines

    stdout, stderr = bytearray(), bytearray()
    sinks = (stdout.extend, stderr.extend) if as_json else (_passing_to(sys.stdout), _passing_to(sys.stderr))
    with _unwinding_on_signals():
        outcome = run(name, script, arguments or (), Streams(_stdin(), *sinks), state=state, ref=ref, home_folder=home)
    if as_json:
        show_json(run_data(outcome, bytes(stdout), bytes(stderr)))
    else:
        show(run_lines(outcome), sys.stderr)
    return outcome.ending.code


def _stdin() -> int | None:
    try:
        return sys.stdin.fileno()
    except (AttributeError, OSError, ValueError):
        return None


def _passing_to(stream: TextIO) -> Callable[[bytes], None]:
    """Write a script's output unchanged, because another program may be reading it."""

    def write(data: bytes) -> None:
        if hasattr(stream, "buffer"):
            stream.buffer.write(data)
        else:
            stream.write(data.decode("utf-8", "replace"))
        stream.flush()

    return write


@contextmanager
def _unwinding_on_signals() -> Iterator[None]:
    """Turn SIGTERM and SIGHUP into a normal exit, so that the container is removed first."""
    numbers = (signal.SIGTERM, signal.SIGHUP) if threading.current_thread() is threading.main_thread() else ()
    before = {number: signal.signal(number, lambda got, _: sys.exit(128 + got)) for number in numbers}
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
