"""Scheduling with systemd: a user service and a timer for each job."""

import os
import re
import shlex
from collections.abc import Iterator, Sequence
from pathlib import Path

from reconciler.app.schedule.jobs import DAY, HOUR, REFRESH_HOUR, WEEK, ScheduledJob, Service
from reconciler.app.schedule.scheduler import SchedulerFile, tell, written

_PLAIN = re.compile(r"[\w/.:=@,+-]+", re.ASCII)


def render(jobs: Sequence[ScheduledJob]) -> list[SchedulerFile]:
    return [
        SchedulerFile(_folder() / f"{job.name}.{kind}", "".join(f"{line}\n" for line in lines(job)))
        for job in jobs
        for kind, lines in (("service", _service), ("timer", _timer))
    ]


def install(jobs: Sequence[ScheduledJob]) -> bool:
    with written(render(jobs)) as changed:
        if changed:
            _systemctl("daemon-reload")
        _systemctl("enable", "--now", *(f"{job.name}.timer" for job in jobs))
    return changed


def uninstall(names: Sequence[str]) -> bool:
    units = [_folder() / f"{name}.{kind}" for name in names for kind in ("service", "timer")]
    present = [unit for unit in units if unit.exists()]
    if timers := [unit.name for unit in present if unit.suffix == ".timer"]:
        _systemctl("disable", "--now", *timers)
    for unit in present:
        unit.unlink()
    if present:
        _systemctl("daemon-reload")
    return bool(present)


def render_service(service: Service) -> SchedulerFile:
    lines = (
        *("[Unit]", f"Description={service.description}", "", "[Service]"),
        *(f"Environment={_quote(f'{name}={value}')}" for name, value in service.environment.items()),
        f"ExecStart={_command_line(service.command)}",
        *("Restart=always", "RestartSec=10", "", "[Install]", "WantedBy=default.target"),
    )
    return SchedulerFile(_folder() / f"{service.name}.service", "".join(f"{line}\n" for line in lines))


def install_service(service: Service, *, restart: bool) -> bool:
    unit = f"{service.name}.service"
    with written([render_service(service)]) as changed:
        if changed:
            _systemctl("daemon-reload")
        _systemctl("enable", unit)
        _systemctl("restart" if changed or restart else "start", unit)
    return changed or restart


def uninstall_service(name: str) -> bool:
    unit = _folder() / f"{name}.service"
    if unit.exists():
        _systemctl("disable", "--now", unit.name)
    return uninstall([name])


def _service(job: ScheduledJob) -> Iterator[str]:
    yield from ("[Unit]", f"Description={job.description}", "", "[Service]", "Type=oneshot")
    yield from (f"Environment={_quote(f'{name}={value}')}" for name, value in job.environment.items())
    yield f"ExecStart={_command_line(job.command)}"
    if job.metrics:
        yield f"ExecStopPost={_command_line(('/bin/sh', '-c', job.metrics.script()))}"
    yield "TimeoutStartSec=1h"


def _timer(job: ScheduledJob) -> Iterator[str]:
    yield from ("[Unit]", f"Description={job.description}, on a schedule", "", "[Timer]")
    yield f"OnCalendar={_calendar(job.timing.period)}"
    yield f"RandomizedDelaySec={job.timing.spread * 60}"
    yield from ("FixedRandomDelay=true", "AccuracySec=1s", "Persistent=true")
    yield from ("", "[Install]", "WantedBy=timers.target")


def _calendar(period: int) -> str:
    if period < HOUR:
        return f"*:00/{period}"
    if period < DAY:
        return f"00/{period // HOUR}:00"
    return f"Mon {REFRESH_HOUR:02}:00" if period == WEEK else "daily"


def _command_line(command: Sequence[str]) -> str:
    if re.search(r"""["'\\$]""", command[0]):  # systemd cannot escape these in a program's path
        command = ("/bin/sh", "-c", f"exec {shlex.join(command)}")
    return " ".join(_quote(word).replace("$", "$$") for word in command)


def _quote(word: str) -> str:
    if _PLAIN.fullmatch(word):
        return word
    return '"' + word.replace("\\", "\\\\").replace('"', '\\"').replace("%", "%%") + '"'


def _folder() -> Path:
    configured = os.environ.get("XDG_CONFIG_HOME", "")
    return Path(configured if os.path.isabs(configured) else Path.home() / ".config", "systemd", "user")


def _systemctl(*arguments: str) -> None:
    remedy = "It needs this user's systemd: run `loginctl enable-linger` and log in again."
    tell("systemctl", "--user", *arguments, remedy=remedy)
