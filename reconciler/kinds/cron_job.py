"""A recurring job of Hermes's scheduler, with the script that it runs."""

import contextlib
import posixpath
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from reconciler.hermes import cron
from reconciler.hermes.home import Home
from reconciler.kinds.trust import resource_changes
from reconciler.model.address import CRON_JOB, SKILL, rescued_as
from reconciler.model.cron import stored_schedule
from reconciler.model.inventory import Values, canonical
from reconciler.model.text import readable_json, some
from reconciler.model.tree import File, Tree
from reconciler.plan.changes import ValueChange
from reconciler.plan.inputs import Reading
from reconciler.plan.kind import About, Decided, Gating, Material, Scene, ValueKind, declared_resources
from reconciler.plan.target import Rescuer, Target
from reconciler.plan.values import plan_declared, strangers_among
from reconciler.storage.files import read_if_present, sweep_temporary_files, write_if_changed


def _content(material: Material) -> dict[str, Any]:
    entry = material.entry
    script = {"name": posixpath.basename(entry["script"]), "text": material.attachment} if "script" in entry else None
    return cron.definition_of({**entry, "schedule": stored_schedule(entry["schedule"])}, script)


def _tree(job: Mapping[str, Any]) -> Tree:
    fields, script = {key: value for key, value in job.items() if key != "prompt"}, job.get("script")
    texts = {"prompt.md": str(job.get("prompt", ""))}
    if script:
        fields["script"] = script["name"]
        # Hermes runs it with Python unless its name says Bash.
        ending = "" if script["name"].lower().endswith((".sh", ".bash", ".py")) else ".py"
        texts[f"scripts/{script['name']}{ending}"] = script.get("text", "")
    texts["job.json"] = readable_json(fields) + "\n"
    return Tree(File(path, False, text.encode(errors="backslashreplace")) for path, text in texts.items() if text)


def _read(target: Target, known: Values) -> Reading:
    home = Home(target.root)
    jobs = cron.by_name(cron.read_jobs(home), known)
    strangers = tuple(
        stranger._replace(owner="agent") if jobs[stranger.name].get("origin") else stranger
        for stranger in strangers_among(CRON_JOB, target, jobs, "cron/jobs.json")
    )
    return Reading({name: _definition(job, home) for name, job in jobs.items()}, strangers=strangers)


def _definition(job: cron.Job, home: Home) -> dict[str, Any]:
    return cron.definition_of(job, cron.script_of(job, home))


def _plan(scene: Scene) -> Decided:
    decided = plan_declared(scene)
    return decided._replace(warnings=list(_missing_skills(scene, decided.owned)))


def _missing_skills(scene: Scene, ours: Values) -> Iterator[str]:
    before, after = (inventory.trees_on(scene.target.name, SKILL) for inventory in (scene.before, scene.after))
    for name, job in sorted(ours.items()):
        if absent := [skill for skill in job.get("skills", ()) if skill not in after]:
            yield f"{scene.address(name).full_label} uses {some(absent)}, which this host will not have"
    for name, job in sorted(scene.live.items()):
        if name not in ours and name not in scene.owned and isinstance(job.get("skills"), list):
            for skill in sorted((before.keys() - after.keys()) & set(map(str, job["skills"]))):
                yield f"{skill} is removed, and the unmanaged cron job {scene.address(name).label} uses it"


def _write(target: Target, changes: Sequence[ValueChange], owned: Values, rescue: Rescuer) -> None:
    home, by_name = Home(target.root), {change.name: change for change in changes}

    def edit(jobs: list[cron.Job]) -> list[cron.Job]:
        named = cron.by_name(jobs, {*owned, *(change.name for change in changes if change.after)})
        after: dict[str, cron.Job | None] = dict(named)
        for name, change in by_name.items():
            old = named.get(name)
            live = old and _definition(old, home)
            if old and live not in (change.after, owned.get(name)):
                kept = {"job": old, "definition": live}
                rescue.keep_bytes(rescued_as(CRON_JOB, name), canonical(kept).encode() + b"\n", ".json")
            if live != change.after:
                _write_script(home, change.after)
                after[name] = change.after and cron.job_for(name, change.after, old)
        return list(filter(None, after.values()))

    if cron.jobs_file(home).exists() or any(change.after for change in changes):
        cron.edit_jobs(home, edit, lambda version: rescue.keep_bytes("jobs.json", version, ".json"))
    _drop_unused_scripts(home, [owned[name]["script"] for name in by_name if "script" in owned.get(name, ())])


def _write_script(home: Home, job: Mapping[str, Any] | None) -> None:
    if job and "script" in job:
        path = home.root / "scripts" / cron.script_path(job["script"])
        sweep_temporary_files(path.parent)
        write_if_changed(path, job["script"]["text"].encode())


def _drop_unused_scripts(home: Home, scripts: Sequence[Mapping[str, str]]) -> None:
    """One that was edited has been rescued with its job, unless that job was gone."""
    used = [job.get("script") for job in cron.read_jobs(home)] if scripts else []
    for script in scripts:
        path = home.root / "scripts" / cron.script_path(script)
        if cron.script_path(script) not in used and read_if_present(path) == script["text"].encode():
            with contextlib.suppress(OSError):  # without a job it does nothing
                path.unlink()
                path.parent.rmdir()


def _summary(job: Mapping[str, Any]) -> str:
    return str(job["schedule"]) if job.get("enabled", True) else f"{job['schedule']}, paused"


CRON_JOBS = ValueKind(
    about=About(name=CRON_JOB, heading="Cron jobs", section="cron_jobs", agents=["hermes"]),
    declared=declared_resources(CRON_JOB),
    gating=Gating(content=_content, tree=_tree),
    read=_read,
    plan=_plan,
    write=_write,
    summary=_summary,
    describe=lambda change: _summary(change.after) if change.after else "",
    trust_changes=partial(resource_changes, CRON_JOB),
)
