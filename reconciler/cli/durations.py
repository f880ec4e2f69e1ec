"""Lengths of time on the command line."""

import re

from reconciler.model.errors import InputError

_SECONDS = {"m": 60, "h": 60 * 60, "d": 24 * 60 * 60}


def seconds_of(option: str, time: str) -> int:
    if not re.fullmatch(r"[0-9]{1,6}[mhd]", time):
        raise InputError("usage", f"{option} {time} is not a time", "Write it as 90m, 3h or 7d.")
    return int(time[:-1]) * _SECONDS[time[-1]]
