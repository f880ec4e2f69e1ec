"""A schedule, as text and as JSON."""

from collections.abc import Iterator
from typing import Any

from reconciler.app.schedule import Schedule
from reconciler.report.lines import Line


def schedule_data(schedule: Schedule) -> dict[str, Any]:
    return {
        "kind": schedule.kind,
        "action": schedule.action,
        "changed": schedule.changed,
        "jobs": [
            {"name": job.name, "command": job.command, "every_minutes": job.timing.period} for job in schedule.jobs
        ],
        "service": schedule.service and {"name": schedule.service.name, "command": schedule.service.command},
        "files": [{"path": path and str(path), "content": text} for path, text in schedule.documents],
    }


def schedule_lines(schedule: Schedule) -> Iterator[Line]:
    kind = schedule.kind
    if schedule.action == "print":
        yield from _documents(schedule)
    elif schedule.keys_file:
        yield from _service_lines(schedule)
    elif schedule.action == "uninstall":
        yield Line(f"Removed this home's {kind} jobs." if schedule.changed else f"This home has no {kind} job.")
    elif schedule.changed:
        yield from (Line(f"+ {path or 'three lines of your crontab'}", "good") for path, _ in schedule.documents)
        yield Line(f"Installed: {kind} now runs the apply, the weekly refresh and the daily gc.", "heading")
        if kind == "systemd":
            yield Line("For the timers to run while you are logged out: loginctl enable-linger")
    else:
        yield Line(f"This {kind} schedule is installed already. Nothing was changed.")


def _service_lines(schedule: Schedule) -> Iterator[Line]:
    kind = schedule.kind
    if schedule.action == "uninstall" and schedule.changed:
        yield Line(f"Removed this home's {kind} server. Its keys are still in {schedule.keys_file}")
    elif schedule.action == "uninstall":
        yield Line(f"This home has no {kind} server.")
    elif schedule.changed:
        yield from (Line(f"+ {path}", "good") for path, _ in schedule.documents)
        yield Line(f"Installed: {kind} now keeps the Worker API running.", "heading")
        yield Line(f"Its keys are in {schedule.keys_file}, which only you can read.")
        if kind == "systemd":
            yield Line("For it to run while you are logged out: loginctl enable-linger")
    else:
        yield Line(f"This {kind} server is installed already. Nothing was changed.")


def _documents(schedule: Schedule) -> Iterator[Line]:
    for number, (path, text) in enumerate(schedule.documents):
        if path:
            if number > 0:
                yield Line()
            yield Line(f"# {path}", "heading")
        yield from map(Line, text.splitlines())
