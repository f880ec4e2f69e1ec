"""A host's status, as text and as JSON."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from reconciler.app.host_resources import HostResource
from reconciler.app.status import Drift, Status
from reconciler.kinds.registry import KINDS
from reconciler.model.address import HOME, SKILL, Address, full_name, label_of
from reconciler.model.inventory import Installed, Inventory
from reconciler.model.text import count
from reconciler.plan.kind import TreeKind
from reconciler.plan.reasons import origin
from reconciler.plan.target import Target
from reconciler.report.answers import utc_time
from reconciler.report.lines import Line
from reconciler.report.parts import (
    count_skills,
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


def status_data(status: Status, resources: Sequence[HostResource]) -> dict[str, Any]:
    inventory, attempt = status.inventory, status.attempt
    drifted = {drift.address: drift.state for drift in status.drift}
    return {
        "home": str(status.home.root),
        "host": status.host,
        "state": inventory.state_name,
        "revision": inventory.revision,
        "ref": status.ref,
        "following": status.following._asdict(),
        "groups": status.groups,
        "attempted_revision": attempt and attempt.revision,
        "attempted_at": attempt and utc_time(attempt.time),
        "attempt_errors": attempt.errors if attempt else [],
        "digest": inventory.digest,
        "generation": status.generation,
        "paused": inventory.paused is not None,
        "skills": [_skill_data(at, skill, drifted.get(at, "ok")) for at, skill in _skills(inventory)],
        "workers": sorted(address.name for address in inventory.values if address.kind == "worker"),
        "targets": [{"name": t.name, "agent": t.agent.name, "root": str(t.root)} for t in status.targets.values()],
        "resources": [resource._asdict() for resource in resources],
        "withheld": [
            {"server": each.server.name, "target": each.server.target, "tool": each.tool, "reason": each.reason}
            for each in status.withheld
        ],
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


def status_lines(status: Status, resources: Sequence[HostResource]) -> Iterator[Line]:
    inventory = status.inventory
    yield Line(f"Host {status.host} ({show_path(status.home.root)})", "heading")
    yield from _summary(status)
    ours = {Address(each.target, each.kind, each.name): each for each in resources if each.place is None}
    for target in status.targets.values():
        yield from _target_lines(target, inventory, ours)
    ad_hoc = [(skill.name, f"keep it with: {skill.add_command}") for skill in status.ad_hoc]
    yield from section("Ad hoc, in the vault only", table(ad_hoc))
    stock = [label_of(each.name, each.target) for each in resources if each.place and each.managed]
    yield from section("The agents' own, and unedited", table([(", ".join(stock), "")] if stock else []))
    unmanaged = [_unmanaged_row(each, status) for each in resources if not each.managed]
    yield from section("Unmanaged", table(unmanaged))
    yield from section("Withheld by the proxy", _withheld_lines(status))
    yield from section("Drift", _drift_lines(status))
    yield from section("Held", hold_lines(status.held))
    yield from warning_lines(status.warnings)
    yield from (Line(f"error: {error}", "bad") for error in status.errors)
    tally = [
        count_skills(inventory, "managed skill"),
        f"{len(status.drift):,} drifted",
        f"{len(status.held):,} held",
        f"{len(unmanaged):,} unmanaged",
        *([f"{len(status.withheld):,} withheld"] if status.withheld else []),
    ]
    yield from (Line(), Line(f"{', '.join(tally)}.", "heading"))
    if status.rescued:
        yield Line(f"{count(len(status.rescued), 'rescued edit')} in {show_path(status.home.ours / 'rescue')}.")


def _unmanaged_row(resource: HostResource, status: Status) -> tuple[str, str]:
    audit = resource.verdict or (resource.unaudited and f"not audited: {resource.unaudited}")
    if resource.kind == SKILL:
        name, where = (
            resource.place or "",
            f"put there by {status.targets[resource.target].agent.owners[resource.owner]}",
        )
    else:
        name, where = full_name(resource.kind, resource.name), f"at {resource.place}"
    return label_of(name, resource.target), ", ".join(filter(None, (where, audit)))


def _withheld_lines(status: Status) -> Iterator[Line]:
    for server, tool, reason in status.withheld:
        yield Line(f"  ! {server.full_label}  {tool}: {reason}", "warning")
    for remedy in dict.fromkeys(each.remedy for each in status.withheld):
        yield Line(f"      {remedy}")


def _target_lines(target: Target, inventory: Inventory, ours: Mapping[Address, HostResource]) -> Iterator[Line]:
    """What is declared in a section of its own."""
    for kind in (kind for kind in KINDS if kind.about.section):
        if isinstance(kind, TreeKind):
            rows = {name: origin(tree) for name, tree in inventory.trees_on(target.name, kind.about.name).items()}
        else:
            rows = {name: kind.summary(v) for name, v in inventory.values_on(target.name, kind.about.name).items()}
        judged = [
            (name, _judged(text, ours[Address(target.name, kind.about.name, name)])) for name, text in rows.items()
        ]
        yield from section(heading_for(kind.about, target), table(sorted(judged)))


def _judged(text: str, resource: HostResource) -> str:
    approval = resource.approval and f"approved: {resource.approval}"
    return ", ".join(filter(None, (text, resource.verdict, approval)))


def _drift_lines(status: Status) -> Iterator[Line]:
    for drift in status.drift:
        yield Line(f"  ! {drift.address.label}  {drift.kind} {drift.state}", "warning")
        yield from file_lines(drift.files)


def _following(status: Status) -> dict[str, str | None]:
    following = status.following
    groups = [f"{group} (--group)" if group in following.groups else group for group in status.groups]
    return {
        "follows": following.url,
        "ref": following.url and following.ref,
        "path": following.url and following.path,
        "signers": following.signers or (following.url and "none, so signatures are not checked"),
        "report": following.report,
        "groups": ", ".join(groups),
    }


def _summary(status: Status) -> Iterator[Line]:
    inventory, attempt = status.inventory, status.attempt
    if status.generation is None:
        yield Line("  Nothing has been applied here. Start with `reconcile --plan`.")
    else:
        yield Line(f"  applied    {show_revision(inventory.revision)}, generation {status.generation}")
        yield Line(f"  digest     {inventory.digest}")
    yield from (Line(f"  {label:<9}  {value}") for label, value in _following(status).items() if value)
    if attempt:
        yield Line(f"  attempted  {show_revision(attempt.revision)}, at {utc_time(attempt.time)}")
        yield from (Line(f"  failed     {error}", "bad") for error in attempt.errors[:5])
