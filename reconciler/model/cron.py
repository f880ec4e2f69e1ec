"""A cron job's schedule, as people write it and as Hermes stores it."""

import re
from typing import Any

_INTERVAL = re.compile(r"every\s+([1-9]\d{0,5})\s*(m|mins?|minutes?|h|hrs?|hours?|d|days?)", re.I)
_MINUTES = {"m": 1, "h": 60, "d": 24 * 60}


def stored_schedule(text: str) -> dict[str, Any]:
    """What is no interval is taken for a cron expression."""
    if interval := _INTERVAL.fullmatch(text.strip()):
        return {"kind": "interval", "minutes": int(interval[1]) * _MINUTES[interval[2][0].lower()]}
    return {"kind": "cron", "expr": " ".join(text.split())}


def schedule_text(stored: Any) -> str | None:
    """One spelling for each recurring schedule, and None for any other."""
    match stored:
        case {"kind": "interval", "minutes": int(minutes)}:
            return f"every {minutes}m"
        case {"kind": "cron", "expr": str(expression)}:
            return " ".join(expression.split())
    return None


def is_schedule(text: str) -> bool:
    """Whether it recurs. Hermes reads an expression with this same library."""
    from croniter import CroniterError, croniter

    schedule = stored_schedule(text)
    try:
        return schedule["kind"] == "interval" or bool(croniter(schedule["expr"]).get_next())
    except CroniterError:
        return False
