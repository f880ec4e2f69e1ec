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
        "files": [{"path": path and str(path), "content": text} for path, text in schedule.documents],
    }


def schedule_lines(schedule: Schedule) -> Iterator[Line]:
    kind = schedule.kind
    if schedule.action == "print":
        yield from _documents(schedule)
    elif schedule.action == "uninstall":
        yield Line(f"Removed this home's {kind} jobs." if schedule.changed else f"This home has no {kind} job.")
    elif schedule.changed:
        yield from (Line(f"+ {path or 'three lines of your crontab'}", "good") for path, _ in schedule.documents)
        yield Line(f"Installed: {kind} now runs the apply, the weekly refresh and the daily gc.", "heading")
        if kind == "systemd":
            yield Line("For the timers to run while you are logged out: loginctl enable-linger")
    else:
        yield Line(f"This {kind} schedule is installed already. Nothing was changed.")


def _documents(schedule: Schedule) -> Iterator[Line]:
    for number, (path, text) in enumerate(schedule.documents):
        if path:
            if number > 0:
                yield Line()
            yield Line(f"# {path}", "heading")
        yield from map(Line, text.splitlines())
