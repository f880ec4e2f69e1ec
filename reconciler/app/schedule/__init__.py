"""`schedule`: run the apply and the weekly refresh unattended. Nothing is registered unless asked."""

import os
import shutil
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Literal, NamedTuple

from reconciler.app.schedule import cron, launchd, systemd
from reconciler.app.schedule.jobs import Job, ScheduleOptions, job_names, jobs_for
from reconciler.app.schedule.scheduler import Document, Scheduler
from reconciler.hermes.home import Home
from reconciler.model.errors import InputError, Place

Kind = Literal["systemd", "launchd", "cron"]

_SCHEDULERS: Mapping[Kind, Scheduler] = {"systemd": systemd, "launchd": launchd, "cron": cron}


class Schedule(NamedTuple):
    kind: Kind
    action: Literal["print", "install", "uninstall"]
    jobs: Sequence[Job] = ()
    documents: Sequence[Document] = ()
    changed: bool = False


def describe_schedule(options: ScheduleOptions, kind: Kind | None = None) -> Schedule:
    kind, jobs = kind or _usual_kind(), jobs_for(options)
    return Schedule(kind, "print", jobs, _SCHEDULERS[kind].render(jobs))


def install_schedule(options: ScheduleOptions, kind: Kind | None = None) -> Schedule:
    schedule = describe_schedule(options, kind)
    for folder in (job.metrics.file.parent for job in schedule.jobs if job.metrics):
        if not (folder.is_dir() and os.access(folder, os.W_OK)):
            message = "the metrics need a folder here that this user can write"
            raise InputError("usage", message, "Create it, or correct --metrics.", Place(str(folder)))
    return schedule._replace(action="install", changed=_SCHEDULERS[schedule.kind].install(schedule.jobs))


def uninstall_schedule(home_folder: Path | str | None = None, kind: Kind | None = None) -> Schedule:
    kind, names = kind or _usual_kind(), job_names(Home.locate(home_folder))
    return Schedule(kind, "uninstall", changed=_SCHEDULERS[kind].uninstall(names))


def _usual_kind() -> Kind:
    if sys.platform == "darwin":
        return "launchd"
    return "systemd" if shutil.which("systemctl") else "cron"
