"""Starting this program's command line for one call, and ending it when the call is cancelled."""

import errno
import json
import os
import subprocess
import tempfile
from contextlib import suppress
from pathlib import Path

import anyio
from anyio.abc import Process

from reconciler.model.errors import DegradedError, InputError
from reconciler.model.own_command import own_command
from reconciler.servers.builtin.tool import Answer, Invocation
from reconciler.servers.limits import MESSAGE_BYTES

_GRACE_SECONDS = 10  # `run` removes its container first


async def answer_to(invocation: Invocation, home: Path) -> Answer:
    process = await _start(invocation, home)
    try:
        output = await _output_of(process)
        code = await process.wait()
    finally:
        with anyio.CancelScope(shield=True):
            await _stop(process)
    with suppress(ValueError):
        if isinstance(answer := json.loads(output), dict):
            return answer
    message = f"`reconcile {' '.join(invocation.command)}` ended with {code}, and gave no answer"
    raise DegradedError("no_answer", message, "Try again. The agent's log of this server may say more.")


async def _start(invocation: Invocation, home: Path) -> Process:
    operands = ["--", *invocation.operands] if invocation.operands else []
    words = [*own_command(), *invocation.command, "--json", f"--home={home}", *invocation.options, *operands]
    environment = {**_environment(), **invocation.variables}
    try:
        with tempfile.TemporaryFile() as stdin:
            stdin.write(invocation.stdin.encode())
            stdin.seek(0)
            return await anyio.open_process(
                words, stdin=stdin, stdout=subprocess.PIPE, stderr=None, cwd=invocation.directory, env=environment
            )
    except ValueError:
        raise InputError("usage", "a text holds a NUL, or half of a character", "Take that out.") from None
    except OSError as error:
        if error.errno != errno.E2BIG:
            raise
        raise InputError("usage", "the texts are too long for a command line", "Shorten them.") from None


def _environment() -> dict[str, str]:
    """The host's last apply decides, whatever state the agent's own shell names."""
    return {name: value for name, value in os.environ.items() if name != "RECONCILE_STATE"}


async def _output_of(process: Process) -> bytearray:
    assert process.stdout
    output = bytearray()
    async for data in process.stdout:
        output += data
        if len(output) > MESSAGE_BYTES:
            message = f"the command printed more than {MESSAGE_BYTES >> 20} MiB"
            raise InputError("limit", message, "Have a script write to a file, and print less.")
    return output


async def _stop(process: Process) -> None:
    with suppress(ProcessLookupError):
        process.terminate()
        with anyio.move_on_after(_GRACE_SECONDS):
            await process.wait()
        process.kill()
    await process.aclose()
