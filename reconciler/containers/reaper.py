"""A watchdog process that removes a container if its owner cannot. The engine has no time limit of its own."""

import select
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

_STAND_DOWN = b"."


@contextmanager
def reaper(container: str, seconds: float | None) -> Iterator[None]:
    """Remove the container if the block raises, if this process is killed, or once `seconds` have passed."""
    # -P keeps the current directory off the module path, because a sandbox may have written to it.
    command = [sys.executable, "-P", "-m", __name__, container, str(seconds or "")]
    quiet = subprocess.DEVNULL
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=quiet, stderr=quiet, start_new_session=True
    ) as process:
        yield
        process.communicate(_STAND_DOWN)


def _watch(container: str, seconds: float | None) -> None:
    if select.select([sys.stdin], [], [], seconds)[0] and sys.stdin.buffer.read(1) == _STAND_DOWN:
        return
    from reconciler.containers.engine import engine
    from reconciler.model.errors import DegradedError

    with suppress(DegradedError), engine() as api:
        api.remove_container(container, v=True, force=True)


if __name__ == "__main__":
    _watch(sys.argv[1], float(sys.argv[2]) if sys.argv[2] else None)
