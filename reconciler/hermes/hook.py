"""The firewall's `pre_tool_call` hook in Hermes's configuration, and the consent that lets Hermes load it."""

import json
import os
import shlex
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, NamedTuple

from reconciler.hermes.config import config_in, edit_config, managed_scope, read_config, read_managed_config, value_at
from reconciler.hermes.gateway_log import last_start, log_file
from reconciler.hermes.home import Home
from reconciler.model.errors import InputError, Place
from reconciler.plan.target import Rescuer
from reconciler.storage.files import read_if_present, write_atomically
from reconciler.storage.locks import locked

EVENT = "pre_tool_call"
MODULE = "reconciler.workers.firewall"
CONSENTS = "shell-hooks-allowlist.json"
TIMEOUT = 300  # Hermes's longest: it lets a call through when a hook runs out of time
_USERS_KEY = "fail_closed"  # with it, a hook that fails blocks every conversation, so it is the user's choice


class InstalledHook(NamedTuple):
    command: str
    since: float  # a gateway that started earlier has not loaded it


def hook_command(home: Home) -> str:
    """`-E -P`: neither the gateway's variables nor the files in its directory can replace our modules."""
    python = Path(sys.executable)
    usual = python.with_name("python3")  # one spelling, whichever link started us
    if usual.exists() and usual.samefile(python):
        python = usual
    return shlex.join([str(python), "-E", "-P", "-m", MODULE, os.path.realpath(home.root)])


def is_firewall(command: str) -> bool:
    """Of any home or installation."""
    return f" -m {MODULE} " in command


def hook_is_installed(home: Home, command: str) -> bool:
    return _is_configured(home, command) and _consented_at(home, command) is not None


def installed_hook(home: Home) -> InstalledHook | None:
    """The firewall hook of whichever installation applied last."""
    for entry in _hooks(home):
        command = _command_of(entry)
        if is_firewall(command) and _is_entry_of(entry, command):
            since = _consented_at(home, command)
            if since is not None:
                return InstalledHook(command, since)
    return None


def gateway_started(home: Home, pid: int | None) -> float | None:
    """A time just before this home's gateway loaded its hooks. None unless that gateway is process `pid`."""
    path = home.root / "gateway.pid"
    try:
        return path.stat().st_mtime if json.loads(path.read_bytes())["pid"] == pid else None
    except (FileNotFoundError, ValueError, KeyError, TypeError):
        return None


def why_not_loaded(home: Home, command: str) -> tuple[str, str] | None:
    """A message and a remedy, unless Hermes's log says that its gateway registered the hook when it last started."""
    start = last_start(home)
    if start is None:
        message = f"{log_file(home)} does not show the gateway's start, so nothing says that it loaded the hook"
        return message, "Restart the gateway, with `logging.level` at INFO."
    if f"shell hook registered: {EVENT} -> {command} (matcher=None," in start:
        return None
    if "shell-hook registration skipped" in start:
        return "the gateway runs in safe mode, in which it loads no hook", "Restart it without HERMES_SAFE_MODE."
    if is_replaced_by_managed_scope(command):
        message = f"the managed scope replaces the firewall's hook: {managed_scope().config} sets `hooks.{EVENT}`"
        return message, f"Have the administrator add the entry of {home.config} there. Then restart the gateway."
    message = "the gateway did not load the firewall's hook when it started"
    return message, f"Restart it. If that does not help, see whether its managed scope sets `hooks.{EVENT}`."


def is_replaced_by_managed_scope(command: str) -> bool:
    """An administrator's list takes the place of the home's whole list."""
    entries = value_at(read_managed_config(), f"hooks.{EVENT}")
    return isinstance(entries, list) and command not in map(_command_of, entries)


def install_hook(home: Home, command: str, rescue: Rescuer) -> None:
    if hook_is_installed(home, command):
        return
    # The consent goes first and returns last, so that its time is never earlier than the hook's.
    _withdraw_consent(home, command)
    if not _is_configured(home, command):
        for other in _firewall_entries(_hooks(home)):
            _withdraw_consent(home, _command_of(other))
        _edit_hooks(home, command, _entry(command), rescue)
    with _editing_consents(home) as consents:
        now = datetime.now(UTC).isoformat().replace("+00:00", "Z")
        consents.append({"event": EVENT, "command": command, "approved_at": now})


