"""A host's status, history and garbage, as text and as JSON."""

import time
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any

from reconciler.app.status import Drift, Status
from reconciler.kinds.registry import KINDS
from reconciler.model.address import HOME, SKILL, Address, label_of
from reconciler.model.inventory import Installed, Inventory
from reconciler.model.text import count, some
from reconciler.model.tree import short
from reconciler.plan.kind import TreeKind
from reconciler.plan.reasons import origin
from reconciler.plan.target import Target
from reconciler.report.lines import Line
from reconciler.report.parts import (
    count_skills,
    diff_lines,
    file_lines,
    heading_for,
    hold_lines,
    section,
    show_path,
    show_revision,
    table,
    warning_lines,
)
from reconciler.report.plan_data import hold_data, rescued_data, unless_home

if TYPE_CHECKING:
    from reconciler.app.gc import Garbage
    from reconciler.app.gc_cache import CacheGarbage
    from reconciler.app.history_diffs import StepDiff
    from reconciler.app.rollback import History


def status_data(status: Status) -> dict[str, Any]:
    inventory, attempt = status.inventory, status.attempt
    drifted = {drift.address: drift.state for drift in status.drift}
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
        "skills": [_skill_data(at, skill, drifted.get(at, "ok")) for at, skill in _skills(inventory)],
        "workers": sorted(address.name for address in inventory.values if address.kind == "worker"),
        "targets": [{"name": t.name, "agent": t.agent.name, "root": str(t.root)} for t in status.targets.values()],
        "drift": [_drift_data(drift) for drift in status.drift],
        "held": [hold_data(hold) for hold in status.held],
        "unmanaged": [
            {"name": s.name, "folder": s.folder, "owner": s.owner, **unless_home(s.target)} for s in status.unmanaged
        ],
        "ad_hoc": [
            {"name": s.name, "digest": s.pin.digest, "url": s.pin.url, "add_command": s.add_command}
            for s in status.ad_hoc
        ],
        "rescued": [rescued_data(entry) for entry in status.rescued],
        "warnings": status.warnings,
        "errors": status.errors,
    }


def _skills(inventory: Inventory) -> list[tuple[Address, Installed]]:
    skills = [(address, tree) for address, tree in inventory.trees.items() if address.kind == SKILL]
    return sorted(skills, key=lambda pair: (pair[0].target != HOME, pair[0]))


def _drift_data(drift: Drift) -> dict[str, Any]:
    files = [file.path for file in drift.files]
    return {"kind": drift.kind, "name": drift.name, "state": drift.state, "files": files, **unless_home(drift.target)}


def _skill_data(address: Address, skill: Installed, state: str) -> dict[str, Any]:
    return {
        "name": skill.name,
        "folder": skill.folder,
        "digest": skill.digest,
        "trust": skill.tier,
        "sandboxed": skill.sandbox is not None,
        "url": skill.pin and skill.pin.url,
        "commit": skill.pin and skill.pin.commit,
        "state": state,
        **unless_home(address.target),
    }


def status_lines(status: Status) -> Iterator[Line]:
    inventory = status.inventory
    yield Line(f"Host {status.host} ({show_path(status.home.root)})", "heading")
    yield from _summary(status)
    for target in status.targets.values():
        yield from _target_lines(target, inventory)
    ad_hoc = [(skill.name, f"keep it with: {skill.add_command}") for skill in status.ad_hoc]
    yield from section("Ad hoc, in the vault only", table(ad_hoc))
    unmanaged = [
        (label_of(s.folder, s.target), f"put there by {status.targets[s.target].agent.owners[s.owner]}")
        for s in status.unmanaged
    ]
    yield from section("Unmanaged, and left alone", table(unmanaged))
    yield from section("Drift", _drift_lines(status))
    yield from section("Held", hold_lines(status.held))
    yield from warning_lines(status.warnings)
    yield from (Line(f"error: {error}", "bad") for error in status.errors)
    tally = [
        count_skills(inventory, "managed skill"),
        f"{len(status.drift):,} drifted",
        f"{len(status.held):,} held",
        f"{len(status.unmanaged):,} unmanaged",
    ]
    yield from (Line(), Line(f"{', '.join(tally)}.", "heading"))
    if status.rescued:
        yield Line(f"{count(len(status.rescued), 'rescued edit')} in {show_path(status.home.ours / 'rescue')}.")


