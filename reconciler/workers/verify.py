"""Running a verify command."""

import contextlib
import os
import signal
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from reconciler.workers.brief import Brief
from reconciler.workers.packet import shortened
from reconciler.workers.redaction import is_our_key
from reconciler.workers.task import Verification

_READ_BYTES = 1 << 20
_KEPT_CHARACTERS = 8_000


def verify(command: str, brief: Brief, check_cancelled: Callable[[], None]) -> Verification:
    """Run a verify command. It runs the worker's code, so it gets none of our keys and its process group is killed."""
    keys = {name for name in os.environ if is_our_key(name, brief.worker, brief.key_variables)}
    environment = {name: value for name, value in os.environ.items() if name not in keys}
    deadline = time.monotonic() + brief.timeout
    with tempfile.TemporaryFile() as output:
        process = subprocess.Popen(
            ["/bin/sh", "-c", command],
            cwd=brief.scope.watched or Path.home(),
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=subprocess.STDOUT,
            start_new_session=True,
        )
        try:
            while process.poll() is None and time.monotonic() < deadline:
                check_cancelled()
                with contextlib.suppress(subprocess.TimeoutExpired):
                    process.wait(0.2)
            exit_code = process.returncode
        finally:
            with contextlib.suppress(ProcessLookupError, PermissionError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()
        start = output.seek(max(0, output.seek(0, os.SEEK_END) - _READ_BYTES))
        text = output.read().decode(errors="replace")
    # Redact before shortening, and drop the start of output that was cut off, so that no part of a key remains.
    text = brief.redacted(text)[_KEPT_CHARACTERS if start else 0 :]
    return Verification(command, exit_code == 0, exit_code, shortened(text, _KEPT_CHARACTERS))
