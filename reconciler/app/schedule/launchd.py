"""Scheduling with launchd: one agent for each job."""

import os
import plistlib
import time
from collections.abc import Sequence
from pathlib import Path

from reconciler.app.schedule.jobs import WEEK, ScheduledJob, Service, Timing
from reconciler.app.schedule.scheduler import SchedulerFile, ask, tell, written
from reconciler.model.errors import DegradedError

_REMEDY = "Try again once the job has ended."
_PAUSES = (0.5, 1, 2, 4, 8, 8)  # in seconds; launchd gives a job 20 to exit


def render(jobs: Sequence[ScheduledJob]) -> list[SchedulerFile]:
    return [_agent(job) for job in jobs]


def install(jobs: Sequence[ScheduledJob]) -> bool:
    domain = _usual_domain()
    changed = [job for job in jobs if _install(job, domain)]
    return bool(changed)


def uninstall(names: Sequence[str]) -> bool:
    present = [name for name in names if _file(name).exists()]
    for name in present:
        _unload(name)
        _file(name).unlink()
    return bool(present)


def render_service(service: Service) -> SchedulerFile:
    return _agent(service)


def install_service(service: Service, *, restart: bool) -> bool:
    return _install(service, _usual_domain(), restart=restart)


def uninstall_service(name: str) -> bool:
    return uninstall([name])


def _usual_domain() -> str:
    desktop, background = _domains()
    return desktop if ask("launchctl", "print", desktop).returncode == 0 else background


def _install(job: ScheduledJob | Service, domain: str, *, restart: bool = False) -> bool:
    loaded_in = _loaded_in(job.name)
    try:
        with written([_agent(job, in_background=domain.startswith("user/"))]) as changed:
            if not (changed or restart) and domain in loaded_in:
                return False
            _unload(job.name)  # launchd reads the file only when it loads it
            _load(job.name, domain)
    except DegradedError:
        if loaded_in and not _loaded_in(job.name):  # its earlier file is back by now
            _load(job.name, loaded_in[0])
        raise
    return True


def _agent(job: ScheduledJob | Service, *, in_background: bool = False) -> SchedulerFile:
    timed = job if isinstance(job, ScheduledJob) else None
    agent = {
        "Label": job.name,
        "ProgramArguments": ("/bin/sh", "-c", timed.script()) if timed and timed.metrics else job.command,
        "EnvironmentVariables": job.environment,
        "StartCalendarInterval": timed and _calendar(timed.timing),
        "KeepAlive": timed is None,
        "LimitLoadToSessionType": "Background" if in_background else None,
        "StandardErrorPath": str(Path.home() / "Library" / "Logs" / f"{job.name}.log"),
    }
    text = plistlib.dumps({key: value for key, value in agent.items() if value}, sort_keys=False).decode()
    return SchedulerFile(_file(job.name), text.replace("\t", "  "))


def _calendar(timing: Timing) -> list[dict[str, int]]:
    day = {"Weekday": 1} if timing.period == WEEK else {}
    hours = [{"Hour": hour} for hour in timing.hours] if timing.hours else [{}]
    return [{**day, **hour, "Minute": minute} for hour in hours for minute in timing.minutes]


def _load(name: str, domain: str) -> None:
    """`bootout` returns before a running job has gone, and until then `bootstrap` fails."""
    for pause in _PAUSES:
        if ask("launchctl", "bootstrap", domain, str(_file(name))).returncode == 0:
            return
        time.sleep(pause)
    tell("launchctl", "bootstrap", domain, str(_file(name)), remedy=_REMEDY)


def _unload(name: str) -> None:
    for domain in _loaded_in(name):
        tell("launchctl", "bootout", f"{domain}/{name}", remedy=_REMEDY)


def _loaded_in(name: str) -> list[str]:
    return [domain for domain in _domains() if ask("launchctl", "print", f"{domain}/{name}").returncode == 0]


def _domains() -> tuple[str, str]:
    """That of the user's desktop, and the one that is there without a login at the desktop."""
    return f"gui/{os.getuid()}", f"user/{os.getuid()}"


def _file(name: str) -> Path:
    return Path.home() / "Library" / "LaunchAgents" / f"{name}.plist"
