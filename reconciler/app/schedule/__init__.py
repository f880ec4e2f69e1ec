"""`schedule`: run the apply, the weekly refresh and the daily `gc` unattended. Nothing is registered unless asked."""

import os
import shutil
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Literal, NamedTuple

from reconciler.app.schedule import cron, launchd, systemd
from reconciler.app.schedule.jobs import (
    ScheduledJob,
    ScheduleOptions,
    Service,
    followed_by,
    job_names,
    jobs_for,
    service_for,
    service_name,
)
from reconciler.app.schedule.scheduler import Scheduler, SchedulerFile, Supervisor
from reconciler.app.serve_extra import require_server_extra
from reconciler.app.serve_keys import keys_file, save_keys
from reconciler.hermes.home import Home
from reconciler.model.errors import InputError, Place

SchedulerKind = Literal["systemd", "launchd", "cron"]
Kind = SchedulerKind  # the earlier name, which is public API

_SCHEDULERS: Mapping[SchedulerKind, Scheduler] = {"systemd": systemd, "launchd": launchd, "cron": cron}
_SUPERVISORS: Mapping[SchedulerKind, Supervisor] = {"systemd": systemd, "launchd": launchd}


class Schedule(NamedTuple):
    kind: SchedulerKind
    action: Literal["print", "install", "uninstall"]
    jobs: Sequence[ScheduledJob] = ()
    documents: Sequence[SchedulerFile] = ()
    changed: bool = False
    warning: str = ""
    service: Service | None = None
    keys_file: Path | None = None  # set when this is the unit of `serve`, and not the timers


def describe_schedule(options: ScheduleOptions, kind: SchedulerKind | None = None) -> Schedule:
    kind, jobs = kind or _usual_kind(), jobs_for(options)
    warning = "" if options.state else followed_by(options).leaves_its_url
    return Schedule(kind, "print", jobs, _SCHEDULERS[kind].render(jobs), warning=warning)


def install_schedule(options: ScheduleOptions, kind: SchedulerKind | None = None) -> Schedule:
    schedule = describe_schedule(options, kind)
    for directory in (job.metrics.file.parent for job in schedule.jobs if job.metrics):
        if not (directory.is_dir() and os.access(directory, os.W_OK)):
            message = "the metrics need a directory here that this user can write to"
            raise InputError("usage", message, "Create it, or correct --metrics.", Place(str(directory)))
    return schedule._replace(action="install", changed=_SCHEDULERS[schedule.kind].install(schedule.jobs))


def uninstall_schedule(home_folder: Path | str | None = None, kind: SchedulerKind | None = None) -> Schedule:
    kind, names = kind or _usual_kind(), job_names(Home.locate(home_folder))
    return Schedule(kind, "uninstall", changed=_SCHEDULERS[kind].uninstall(names))


def describe_service(home: Home, address: str, port: int, kind: SchedulerKind | None = None) -> Schedule:
    kind, service = kind or _usual_kind(), service_for(home, address, port)
    documents = [_supervisor(kind).render_service(service)]
    return Schedule(kind, "print", documents=documents, service=service, keys_file=keys_file(home))


def install_service(home: Home, address: str, port: int, kind: SchedulerKind | None = None) -> Schedule:
    schedule = describe_service(home, address, port, kind)
    require_server_extra()  # or the supervisor would restart a failing server for ever
    has_new_keys = save_keys(home)
    changed = _supervisor(schedule.kind).install_service(service_for(home, address, port), restart=has_new_keys)
    return schedule._replace(action="install", changed=changed)


def uninstall_service(home: Home, kind: SchedulerKind | None = None) -> Schedule:
    kind = kind or _usual_kind()
    changed = _supervisor(kind).uninstall_service(service_name(home))
    return Schedule(kind, "uninstall", changed=changed, keys_file=keys_file(home))


def _supervisor(kind: SchedulerKind) -> Supervisor:
    if kind == "cron":
        remedy = "Choose --kind systemd or launchd, or have your own supervisor run `reconcile serve --env-file FILE`."
        raise InputError("usage", "cron cannot keep a server running", remedy)
    return _SUPERVISORS[kind]


def _usual_kind() -> SchedulerKind:
    if sys.platform == "darwin":
        return "launchd"
    return "systemd" if shutil.which("systemctl") else "cron"
