"""A credential helper that asks the user's GIT_ASKPASS, and gives up on one that waits for a person.

Git runs this file as a script: `askpass.py PROGRAM SECONDS ACTION`.
"""

import os
import signal
import subprocess
import sys
from collections.abc import Iterator, Mapping


def main(program: str, seconds: str, action: str) -> None:
    pairs = (line.partition("=") for line in os.fsdecode(sys.stdin.buffer.read()).split("\n"))
    request = {key: value for key, _, value in pairs}
    if action != "get":
        return
    try:
        lines = list(_credentials(request, program, float(seconds)))
    except subprocess.TimeoutExpired:
        sys.exit(f"fatal: GIT_ASKPASS gave no answer in {seconds} seconds")
    except (OSError, subprocess.CalledProcessError):
        sys.exit(f"fatal: GIT_ASKPASS ({program}) failed")
    sys.stdout.buffer.write(os.fsencode("".join(lines)))


def _credentials(request: Mapping[str, str], program: str, seconds: float) -> Iterator[str]:
    """The questions are worded as Git's own, since scripts match on them."""
    scheme, place = request.get("protocol", ""), request.get("host", "")
    if "path" in request:
        place += f"/{request['path']}"
    user = request.get("username")
    if user is None:
        user = _ask(program, f"Username for '{scheme}://{place}': ", seconds)
    if user:
        place = f"{user}@{place}"
    password = _ask(program, f"Password for '{scheme}://{place}': ", seconds)
    yield f"username={user}\n"
    yield f"password={password}\n"


def _ask(program: str, question: str, seconds: float) -> str:
    command = [program, question]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, process_group=0) as process:
        try:
            answer, _ = process.communicate(timeout=seconds)
        except subprocess.TimeoutExpired:
            os.killpg(process.pid, signal.SIGKILL)
            raise
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    lines = answer.splitlines()
    return os.fsdecode(lines[0]) if lines else ""


if __name__ == "__main__":
    main(*sys.argv[1:])
