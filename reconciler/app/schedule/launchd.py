"""Scheduling with launchd: one agent for each job."""

import os
import plistlib
from collections.abc import Sequence
from pathlib import Path

from reconciler.app.schedule.jobs import WEEK, ScheduledJob, Timing
from reconciler.app.schedule.scheduler import SchedulerFile, ask, tell, written

_REMEDY = "It needs this user to be logged in at the desktop."


def render(jobs: Sequence[ScheduledJob]) -> list[SchedulerFile]:
    return [_agent(job) for job in jobs]


def install(jobs: Sequence[ScheduledJob]) -> bool:
    changed = [job for job in jobs if _install(job)]
    return bool(changed)


def uninstall(names: Sequence[str]) -> bool:
    present = [name for name in names if _file(name).exists()]
    for name in present:
        _unload(name)
        _file(name).unlink()
    return bool(present)


def _install(job: ScheduledJob) -> bool:
    with written([_agent(job)]) as changed:
        if not changed and _is_loaded(job.name):
            return False
        _unload(job.name)  # launchd reads the file only when it loads it
        tell("launchctl", "bootstrap", _domain(), str(_file(job.name)), remedy=_REMEDY)
    return True


def _agent(job: ScheduledJob) -> SchedulerFile:
    agent = {
        "Label": job.name,
        "ProgramArguments": ("/bin/sh", "-c", job.script()) if job.metrics else job.command,
        "EnvironmentVariables": job.environment,
        "StartCalendarInterval": _calendar(job.timing),
        "StandardErrorPath": str(Path.home() / "Library" / "Logs" / f"{job.name}.log"),
    }
    text = plistlib.dumps({key: value for key, value in agent.items() if value}, sort_keys=False).decode()
    return SchedulerFile(_file(job.name), text.replace("\t", "  "))


def _calendar(timing: Timing) -> list[dict[str, int]]:
    day = {"Weekday": 1} if timing.period == WEEK else {}
    hours = [{"Hour": hour} for hour in timing.hours] if timing.hours else [{}]
    return [{**day, **hour, "Minute": minute} for hour in hours for minute in timing.minutes]


def _is_loaded(name: str) -> bool:
    return ask("launchctl", "print", f"{_domain()}/{name}").returncode == 0


def _unload(name: str) -> None:
    if _is_loaded(name):
        tell("launchctl", "bootout", f"{_domain()}/{name}", remedy=_REMEDY)


def _domain() -> str:
    return f"gui/{os.getuid()}"


def _file(name: str) -> Path:
    return Path.home() / "Library" / "LaunchAgents" / f"{name}.plist"