def replace_hook(home: Home, old: str, new: str, rescue: Rescuer) -> None:
    """In one edit of the configuration, so that it always has one of the two."""
    if not _is_configured(home, new):
        _withdraw_consent(home, new)
        _edit_hooks(home, old, _entry(new), rescue)
    remove_hook(home, old, rescue)
    install_hook(home, new, rescue)


def remove_hook(home: Home, command: str, rescue: Rescuer) -> None:
    if command in map(_command_of, _hooks(home)):
        _edit_hooks(home, command, None, rescue)
    _withdraw_consent(home, command)


def _entry(command: str) -> dict[str, Any]:
    return {"command": command, "timeout": TIMEOUT}


def _is_entry_of(entry: Mapping[str, Any], command: str) -> bool:
    return {key: value for key, value in entry.items() if key != _USERS_KEY} == _entry(command)


def _is_configured(home: Home, command: str) -> bool:
    """With no other home's beside it, as `hermes profile create --clone` leaves one."""
    entries = _firewall_entries(_hooks(home))
    return bool(entries) and all(_is_entry_of(entry, command) for entry in entries)


def _firewall_entries(hooks: list[Any]) -> list[dict[str, Any]]:
    return [entry for entry in hooks if is_firewall(_command_of(entry))]


def _command_of(entry: Any) -> str:
    return str(entry.get("command", "")) if isinstance(entry, dict) else ""


def _hooks(home: Home) -> list[Any]:
    return _hooks_in(home, read_config(home))


def _hooks_in(home: Home, config: Mapping[str, Any]) -> list[Any]:
    section = config.get("hooks") or {}
    entries = (section.get(EVENT) or []) if isinstance(section, dict) else None
    if not isinstance(entries, list):
        message = f"`hooks` must be a mapping, and `hooks.{EVENT}` a list"
        raise InputError("bad_config", message, "Correct it; Hermes ignores it too.", Place(str(home.config)))
    return entries


def _edit_hooks(home: Home, command: str, entry: dict[str, Any] | None, rescue: Rescuer) -> None:
    from reconciler.storage.yaml_edit import DELETE, edit_yaml
    from reconciler.storage.yaml_lists import spliced

    file, keys = str(home.config), ("hooks", EVENT)

    def edit(raw: bytes) -> bytes:
        hooks = _hooks_in(home, config_in(home, raw))
        # A save may already hold the new entry, if it began from an edit of ours that was then taken back.
        replaced = _firewall_entries(hooks) if entry else []
        ours = [position for position, hook in enumerate(hooks) if _command_of(hook) == command or hook in replaced]
        chosen = {key: value for hook in replaced for key, value in hook.items() if key == _USERS_KEY}
        new = entry and entry | chosen
        others = [hook for position, hook in enumerate(hooks) if position not in ours]
        if others and (after := spliced(raw, file, keys, ours, new)):
            return after
        wanted = [*others, new] if new else others
        return edit_yaml(raw, {keys: wanted or DELETE}, file, prune=True)

    edit_config(home, edit, rescue)


def _read_consents(home: Home) -> dict[str, Any]:
    path = home.root / CONSENTS
    try:
        document = {"approvals": [], **json.loads(read_if_present(path) or "{}")}
        if isinstance(document["approvals"], list):
            return document
    except (ValueError, TypeError):
        pass
    message = "this is not a JSON object with a list of `approvals`"
    raise InputError("bad_config", message, "Correct the file, or move it aside.", Place(str(path)))


def _is_ours(consent: Any, command: str) -> bool:
    return _command_of(consent) == command and consent.get("event") == EVENT


def _consented_at(home: Home, command: str) -> float | None:
    for consent in _read_consents(home)["approvals"]:
        if _is_ours(consent, command):
            try:
                return datetime.fromisoformat(consent["approved_at"]).timestamp()
            except (KeyError, TypeError, ValueError):
                continue
    return None


def _withdraw_consent(home: Home, command: str) -> None:
    if any(_is_ours(consent, command) for consent in _read_consents(home)["approvals"]):
        with _editing_consents(home) as consents:
            consents[:] = [consent for consent in consents if not _is_ours(consent, command)]


@contextmanager
def _editing_consents(home: Home) -> Iterator[list[Any]]:
    with locked(home.root / f"{CONSENTS}.lock", "Hermes's hook consents", timeout=10):
        document = _read_consents(home)
        yield document["approvals"]
        write_atomically(home.root / CONSENTS, json.dumps(document, indent=2).encode(), mode=0o600)
