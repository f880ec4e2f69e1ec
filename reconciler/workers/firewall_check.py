"""Checks, before a turn, that the gateway runs the firewall's hook."""

import json
import os
import shlex
import subprocess

from reconciler.hermes.api_replies import Process
from reconciler.hermes.home import Home
from reconciler.hermes.hook import gateway_started, installed_hook, why_not_loaded
from reconciler.model.errors import RefusedError
from reconciler.storage.cache import key_of
from reconciler.storage.files import read_if_present, write_atomically
from reconciler.workers.fences import CLOSED, lower_fence, raise_fence


def require_firewall(home: Home, process: Process, profile: Home | None = None) -> None:
    """Raise unless the hook is active. Hermes loads hooks only at start-up, and ignores a hook that fails."""
    of_gateway = profile or home
    hook = installed_hook(of_gateway)
    if hook is None:
        message = f"the firewall's hook is not installed in {of_gateway.config}"
        raise RefusedError("firewall", message, "Run `reconcile --apply`, then restart the gateway.")
    started = gateway_started(of_gateway, process.pid)
    if started is None:
        message = f"the gateway at the worker's endpoint is not the one of {of_gateway.root}, which has the hook"
        raise RefusedError("firewall", message, "Run the worker on the gateway's host, with its --home.")
    if started < hook.since:
        message = "the gateway started before the firewall's hook was installed, so it has not loaded it"
        raise RefusedError("firewall", message, "Restart the gateway.")
    _require_loaded(home, of_gateway, hook.command, f"{process.pid} {started}")
    if not _refuses(home, hook.command):
        message = f"the firewall's hook does not work: {hook.command}"
        raise RefusedError("firewall", message, "Run `reconcile --apply`, then restart the gateway.")


def _require_loaded(home: Home, of_gateway: Home, command: str, start: str) -> None:
    """The evidence is remembered for as long as that gateway runs, since its log is rotated away."""
    file = home.ours / "tasks" / "loaded-hooks" / key_of(str(of_gateway.root))
    evidence = key_of(command, start).encode()
    if read_if_present(file) == evidence:
        return
    if fault := why_not_loaded(of_gateway, command):
        raise RefusedError("firewall", *fault)
    file.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(file, evidence)


def _refuses(home: Home, command: str) -> bool:
    """Run the hook as Hermes does, and return whether it refuses a call that a fence forbids."""
    session_id = f"self-test:{os.urandom(8).hex()}"
    call = json.dumps({"session_id": session_id, "tool_name": "self_test", "tool_input": {}}).encode()
    raise_fence(home, session_id, CLOSED)
    try:
        answer = subprocess.run(shlex.split(command), input=call, capture_output=True, timeout=60).stdout
    except (OSError, subprocess.TimeoutExpired):
        answer = b""
    finally:
        refusals = lower_fence(home, session_id)
    return bool(refusals) and b'"block"' in answer
