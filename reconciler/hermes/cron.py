"""`cron/jobs.json`. Of a job's fields we read those that say what it does, and leave the scheduler its own."""

import hashlib
import time
from collections.abc import Callable, Collection, Mapping
from pathlib import Path
from typing import Any

from reconciler.hermes.home import Home
from reconciler.model import limits
from reconciler.model.cron import schedule_text, stored_schedule
from reconciler.model.errors import InputError, Place
from reconciler.model.names import PLAIN_NAME, folder_name
from reconciler.storage.files import real
from reconciler.storage.json_files import CORRECT_IT, edit_json, read_json
from reconciler.storage.locks import locked

Job = dict[str, Any]

_LOCK_SECONDS = 20
_DECLARED_AS = "reconciler_name"
_PLAIN_FIELDS = ("prompt", "no_agent", "model", "provider", "base_url", "enabled_toolsets", "workdir", "context_from")
_OTHER_FIELDS = ("skills", "skill", "deliver", "script", "schedule", "schedule_display")
_PAUSE_FIELDS = ("paused_at", "paused_reason")


def jobs_file(home: Home) -> Path:
    return home.root / "cron" / "jobs.json"


def read_jobs(home: Home) -> list[Job]:
    return _jobs_in(read_json(jobs_file(home)), home)


def edit_jobs(home: Home, edit: Callable[[list[Job]], list[Job]], keep: Callable[[bytes], None]) -> None:
    """Under Hermes's lock. It writes without that after a long wait, so `edit` may be called again."""

    def edited(document: Any) -> Any:
        before = _jobs_in(document, home)
        if (after := edit(before)) == before:
            return document
        others = document if isinstance(document, dict) else {}
        return others | {"jobs": after, "updated_at": time.strftime("%Y-%m-%dT%H:%M:%S+00:00", time.gmtime())}

    with locked(home.root / "cron" / ".jobs.lock", "Hermes's cron jobs", _LOCK_SECONDS):
        edit_json(jobs_file(home), edited, keep)


def _jobs_in(document: Any, home: Home) -> list[Job]:
    jobs = document.get("jobs", []) if isinstance(document, dict) else document
    if not isinstance(jobs, list) or not all(isinstance(job, dict) for job in jobs):
        raise InputError("bad_config", "`jobs` must be a list of objects", CORRECT_IT, Place(str(jobs_file(home))))
    return jobs


def named_jobs(jobs: list[Job], owned: Collection[str], wanted: Collection[str] = ()) -> dict[str, Job]:
    """One of ours goes by the name that it was declared under. Any other goes by its title, or else by its id."""
    known = {*owned, *wanted}
    titles = [None if _our_name(job) in owned else title_of(job) for job in jobs]
    taken = {*owned, *(_our_name(job) for job in jobs)}
    named: dict[str, Job] = {}
    for position, (job, title) in enumerate(zip(jobs, titles, strict=True)):
        if _our_name(job) in known:
            name = _our_name(job)
        elif title and titles.count(title) == 1 and title not in taken - {_our_name(job)}:
            name = title
        else:
            name = str(job.get("id"))
        named[f"{name}~{position}" if name in named else name] = job
    return named


def _our_name(job: Job) -> str:
    """What it is called if it is ours. An adopted job keeps its id, by which Hermes files its output."""
    return str(job.get(_DECLARED_AS) or job.get("id"))


def title_of(job: Job) -> str | None:
    """As `import` would call it. Hermes makes a missing title from the prompt, which may hold a secret."""
    from reconciler.audit.known.secrets import masked

    given, prompt = str(job.get("name") or job.get("id")), str(job.get("prompt"))
    if masked(given) != given or (prompt.startswith(given) and not masked(prompt).startswith(given)):
        return None
    return title if PLAIN_NAME.fullmatch(title := folder_name(given)) else None


def marked(job: Job, name: str) -> Job:
    """So that it is found again, whatever its title becomes."""
    return job if _our_name(job) == name else job | {_DECLARED_AS: name}


def definition_of(job: Mapping[str, Any], script: Mapping[str, str] | None) -> dict[str, Any]:
    """Without what is the default. It serves for a stored job and for a declared one."""
    schedule, repeat = job.get("schedule"), job.get("repeat")
    skills = job.get("skill") if job.get("skills") is None else job["skills"]
    fields = {
        **{field: job.get(field) for field in _PLAIN_FIELDS},
        "schedule": schedule_text(schedule) or {"unusual": schedule},
        "skills": [skills] if skills and isinstance(skills, str) else skills,
        "deliver": None if job.get("deliver") == "local" else job.get("deliver"),
        "times": repeat.get("times") if isinstance(repeat, dict) else None,
        "script": script,
    }
    definition = {field: value for field, value in fields.items() if value}
    return definition if job.get("enabled", True) else definition | {"enabled": False}


def script_of(job: Job, home: Home) -> dict[str, str] | None:
    """Its name and, where Hermes could run it, its text."""
    if not job.get("script"):
        return None
    given = str(job["script"]).replace("\0", "")
    script, path = {"name": Path(given).name}, real(home.root / "scripts" / given)
    if path.is_relative_to(real(home.root / "scripts")) and path.is_file():
        with open(path, "rb") as file:
            script["text"] = file.read(limits.BYTES_PER_ATTACHMENT + 1).decode(errors="surrogateescape")
    return script


def script_path(name: str, script: Mapping[str, str]) -> str:
    """From `scripts/`. Each text of each job has a place of its own, so that the two change in one step."""
    return f"reconciler/{name}-{hashlib.sha256(script['text'].encode()).hexdigest()[:16]}/{script['name']}"


def job_for(name: str, definition: Mapping[str, Any], old: Job | None) -> Job:
    """The scheduler's fields stay. A stored time outranks the schedule, so it goes when that changes."""
    enabled, schedule = definition.get("enabled", True), stored_schedule(definition["schedule"])
    job = {key: value for key, value in (old or {}).items() if key not in (*_PLAIN_FIELDS, *_OTHER_FIELDS)}
    if old is None or schedule_text(old.get("schedule")) != definition["schedule"] or not old.get("enabled", True):
        job = {key: value for key, value in job.items() if key not in ("next_run_at", *_PAUSE_FIELDS)}
        job["state"] = "scheduled"
    if isinstance(job.get("repeat"), dict):
        job["repeat"] = job["repeat"] | {"times": None}
    job = {"id": name, "name": name, "prompt": "", "deliver": "local", **job, **definition, "enabled": enabled}
    job |= {"schedule": schedule | {"display": definition["schedule"]}, "schedule_display": definition["schedule"]}
    if "script" in definition:
        job["script"] = script_path(name, definition["script"])
    return job if enabled else job | {"state": "paused"}