def _target_lines(target: Target, inventory: Inventory) -> Iterator[Line]:
    """What is declared in a section of its own."""
    for kind in (kind for kind in KINDS if kind.about.section):
        if isinstance(kind, TreeKind):
            rows = {name: origin(tree) for name, tree in inventory.trees_on(target.name, kind.about.name).items()}
        else:
            rows = {name: kind.summary(v) for name, v in inventory.values_on(target.name, kind.about.name).items()}
        yield from section(heading_for(kind.about, target), table(sorted(rows.items())))


def _drift_lines(status: Status) -> Iterator[Line]:
    for drift in status.drift:
        yield Line(f"  ! {drift.address.label}  {drift.kind} {drift.state}", "warning")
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


def history_data(history: "History", diffs: Mapping[int, "StepDiff"] | None = None) -> dict[str, Any]:
    return {
        "generations": [
            {
                "generation": step.number,
                "time": _timestamp(step.time),
                "revision": step.revision,
                "digest": step.digest,
                "restores": step.restores,
                "added": step.added,
                "changed": step.changed,
                "removed": step.removed,
                **(_diff_data(diffs[step.number]) if diffs else {}),
            }
            for step in history.steps.summaries
        ],
        "damaged": history.damaged,
    }


def _diff_data(step: "StepDiff") -> dict[str, Any]:
    return {"diffs": {name: "\n".join(lines) for name, lines in step.diffs.items()}, "unavailable": step.unavailable}


def history_lines(
    history: "History", diffs: Mapping[int, "StepDiff"] | None = None, only: int | None = None
) -> Iterator[Line]:
    steps = history.steps.summaries
    current = steps[-1].number if steps else None
    if only is not None:
        history = history.only(only)
        steps = history.steps.summaries
    yield from warning_lines([f"generation {n} is damaged, and cannot be restored" for n in history.damaged])
    if not steps and not history.damaged:
        yield Line("Nothing has been applied here.")
    for step in steps:
        differences = (("+", step.added), ("~", step.changed), ("-", step.removed))
        what = [f"{sign} {some(names, 3)}" for sign, names in differences if names]
        if step.restores is not None:
            what.append(f"(rollback to {step.restores})")
        is_current = step.number == current
        head = f"{'*' if is_current else ' '} {step.number:>3}  {_timestamp(step.time)}"
        yield Line(f"{head}  {_revision(step.revision):<12}  {'  '.join(what)}", "heading" if is_current else "plain")
        if diffs:
            yield from _step_diff_lines(diffs[step.number])


def _step_diff_lines(step: "StepDiff") -> Iterator[Line]:
    for lines in step.diffs.values():
        yield from diff_lines(lines)
    yield from (Line(f"      no diff: {reason}", "warning") for reason in step.unavailable)


def garbage_data(garbage: "Garbage", *, collected: bool) -> dict[str, Any]:
    return garbage._asdict() | {
        "rescued": [str(path) for _, path in garbage.rescued],
        "cache": {field: list(map(str, items)) for field, items in garbage.cache._asdict().items()},
        "collected": collected,
    }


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
    yield from _cache_lines(garbage.cache, collected=collected)


def _cache_lines(cache: "CacheGarbage", *, collected: bool) -> Iterator[Line]:
    parts = [
        count(len(cache.entries), "unused entry", "unused entries"),
        count(len(cache.mirrors), "unused mirror"),
        count(len(cache.leftovers), "leftover of a fetch", "leftovers of fetches"),
    ]
    drop, repack = ("dropped", "repacked") if collected else ("would drop", "would repack")
    if cache.entries or cache.mirrors or cache.leftovers:
        yield Line(f"Cache: {drop} {', '.join(parts)}.")
    if cache.repacked:
        yield Line(f"Cache: {repack} {count(len(cache.repacked), 'mirror')}.")
    yield from warning_lines([f"not tidied: {reason}" for reason in cache.skipped])


def _revision(revision: str | None) -> str:
    return show_revision(revision) if revision else "no revision"


def _timestamp(seconds: float) -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(seconds))
