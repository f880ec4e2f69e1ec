"""How every Git process runs: with the user's own configuration, without prompts, and never for ever."""

import os
import re
import signal
import subprocess
from collections.abc import Sequence
from pathlib import Path

from reconciler.model.errors import DegradedError, InputError

DEFAULT_TIMEOUT = 300.0

ENVIRONMENT = {
    "GIT_TERMINAL_PROMPT": "0",
    "GCM_INTERACTIVE": "never",
    "SSH_ASKPASS_REQUIRE": "never",
    "GIT_NO_REPLACE_OBJECTS": "1",
    "GIT_OPTIONAL_LOCKS": "0",
    "GIT_LITERAL_PATHSPECS": "1",
    "LC_ALL": "C",
}
# A hook's environment points Git at the repository that ran the hook. Only these variables carry over.
_KEPT = (
    "GIT_CONFIG_",
    "GIT_SSH",
    "GIT_SSL_",
    "GIT_HTTP_",
    "GIT_PROXY_",
    "GIT_ASKPASS",
    "GIT_ALLOW_PROTOCOL",
    "GIT_EXEC_PATH",
    "GIT_CEILING_DIRECTORIES",
    *ENVIRONMENT,
)
_SETTINGS = ("core.hooksPath=/dev/null", "core.fsmonitor=false", "protocol.ext.allow=never")
_CREDENTIALS = re.compile(r"(?<=://)[^/\s]+@")
_COMMAND_NOT_FOUND = 127


class GitError(DegradedError):
    """Git failed. `stderr` is what it said, with credentials masked."""

    stderr = ""


def no_git() -> DegradedError:
    return DegradedError("no_git", "Git is not installed", "Install it and put it on PATH.")


def command_line(folder: Path, arguments: Sequence[str]) -> list[str]:
    """GitPython can add to the environment but not take from it, so `env` drops the unwanted variables."""
    unwanted = [name for name in os.environ if name.startswith("GIT_") and not name.startswith(_KEPT)]
    scrub = ["/usr/bin/env", *(word for name in unwanted for word in ("-u", name))] if unwanted else []
    settings = [word for setting in _SETTINGS for word in ("-c", setting)]
    return [*scrub, "git", "-C", str(folder), *settings, *arguments]


def run_without_gitpython(folder: Path, *arguments: str) -> bytes:
    """For the two questions that a converged run asks: `git status` and `git ls-remote`."""
    timeout = time_limit()
    try:
        process = subprocess.Popen(
            command_line(folder, arguments),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            env={**os.environ, **ENVIRONMENT},
            start_new_session=True,
        )
    except FileNotFoundError as error:
        raise no_git() from error
    return output_of(process, b"", timeout)


def output_of(process: subprocess.Popen[bytes], stdin: bytes, timeout: float) -> bytes:
    """Wait for a Git process that has a session of its own: no terminal for SSH to ask on, and one group to end."""
    with process:
        try:
            output, complaint = process.communicate(stdin, timeout)
        except BaseException as error:
            os.killpg(process.pid, signal.SIGKILL)
            if isinstance(error, subprocess.TimeoutExpired):
                remedy = "Try again, or raise RECONCILE_GIT_TIMEOUT."
                raise GitError("timeout", f"Git gave no answer in {timeout:g} seconds", remedy) from None
            raise
    if process.returncode == 0:
        return output
    if process.returncode == _COMMAND_NOT_FOUND:
        raise no_git()
    said = _CREDENTIALS.sub("***@", complaint.decode("utf-8", "replace"))
    reason = next((line for line in said.splitlines() if line.startswith("fatal: ")), said.strip()[:300])
    failure = GitError("git", reason.removeprefix("fatal: ") or f"Git exited with {process.returncode}")
    failure.stderr = said
    raise failure


def time_limit() -> float:
    """The most seconds that one Git command may take."""
    text = os.environ.get("RECONCILE_GIT_TIMEOUT", "")
    if text and not re.fullmatch(r"\d{1,6}(\.\d+)?", text):
        raise InputError("usage", f"RECONCILE_GIT_TIMEOUT is '{text}'", "Set it to a number of seconds.")
    return float(text or DEFAULT_TIMEOUT)
