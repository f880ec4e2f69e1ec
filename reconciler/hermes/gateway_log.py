"""What Hermes logged while its gateway last started."""

from pathlib import Path

from reconciler.hermes.config import read_config, read_managed_config, value_at
from reconciler.hermes.home import Home
from reconciler.storage.files import read_if_present

_STARTING = b"gateway.run: Starting Hermes Gateway"
_STARTED = b"gateway.run: Connecting to"
_NEW_PROCESS = b"hermes_cli.plugins: Plugin discovery complete"  # 0.19 logs it just before a process loads its hooks
_QUIET_LEVELS = ("WARN", "WARNING", "ERROR", "CRITICAL", "FATAL")


def log_file(home: Home) -> Path:
    return home.root / "logs" / "agent.log"


def last_start(home: Home) -> str | None:
    """None where the log does not have it.

    Hooks are loaded before the gateway says that it starts, or soon after. Every Hermes process of the home writes
    to this log, and no line names its process, so the lines of earlier ones are cut off.
    """
    if _is_quiet(home):  # any start in the log is an earlier gateway's
        return None
    before, starting, after = _log_since_earlier_start(home).rpartition(_STARTING)
    if not starting:
        return None
    lines = before.rpartition(_STARTING)[2] + after.partition(_STARTED)[0]
    return lines.rpartition(_NEW_PROCESS)[2].decode(errors="replace")


def _is_quiet(home: Home) -> bool:
    level = value_at(read_managed_config(), "logging.level") or value_at(read_config(home), "logging.level")
    return str(level).upper() in _QUIET_LEVELS


def _log_since_earlier_start(home: Home) -> bytes:
    """Hermes rotates the log into agent.log.1, agent.log.2 and so on, perhaps in the middle of a start."""
    log, number = read_if_present(log_file(home)) or b"", 1
    while log.count(_STARTING) < 2 and (older := read_if_present(log_file(home).with_suffix(f".log.{number}"))):
        log, number = older + log, number + 1
    return log
