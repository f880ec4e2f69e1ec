"""How every Git process runs: with the user's own configuration, without prompts, and never for ever."""

import contextlib
import os
import re
import shlex
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from weakref import WeakSet

from reconciler.model.errors import DegradedError, InputError
from reconciler.model.progress import log

DEFAULT_TIMEOUT = 300.0
ASKPASS_SECONDS = 5

ENVIRONMENT = {
    "GIT_TERMINAL_PROMPT": "0",
    "GCM_INTERACTIVE": "never",
    "GIT_ASKPASS": "",  # Git then tries neither core.askPass nor SSH_ASKPASS
    "SSH_ASKPASS_REQUIRE": "never",
    "SSH_ASKPASS": "false",  # for OpenSSH before 8.4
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
    "GIT_ALLOW_PROTOCOL",
    "GIT_EXEC_PATH",
    "GIT_CEILING_DIRECTORIES",
    *ENVIRONMENT,
)
_SETTINGS = ("core.hooksPath=/dev/null", "core.fsmonitor=false", "protocol.ext.allow=never")
_CREDENTIALS = re.compile(r"(?<=://)[^/\s]+@")
_TRUST_COMMAND = re.compile(r"^\t(git config --global --add safe\.directory .+)", re.M)
_COMMAND_NOT_FOUND = 127

_starting = threading.RLock()  # so that a signal finds no process that is started and not yet noted
_live_groups: set[int] = set()
_interrupted_threads: WeakSet[threading.Thread] = WeakSet()
os.register_at_fork(after_in_child=_live_groups.clear)


class GitError(DegradedError):
    """Git failed. `stderr` is what it said, with credentials masked."""

    stderr = ""
    status: int | None = None


def no_git() -> DegradedError:
    return DegradedError("no_git", "Git is not installed", "Install it and put it on PATH.")


def command_line(folder: Path, arguments: Sequence[str]) -> list[str]:
    """GitPython can add to the environment but not take from it, so `env` drops the unwanted variables."""
    unwanted = [name for name in os.environ if name.startswith("GIT_") and not name.startswith(_KEPT)]
    scrub = ["/usr/bin/env", *(word for name in unwanted for word in ("-u", name))] if unwanted else []
    settings = [word for setting in (*_SETTINGS, *_askpass_settings()) for word in ("-c", setting)]
    return [*scrub, "git", "-C", str(folder), *settings, *arguments]


def _askpass_settings() -> list[str]:
    """Only time tells a script that knows the password from a dialog, and Git would wait for either."""
    program = os.environ.get("GIT_ASKPASS")
    if not program:
        return []
    helper = [sys.executable, "-I", str(Path(__file__).with_name("askpass.py")), program, str(ASKPASS_SECONDS)]
    return [f"credential.helper=!{shlex.join(helper)}"]


def run_without_gitpython(folder: Path, *arguments: str) -> bytes:
    """For the two questions that a converged run asks: `git status` and `git ls-remote`."""
    log(shlex.join(["git", "-C", str(folder), *arguments]))

    def start() -> "subprocess.Popen[bytes]":
        try:
            return subprocess.Popen(
                command_line(folder, arguments),
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                env={**os.environ, **ENVIRONMENT},
                start_new_session=True,
            )
        except FileNotFoundError as error:
            raise no_git() from error

    return output_of(start, b"", time_limit())


def output_of(start: Callable[[], subprocess.Popen[bytes]], stdin: bytes, timeout: float) -> bytes:
    """Run a Git process that has a session of its own: no terminal for SSH to ask on, and one group to end."""
    with _starting:
        _stop_if_interrupted()
        process = start()
        _live_groups.add(process.pid)
    with process:
        try:
            output, complaint = process.communicate(stdin, timeout)
        except BaseException as error:
            _end_group(process.pid)
            if isinstance(error, subprocess.TimeoutExpired):
                remedy = "Try again, or raise RECONCILE_GIT_TIMEOUT."
                raise GitError("timeout", f"Git gave no answer in {timeout:g} seconds", remedy) from None
            raise
        finally:
            _live_groups.discard(process.pid)
    _stop_if_interrupted()  # a Git that we ended did not fail, so nothing is to be repaired or tried again
    if process.returncode == 0:
        return output
    if process.returncode == _COMMAND_NOT_FOUND:
        raise no_git()
    said = _CREDENTIALS.sub("***@", complaint.decode("utf-8", "replace"))
    reason = next((line for line in said.splitlines() if line.startswith("fatal: ")), said.strip()[:300])
    message = reason.removeprefix("fatal: ") or f"Git exited with {process.returncode}"
    failure = GitError("git", message, _remedy_for(said))
    failure.stderr, failure.status = said, process.returncode
    raise failure


def _remedy_for(said: str) -> str:
    if command := _TRUST_COMMAND.search(said):
        return f"Run as the repository's owner. Or, if you trust that user: {command[1]}"
    if "terminal prompts disabled" in said:
        return "Check the URL. Prompts are off, so give Git its credentials through a credential helper or an SSH key."
    return ""


@contextlib.contextmanager
def ending_git_on_signals() -> Iterator[None]:
    """SIGINT, SIGTERM and SIGHUP first end every Git process, and then do what they would have done.

    In the other threads, `output_of` raises `KeyboardInterrupt` from then on. The main thread may still use Git to
    tidy up. A signal that is ignored, as under `nohup`, or that has a handler, is left alone.
    """
    usual = (signal.SIG_DFL, signal.default_int_handler)
    numbers = [n for n in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP) if signal.getsignal(n) in usual]
    if threading.current_thread() is not threading.main_thread():
        numbers = []
    before = {number: signal.signal(number, _on_signal) for number in numbers}
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)


def _on_signal(number: int, _frame: object) -> None:
    _interrupted_threads.update(thread for thread in threading.enumerate() if thread is not threading.main_thread())
    with _starting:
        for group in _live_groups.copy():
            _end_group(group)
    if number == signal.SIGINT:
        raise KeyboardInterrupt
    signal.signal(number, signal.SIG_DFL)
    signal.raise_signal(number)
    sys.exit(128 + number)  # a container's first process outlives its own signal


def _stop_if_interrupted() -> None:
    if threading.current_thread() in _interrupted_threads:
        raise KeyboardInterrupt


def _end_group(group: int) -> None:
    with contextlib.suppress(ProcessLookupError, PermissionError):  # macOS refuses a group that has just ended
        os.killpg(group, signal.SIGKILL)


def time_limit() -> float:
    """The most seconds that one Git command may take."""
    text = os.environ.get("RECONCILE_GIT_TIMEOUT", "")
    if text and not re.fullmatch(r"\d{1,6}(\.\d+)?", text):
        raise InputError("usage", f"RECONCILE_GIT_TIMEOUT is '{text}'", "Set it to a number of seconds.")
    return float(text or DEFAULT_TIMEOUT)
