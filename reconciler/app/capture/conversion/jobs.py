"""A job of Hermes's scheduler as an entry of `cron_jobs`."""

import posixpath
from shlex import quote
from typing import Any

from reconciler.app.capture.conversion.attachments import place_for, require_fit
from reconciler.app.capture.conversion.pending import PendingState
from reconciler.app.capture.conversion.records import Converted, Original
from reconciler.app.capture.conversion.secrets import refuse_secrets, secrets_in_value
from reconciler.model.address import CRON_JOB, full_name
from reconciler.model.errors import InputError, Place
from reconciler.model.spec import Desired

KEYS = (
    *("schedule", "prompt", "skills", "script", "no_agent", "deliver"),
    *("model", "provider", "base_url", "enabled_toolsets", "workdir", "enabled"),
)


def why_left(original: Original) -> str:
    job = original.value
    if not isinstance(job["schedule"], str):
        return "it does not recur"
    if "times" in job:
        return "it ends after a number of runs"
    return "it reads the output of another job, by that job's id" if "context_from" in job else ""


def convert(original: Original, name: str, pending: PendingState) -> Converted:
    job, place = original.value, Place(str(original.path))
    refuse_secrets(str(job.get("prompt", "")), "its prompt", place)
    for key in ("base_url", "deliver"):
        if "://" in str(job.get(key)) and secrets_in_value(key, str(job[key])):
            raise InputError("secret", f"its {key} has a secret written out", "Take that out of the job.", place)
    entry, text = {key: job[key] for key in KEYS if key in job}, ""
    if isinstance(job.get("skills"), list):
        entry["skills"] = [_declared_skill(str(each), original.target.name, pending.desired) for each in job["skills"]]
    if "script" in job:
        entry["script"], text = _script(job["script"], name, pending, place)
    notes = ["it delivers to the chat that made it, which other hosts do not know; name one in `deliver`"]
    return Converted(entry, text=text, notes=notes if job.get("deliver") == "origin" else [])


def _declared_skill(name: str, target: str, desired: Desired) -> str:
    """Hermes also finds a skill by its directory."""
    skill = desired.skills.get(name) or next((each for each in desired.skills.values() if each.folder == name), None)
    if skill is None:
        remedy = f"Declare that with `reconcile add` or `reconcile capture {quote(name)}`, then run this again."
        raise InputError("undeclared_skill", f"it uses the skill '{name}', which is not declared", remedy)
    if target not in desired.targets_of(skill):
        message = f"it uses the skill '{name}', which is not declared for {target}"
        raise InputError("undeclared_skill", message, "Add that to the skill's `targets`, then run this again.")
    return skill.name


def _script(script: dict[str, Any], name: str, pending: PendingState, place: Place) -> tuple[str, str]:
    if "text" not in script:
        message = f"its script {script['name']} is not a file in scripts/"
        raise InputError("not_found", message, "Put it there, or take the job out.", place)
    text, usual = script["text"].replace("\r\n", "\n"), f"scripts/{name}/{script['name']}"
    refuse_secrets(text, f"its script {script['name']}", place)
    local = place_for(full_name(CRON_JOB, name), usual, pending)
    if posixpath.basename(local) != script["name"]:  # by which Hermes chooses the interpreter
        local = usual
    require_fit(local, text, pending)
    return local, text
