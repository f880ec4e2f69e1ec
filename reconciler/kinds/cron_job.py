"""A recurring job of Hermes's scheduler, with the script that it runs."""

import contextlib
import posixpath
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from reconciler.hermes import cron
from reconciler.hermes.home import Home
from reconciler.kinds.trust import resource_changes
from reconciler.model.address import CRON_JOB, SKILL, full_name, rescued_as
from reconciler.model.cron import stored_schedule
from reconciler.model.errors import DegradedError
from reconciler.model.hermes_settings import has_fewer_toolsets
from reconciler.model.inventory import Values, canonical
from reconciler.model.spec import Desired
from reconciler.model.text import readable_json, some
from reconciler.model.tree import Tree, tree_of_texts
from reconciler.model.trust import TrustChange, shown
from reconciler.plan.changes import ValueChange
from reconciler.plan.inputs import Known, Obstacle, Reading
from reconciler.plan.kind import About, Decided, Gating, Material, Scene, ValueKind, declared_resources
from reconciler.plan.target import Rescuer, Stranger, Target
from reconciler.plan.values import plan_declared, strangers_among
from reconciler.storage.files import read_if_present, sweep_temporary_files, write_if_changed

_GRANTS = ("enabled_toolsets", "provider", "base_url", "deliver", "workdir")
"""What a job may use, and where its words go."""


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
    return tree_of_texts({path: text for path, text in texts.items() if text})


def _read(target: Target, known: Known) -> Reading:
    home = Home(target.root)
    jobs = cron.named_jobs(cron.read_jobs(home), known.owned, known.wanted)
    others = strangers_among(CRON_JOB, target, [name for name in jobs if name not in known.owned], "cron/jobs.json")
    strangers = tuple(_described(stranger, jobs[stranger.name]) for stranger in others)
    definitions, obstacles = {}, {}
    for name, job in jobs.items():
        definitions[name], obstacle = _definition(job, home)
        if obstacle:
            obstacles[name] = obstacle
    warnings = tuple(f"{CRON_JOB}/{name}: {obstacle.reason}" for name, obstacle in obstacles.items())
    return Reading(definitions, warnings, strangers, obstacles=obstacles)


def _described(stranger: Stranger, job: cron.Job) -> Stranger:
    return stranger._replace(owner="agent" if job.get("origin") else stranger.owner, other_name=cron.title_of(job))


def _definition(job: cron.Job, home: Home) -> tuple[dict[str, Any], Obstacle | None]:
    """A script that cannot be read holds its own job, and stops no removal."""
    try:
        return cron.definition_of(job, cron.script_of(job, home)), None
    except OSError as error:
        obstacle = Obstacle(f"its script cannot be read: {error.strerror}", f"Make {error.filename} readable.")
        return cron.definition_of(job, {"name": posixpath.basename(str(job["script"]))}), obstacle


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
    home, wanted = Home(target.root), [change.name for change in changes if change.after]

    def edit(jobs: list[cron.Job]) -> list[cron.Job]:
        before = cron.named_jobs(jobs, owned, wanted)
        after = before | {c.name: _changed(before.get(c.name), c, owned.get(c.name), home, rescue) for c in changes}
        return list(filter(None, after.values()))

    if cron.jobs_file(home).exists() or wanted:
        cron.edit_jobs(home, edit, lambda version: rescue.keep_bytes("jobs.json", version, ".json"))
    _drop_unused_scripts(home, {c.name: owned[c.name]["script"] for c in changes if "script" in owned.get(c.name, ())})


def _changed(old: cron.Job | None, change: ValueChange, owned: Any, home: Home, rescue: Rescuer) -> cron.Job | None:
    name = change.name
    live, obstacle = _definition(old, home) if old else (None, None)
    if obstacle and change.after:
        raise DegradedError("unreadable", *obstacle)
    if old and live not in (change.after, owned):
        kept = {"job": old, "definition": live}
        rescue.keep_bytes(rescued_as(CRON_JOB, name), canonical(kept).encode() + b"\n", ".json")
    if change.after is None:
        return None
    if old and live == change.after:
        return cron.marked(old, name)
    if "script" in change.after:
        _write_script(home, name, change.after["script"], old, rescue)
    return cron.marked(cron.job_for(name, change.after, old), name)


def _write_script(home: Home, name: str, script: Mapping[str, str], old: cron.Job | None, rescue: Rescuer) -> None:
    relative, text = cron.script_path(name, script), script["text"].encode()
    path = home.root / "scripts" / relative
    is_kept_with_its_job = old is not None and old.get("script") == relative
    if read_if_present(path) not in (None, text) and not is_kept_with_its_job:
        rescue.keep_file(path)
    sweep_temporary_files(path.parent)
    write_if_changed(path, text)


def _drop_unused_scripts(home: Home, scripts: Mapping[str, Mapping[str, str]]) -> None:
    """One that was edited stays."""
    used = [job.get("script") for job in cron.read_jobs(home)] if scripts else []
    for name, script in scripts.items():
        relative = cron.script_path(name, script)
        path = home.root / "scripts" / relative
        with contextlib.suppress(OSError):  # without a job it does nothing
            if relative not in used and read_if_present(path) == script["text"].encode():
                path.unlink()
                path.parent.rmdir()


def _trust_changes(before: Desired, after: Desired) -> Iterator[TrustChange]:
    yield from resource_changes(CRON_JOB, before, after)
    for name in sorted(before.of_kind(CRON_JOB).keys() & after.of_kind(CRON_JOB).keys()):
        old, new = (desired.entry_of(full_name(CRON_JOB, name)) for desired in (before, after))
        for key in _GRANTS:
            then, now = old.get(key), new.get(key)
            if then != now:
                is_narrower = key == "enabled_toolsets" and has_fewer_toolsets(then, now)
                yield TrustChange(f"cron_jobs.{name}", f"{key} changed", not is_narrower, shown(then), shown(now))


def _summary(job: Mapping[str, Any]) -> str:
    return str(job["schedule"]) if job.get("enabled", True) else f"{job['schedule']}, paused"


CRON_JOBS = ValueKind(
    about=About(name=CRON_JOB, heading="Cron jobs", section="cron_jobs", agents=["hermes"]),
    declared=declared_resources(CRON_JOB),
    gating=Gating(content=_content, tree=_tree),
    directories=lambda target: [cron.jobs_file(Home(target.root)).parent],
    read=_read,
    plan=_plan,
    write=_write,
    summary=_summary,
    describe=lambda change: _summary(change.after) if change.after else "",
    trust_changes=_trust_changes,
)
