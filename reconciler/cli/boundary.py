"""The entry point, and the one place where an exception becomes a message and an exit code."""

import contextlib
import gc
import io
import os
import sys
from collections.abc import Sequence
from typing import TextIO

from reconciler.cli.output import Exit, Manner, exit_for, finish_output, flush_output, set_manner, show, show_json
from reconciler.model.errors import Fault, ReconcilerError, disk_fault
from reconciler.model.text import inert
from reconciler.report.errors import errors_data, fault_lines


def main() -> None:
    sys.stdout = sys.stdout or _closed_stream(1)
    sys.stderr = sys.stderr or _closed_stream(2)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    # Start-up makes many objects and no garbage, and at exit there is nothing worth collecting.
    gc.set_threshold(100_000)
    code = run(sys.argv[1:])
    gc.freeze()
    sys.exit(code)


def _closed_stream(descriptor: int) -> TextIO:
    """Writing to it fails, and no file that we open later can get its number, and with that our output."""
    read_only = os.open(os.devnull, os.O_RDONLY)
    if read_only != descriptor:
        os.dup2(read_only, descriptor)
        os.close(read_only)
    return open(descriptor, "w", closefd=False)


def run(arguments: Sequence[str]) -> int:
    """Run one command line and return its exit code."""
    code = _run_and_report(arguments)
    set_manner(Manner())
    if not finish_output() and code in (Exit.OK, Exit.PENDING):
        return Exit.DEGRADED
    return code


def _run_and_report(arguments: Sequence[str]) -> int:
    try:
        # Imported here, so that an interrupt while typer loads is reported like any other.
        from reconciler.cli.root import invoke
        from reconciler.git.process import ending_git_on_signals

        with ending_git_on_signals():
            code = invoke(arguments)
        flush_output()
        return code
    except ReconcilerError as error:
        faults, code = error.faults, exit_for(error)
    except KeyboardInterrupt:
        faults, code = (Fault("interrupted", "interrupted", "Run it again to finish."),), Exit.INTERRUPTED
    except BrokenPipeError:
        return Exit.DEGRADED
    except OSError as error:
        faults, code = (_system_fault(error),), Exit.DEGRADED
    except Exception as error:
        faults, code = (_log_bug(error),), Exit.BUG
    _report(faults, arguments)
    return code


def _report(faults: Sequence[Fault], arguments: Sequence[str]) -> None:
    from reconciler.cli.commands import asks_for_json

    if asks_for_json(arguments):
        with contextlib.suppress(OSError):
            show_json(errors_data(faults))
            return
    show((line._replace(text=inert(line.text)) for line in fault_lines(faults)), sys.stderr)


def _system_fault(error: OSError) -> Fault:
    if isinstance(error, FileNotFoundError) and not os.path.isabs(str(error.filename or "")):
        try:
            os.getcwd()
        except FileNotFoundError:
            return Fault("disk", "the current directory was deleted", "Change to one that exists, then run it again.")
    return disk_fault(error)


def _log_bug(error: Exception) -> Fault:
    import tempfile
    import traceback

    from reconciler import __version__

    message = f"this is a bug in hermes-reconciler {__version__} ({type(error).__name__})"
    try:
        with tempfile.NamedTemporaryFile("w", prefix="reconcile-", suffix=".log", delete=False) as log:
            traceback.print_exception(error, file=log)
    except OSError:
        return Fault("bug", message, "".join(traceback.format_exception(error)))
    return Fault("bug", message, f"Please report it with the traceback in {log.name}")
