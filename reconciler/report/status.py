"""A host's status, history and garbage, as text and as JSON."""

import time
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from reconciler.app.status import Status
from reconciler.model.inventory import Installed
from reconciler.model.text import count, some
from reconciler.model.tree import short
from reconciler.plan.inputs import OWNERS
from reconciler.plan.reasons import origin
from reconciler.report.lines import Line
from reconciler.report.parts import file_lines, hold_lines, section, show_path, show_revision, table, warning_lines
from reconciler.report.plan_data import hold_data

if TYPE_CHECKING:
    from reconciler.app.gc import Garbage
    from reconciler.app.rollback import History


def status_data(status: Status) -> dict[str, Any]:
    inventory, attempt = status.inventory, status.attempt
    drifted = {drift.name: drift.state for drift in status.drift if drift.kind == "skill"}
    return {
        "home": str(status.home.root),
        "host": status.host,
        "state": inventory.state_name,
        "revision": inventory.revision,
        "ref": status.ref,
        "attempted_revision": attempt and attempt.revision,
        "attempted_at": attempt and _timestamp(attempt.time),
        "attempt_errors": attempt.errors if attempt else [],
        "digest": inventory.digest,
        "generation": status.generation,
        "paused": inventory.paused is not None,
        "skills": [_skill_data(skill, drifted.get(name, "ok")) for name, skill in sorted(inventory.skills.items())],
        "workers": sorted(inventory.workers),
        "drift": [drift._asdict() | {"files": [file.path for file in drift.files]} for drift in status.drift],
        "held": [hold_data(hold) for hold in status.held],
        "unmanaged": [stranger._asdict() for stranger in status.unmanaged],
        "ad_hoc": [
            {"name": s.name, "digest": s.pin.digest, "url": s.pin.url, "add_command": s.add_command}
            for s in status.ad_hoc
        ],
        "rescued": [{"name": name, "path": str(path)} for name, path in status.rescued],
        "warnings": status.warnings,
        "errors": status.errors,
    }


def _skill_data(skill: Installed, state: str) -> dict[str, Any]:
    return {
        "name": skill.name,
        "folder": skill.folder,
        "digest": skill.digest,
        "trust": skill.tier,
        "sandboxed": skill.sandbox is not None,
        "url": skill.pin and skill.pin.url,
        "commit": skill.pin and skill.pin.commit,
        "state": state,
    }


def status_lines(status: Status) -> Iterator[Line]:
    inventory = status.inventory
    yield Line(f"Host {status.host} ({show_path(status.home.root)})", "heading")
    yield from _summary(status)
    tables = {
        "Skills": [(name, origin(skill)) for name, skill in sorted(inventory.skills.items())],
        "Workers": [(name, worker["role"]) for name, worker in sorted(inventory.workers.items())],
        "Ad hoc, in the vault only": [(s.name, f"keep it with: {s.add_command}") for s in status.ad_hoc],
        "Unmanaged, and left alone": [(s.folder, f"put there by {OWNERS[s.owner]}") for s in status.unmanaged],
    }
    for heading, rows in tables.items():
        yield from section(heading, table(rows))
    yield from section("Drift", _drift_lines(status))
    yield from section("Held", hold_lines(status.held))
    yield from warning_lines(status.warnings)
    yield from (Line(f"error: {error}", "bad") for error in status.errors)
    tally = [
        count(len(inventory.skills), "managed skill"),
        f"{len(status.drift):,} drifted",
        f"{len(status.held):,} held",
        f"{len(status.unmanaged):,} unmanaged",
    ]
    yield from (Line(), Line(f"{', '.join(tally)}.", "heading"))
    if status.rescued:
        yield Line(f"{count(len(status.rescued), 'rescued edit')} in {show_path(status.home.ours / 'rescue')}.")


def _drift_lines(status: Status) -> Iterator[Line]:
    for drift in status.drift:
        yield Line(f"  ! {drift.name}  {drift.kind} {drift.state}", "warning")
        yield from file_lines(drift.files)


def _summary(status: Status) -> Iterator[Line]:
    inventory, attempt = status.inventory, status.attempt
    if status.generation is None:
        yield Line("  Nothing has been applied here. Start with `reconcile --plan`.")
    else:
        yield Line(f"  applied    {_revision(inventory.revision)}, generation {status.generation}")
        yield Line(f"  digest     {inventory.digest}")
    if attempt:
        yield Line(f"  attempted  {_revision(attempt.revision)}, at {_timestamp(attempt.time)}")
        yield from (Line(f"  failed     {error}", "bad") for error in attempt.errors[:5])


def history_data(history: "History") -> dict[str, Any]:
    return {
        "generations": [
            {
                "generation": generation.number,
                "time": _timestamp(generation.time),
                "revision": generation.inventory.revision,
                "digest": generation.inventory.digest,
                "restores": generation.restores,
                "added": added,
                "changed": changed,
                "removed": removed,
            }
            for generation, added, changed, removed in history.steps
        ],
        "damaged": history.damaged,
    }


def history_lines(history: "History") -> Iterator[Line]:
    steps = history.steps
    yield from warning_lines([f"generation {n} is damaged, and cannot be restored" for n in history.damaged])
    if not steps and not history.damaged:
        yield Line("Nothing has been applied here.")
    for generation, added, changed, removed in steps:
        what = [f"{sign} {some(names, 3)}" for sign, names in (("+", added), ("~", changed), ("-", removed)) if names]
        what += [f"(rollback to {generation.restores})"] * (generation.restores is not None)
        current = generation is steps[-1].generation
        head = f"{'*' if current else ' '} {generation.number:>3}  {_timestamp(generation.time)}"
        yield Line(
            f"{head}  {_revision(generation.inventory.revision):<12}  {'  '.join(what)}",
            "heading" if current else "plain",
        )


def garbage_data(garbage: "Garbage", *, collected: bool) -> dict[str, Any]:
    return garbage._asdict() | {"rescued": [str(path) for _, path in garbage.rescued], "collected": collected}


def garbage_lines(garbage: "Garbage", *, collected: bool) -> Iterator[Line]:
    yield from (Line(f"  - vault entry {short(digest)}", "bad") for digest in garbage.vault)
    yield from (Line(f"  - {show_path(path)}", "bad") for _, path in garbage.rescued)
    parts = [
        count(len(garbage.generations), "generation"),
        count(len(garbage.vault), "vault entry", "vault entries"),
        count(len(garbage.rescued), "rescued edit"),
    ]
    yield Line(f"{'Dropped' if collected else 'Would drop'} {', '.join(parts)}.", "heading")
    if garbage.rescued_kept:
        yield Line(f"Kept {count(garbage.rescued_kept, 'rescued edit')}; --rescued drops those too.")


def _revision(revision: str | None) -> str:
    return show_revision(revision) if revision else "no revision"


def _timestamp(seconds: float) -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(seconds))
