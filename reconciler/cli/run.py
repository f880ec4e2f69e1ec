"""The command `run`."""

import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any, TextIO

import typer
from typer.core import TyperCommand, TyperOption

from reconciler.cli.completion import host_skills
from reconciler.cli.options import HomeOption, JsonOption, RefOption, RulesOption
from reconciler.cli.output import show, show_json
from reconciler.model.errors import InputError

_AFTER_NAME = ("--input", "--output", "--task")


def run(
    name: Annotated[
        str, typer.Argument(metavar="NAME", autocompletion=host_skills, help="An installed or vetted skill.")
    ],
    script: Annotated[str, typer.Argument(metavar="SCRIPT", help="Its path in the skill.")],
    arguments: Annotated[list[str] | None, typer.Argument(metavar="[ARGS]...", help="For the script.")] = None,
    inputs: Annotated[
        list[str] | None,
        typer.Option("--input", metavar="PATH", help="Give it this file or directory. Repeatable."),
    ] = None,
    output: Annotated[str | None, typer.Option(metavar="DIR", help="Keep what it writes in this directory.")] = None,
    task: Annotated[str | None, typer.Option(metavar="TEXT", help="What it is run for, for the ledger.")] = None,
    work_within: Annotated[Path, typer.Option(hidden=True, readable=False)] = Path("/"),  # for `reconcile mcp`
    state: RulesOption = None,
    ref: RefOption = None,
    home: HomeOption = None,
    as_json: JsonOption = False,
) -> int:
    """Run a skill's script in a container, and exit as it does. Options go before NAME.

    --input, --output and --task may also follow NAME. In ARGS, write paths as on the host.

    Example: reconcile run pdf --input report.pdf --output out scripts/extract.py report.pdf out/text.txt
    """
    from reconciler.app.run import run
    from reconciler.dispatch.running.sandbox import Streams
    from reconciler.report.dispatch_run import run_data, run_lines

    later, (script, *arguments) = _options_after_name([script, *(arguments or ())])
    output = later.get("output", output)
    stdout, stderr = bytearray(), bytearray()
    sinks = (stdout.extend, stderr.extend) if as_json else (_passing_to(sys.stdout), _passing_to(sys.stderr))
    with _unwinding_on_signals():
        outcome = run(
            name,
            script,
            arguments,
            Streams(_stdin(), *sinks),
            inputs=[_path("--input", each) for each in (*(inputs or ()), *later.get("input", ()))],
            output=None if output is None else _path("--output", output),
            task=later.get("task", task),
            work_within=work_within,
            state=state,
            ref=ref,
            home_folder=home,
        )
    if as_json:
        show_json(run_data(outcome, bytes(stdout), bytes(stderr)))
    else:
        show(run_lines(outcome), sys.stderr)
    return outcome.code


def _options_after_name(words: list[str]) -> tuple[dict[str, Any], list[str]]:
    """A harness permits `reconcile run NAME` with any ending, so no option there may pick a home or a state."""
    options = [TyperOption(param_decls=[name], multiple=name == "--input") for name in _AFTER_NAME]
    command = TyperCommand(name=None, params=list(options), add_help_option=False)
    context = typer.Context(command, allow_interspersed_args=False, ignore_unknown_options=True)
    values, rest, _ = command.make_parser(context).parse_args(words)
    if not rest or rest[0].startswith("--"):
        message = f"{rest[0]} cannot follow the skill's name" if rest else "there is no script"
        remedy = "Write: reconcile run [OPTIONS] NAME [--input PATH]... [--output DIR] SCRIPT [ARGS]..."
        raise InputError("usage", message, remedy)
    return values, rest


def _path(option: str, text: str) -> Path:
    """An unset shell variable must not hand over the whole directory."""
    if not text:
        raise InputError("usage", f"{option} is empty", "Name a path. The current directory is `.`.")
    return Path(text)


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
