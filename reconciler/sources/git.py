"""Running Git: with the user's own configuration, without prompts, and never for ever."""

import os
import re
import signal
import subprocess
from collections.abc import Mapping
from pathlib import Path

from reconciler.model.errors import DegradedError, InputError

DEFAULT_TIMEOUT = 300.0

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
)
_FIXED = {
    "GIT_TERMINAL_PROMPT": "0",
    "GCM_INTERACTIVE": "never",
    "SSH_ASKPASS_REQUIRE": "never",
    "GIT_NO_REPLACE_OBJECTS": "1",
    "GIT_OPTIONAL_LOCKS": "0",
    "GIT_LITERAL_PATHSPECS": "1",
    "LC_ALL": "C",
}
_SETTINGS = ("core.hooksPath=/dev/null", "core.fsmonitor=false", "protocol.ext.allow=never")
_CREDENTIALS = re.compile(r"(?<=://)[^/\s]+@")


class GitError(DegradedError):
    """Git failed. `stderr` is what it said, with credentials masked."""

    stderr = ""


def start_git(
    folder: Path, *arguments: str, stderr: int = subprocess.PIPE, environment: Mapping[str, str] | None = None
) -> subprocess.Popen[bytes]:
    inherited = {k: v for k, v in os.environ.items() if not k.startswith("GIT_") or k.startswith(_KEPT)}
    settings = [word for setting in _SETTINGS for word in ("-c", setting)]
    try:
        return subprocess.Popen(
            ["git", "-C", str(folder), *settings, *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=stderr,
            env={**inherited, **_FIXED, **(environment or {})},
            start_new_session=True,  # no terminal for SSH to ask on, and one group to end
        )
    except FileNotFoundError as error:
        raise DegradedError("no_git", "Git is not installed", "Install it and put it on PATH.") from error


def run_git(folder: Path, *arguments: str, stdin: bytes = b"", environment: Mapping[str, str] | None = None) -> bytes:
    """Git's output, or a `GitError`. `RECONCILE_GIT_TIMEOUT` is the most seconds that it may take."""
    timeout = _timeout()
    with start_git(folder, *arguments, environment=environment) as process:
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
    said = _CREDENTIALS.sub("***@", complaint.decode("utf-8", "replace"))
    reason = next((line for line in said.splitlines() if line.startswith("fatal: ")), said.strip()[:300])
    failure = GitError("git", reason.removeprefix("fatal: ") or f"Git exited with {process.returncode}")
    failure.stderr = said
    raise failure


def _timeout() -> float:
    text = os.environ.get("RECONCILE_GIT_TIMEOUT", "")
    if text and not re.fullmatch(r"\d{1,6}(\.\d+)?", text):
        raise InputError("usage", f"RECONCILE_GIT_TIMEOUT is '{text}'", "Set it to a number of seconds.")
    return float(text or DEFAULT_TIMEOUT)
