"""What is outdated, as text and as JSON."""

import shlex
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from reconciler.app.edits import BaseEdit
from reconciler.app.outdated import PinCheck, PinChecks
from reconciler.model.errors import Fault
from reconciler.model.gated import kind_of
from reconciler.model.overrides import with_group
from reconciler.model.text import count, some
from reconciler.report.answers import NOTHING, Row, columns, inert_lines, utc_time
from reconciler.report.errors import errors_data, fault_lines
from reconciler.report.lines import Line
from reconciler.report.parts import group_option

_HEADINGS = ("Skill", "Ref", "Pinned", "Age", "Latest", "")
_MOST_NAMES = 10


def outdated_data(checks: PinChecks) -> dict[str, Any]:
    return {
        "outdated": [_check_data(check) for check in checks.outdated],
        "up_to_date": list(checks.up_to_date),
        "unchecked": [
            {"kind": kind_of(name), "name": name, "code": error.code, "reason": error.faults[0].message}
            for name, error in checks.unchecked
        ],
        "local": list(checks.local),
        "bases": [
            {"name": new.spec.name, "url": new.spec.url, "commit": old and old.commit, "latest": new.commit}
            for new, old in checks.bases
        ],
        **errors_data(list(_unchecked_by_fault(checks))),
    }


def _check_data(check: PinCheck) -> dict[str, Any]:
    return {
        "kind": kind_of(check.name),
        "name": check.name,
        "commit": check.pin.commit,
        "latest": check.latest.commit,
        "age_days": check.age_days,
        "newer_tags": list(check.newer_tags),
        "ref": check.pin.ref,
        "group": check.group,
        "content_changed": check.content_changed,
        "cooling_until": utc_time(check.cooling_until) if check.cooling_until else None,
    }


def outdated_lines(checks: PinChecks) -> Iterator[Line]:
    return inert_lines(_lines(checks))


def _lines(checks: PinChecks) -> Iterator[Line]:
    yield from columns(_HEADINGS, [*map(_base_row, checks.bases), *map(_row, checks.outdated)])
    if checks.outdated or checks.bases:
        yield Line()
    for fault, names in _unchecked_by_fault(checks).items():
        yield Line(f"Could not check {some(names)}", "warning")
        yield from (*fault_lines([fault]), Line())
    yield Line(_tally(checks), "heading")
    yield from _next_steps(checks)


def _base_row(edit: BaseEdit) -> Row:
    spec, pinned = edit.pin.spec, edit.previous or edit.pin
    return (spec.name, spec.ref or "HEAD", pinned.commit[:7], NOTHING, edit.pin.commit[:7], ""), "plain"


def _row(check: PinCheck) -> Row:
    cells = (
        with_group(check.name, check.group),
        check.pin.ref or "HEAD",
        check.pin.commit[:7],
        NOTHING if check.age_days is None else count(check.age_days, "day"),
        check.latest.commit[:7] if check.would_move else NOTHING,
        "; ".join(_remarks(check)),
    )
    return cells, "quiet" if check.cooling_until else "plain"


def _remarks(check: PinCheck) -> Iterator[str]:
    if check.would_move and not check.content_changed:
        yield "same content, but it moved or its commit left the ref"
    if check.cooling_until:
        yield f"still cooling down, until {utc_time(check.cooling_until)}"
    if check.newer_tags:
        yield f"newer tags: {some(check.newer_tags, 3)}"


def _unchecked_by_fault(checks: PinChecks) -> dict[Fault, list[str]]:
    names = defaultdict(list)
    for name, error in checks.unchecked:
        names[error.faults[0]].append(name)
    return names


def _tally(checks: PinChecks) -> str:
    groups = {
        "outdated": [*checks.bases, *checks.outdated],
        "up to date": checks.up_to_date,
        "could not be checked": checks.unchecked,
        "local, with no upstream": checks.local,
    }
    parts = [f"{len(members):,} {label}" for label, members in groups.items() if members]
    return f"{', '.join(parts)}." if parts else "No skill is declared."


def _next_steps(checks: PinChecks) -> Iterator[Line]:
    ready: dict[str | None, list[str]] = {None: [edit.pin.spec.name for edit in checks.bases]}
    for check in checks.outdated:
        if check.would_move and not check.cooling_until:
            ready.setdefault(check.group, []).append(check.name)
    for group, names in ready.items():
        if len(names) > _MOST_NAMES and group is None:
            yield Line("To move every pin: reconcile update")
        elif names:
            yield Line(f"To take the new content: reconcile update {shlex.join(names)}{group_option(group)}")
    if any(check.newer_tags for check in checks.outdated):
        yield Line("To take a newer tag, change the `ref` of the skill or of its index, and run `reconcile lock`.")
