"""`--on-change`: the host's own command, run after an apply that changed something."""

import subprocess

from reconciler.model.errors import Fault

TIMEOUT = 600  # seconds
_STDERR = 2


def run_on_change(command: str, changes: str) -> tuple[Fault, ...]:
    """Its output goes to stderr, so that ours stays one document. No pipe is read, since it may start a daemon."""
    try:
        done = subprocess.run(["/bin/sh", "-c", command], input=changes.encode(), stdout=_STDERR, timeout=TIMEOUT)
    except subprocess.TimeoutExpired:
        return _failed(f"was ended after {TIMEOUT} seconds")
    except OSError as error:
        return _failed(f"could not be started: {error.strerror}")
    return _failed(f"exited with {done.returncode}") if done.returncode else ()


def _failed(how: str) -> tuple[Fault, ...]:
    return (Fault("on_change", f"the --on-change command {how}", "The changes stand. Run the command by hand."),)
