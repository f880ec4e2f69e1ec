"""The entry point, and the one place where an exception becomes a message and an exit code."""

import gc
import io
import os
import sys
from collections.abc import Sequence

from reconciler.cli.output import Exit, exit_for, show, show_json
from reconciler.model.errors import Fault, ReconcilerError, disk_fault
from reconciler.report.errors import errors_data, fault_lines


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    # Start-up makes many objects and no garbage, and at exit there is nothing worth collecting.
    gc.set_threshold(100_000)
    code = run(sys.argv[1:])
    gc.freeze()
    sys.exit(code)


def run(arguments: Sequence[str]) -> int:
    """Run one command line and return its exit code."""
    try:
        # Imported here, so that an interrupt while typer loads is reported like any other.
        from reconciler.cli.root import invoke

        return invoke(arguments)
    except ReconcilerError as error:
        faults, code = error.faults, exit_for(error)
    except KeyboardInterrupt:
        faults, code = (Fault("interrupted", "interrupted", "Run it again to finish."),), Exit.INTERRUPTED
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return Exit.DEGRADED
    except OSError as error:
        faults, code = (disk_fault(error),), Exit.DEGRADED
    except Exception as error:
        faults, code = (_log_bug(error),), Exit.BUG
    from reconciler.cli.commands import asks_for_json

    if asks_for_json(arguments):
        show_json(errors_data(faults))
    else:
        show(fault_lines(faults), sys.stderr)
    return code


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
