"""Pieces of text that several reports share."""

import shlex
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from pathlib import Path
from typing import Any

from reconciler.kinds.registry import gating_of
from reconciler.model.address import HOME, SKILL
from reconciler.model.findings import Finding
from reconciler.model.gated import GATED, kind_of
from reconciler.model.inventory import Inventory
from reconciler.model.text import count
from reconciler.model.tree import FileChange, short
from reconciler.plan.changes import Hold, address_of
from reconciler.plan.gate import Decision
from reconciler.plan.kind import About
from reconciler.plan.target import Stranger, Target
from reconciler.report.lines import Line, Tone, column_width
from reconciler.storage.files import current_directory

_FILE_SIGNS = {"added": "+", "modified": "~", "mode": "~", "removed": "-"}
_DIFF_TONES: dict[str, Tone] = {"+": "good", "-": "bad", "@": "change", "\\": "quiet"}
_MOST_FILES = 6
_MOST_WARNINGS = 10


def section(heading: str, lines: Iterable[Line]) -> list[Line]:
    """Nothing at all when there are no lines."""
    body = list(lines)
    return [Line(), Line(heading, "heading"), *body] if body else []


def heading_for(about: About, target: Target) -> str:
    return about.heading if target.name == HOME else f"{about.heading} of {target.name} ({show_path(target.root)})"


def table(rows: Sequence[tuple[str, str]]) -> Iterator[Line]:
    width = column_width(name for name, _ in rows)
    return (Line(f"    {name:<{width}}  {text}".rstrip()) for name, text in rows)


def hold_lines(held: Sequence[Hold], diffs: Mapping[str, Sequence[str]] | None = None) -> Iterator[Line]:
    """Adjacent holds with one remedy share it, and one command approves all that await approval."""
    width = column_width(_label_of(hold) for hold in held)
    waiting = [hold for hold in held if hold.code == "awaiting_approval"]
    approve = f"After reading: {approve_command(list(dict.fromkeys(address_of(hold).full_name for hold in waiting)))}"
    ordered = [hold for hold in held if hold.code != "awaiting_approval"]
    ordered += [hold._replace(remedy=approve) for hold in waiting]
    for remedy, holds in groupby(ordered, lambda hold: hold.remedy):
        for hold in holds:
            label = _label_of(hold)
            yield Line(f"  ? {label:<{width}}  {hold.code}: {hold.reason}", "warning")
            if diffs and hold.files:
                yield from diff_lines(diffs[label])
        if remedy:
            yield Line(f"      {remedy}")


def _label_of(hold: Hold) -> str:
    """A namesake of another kind must be told from the skill."""
    return address_of(hold).full_label if hold.kind in GATED or hold.code == "unmanaged" else address_of(hold).label


def count_skills(inventory: Inventory, noun: str) -> str:
    """A skill counts once, however many targets have it."""
    skills = [address for address in inventory.trees if address.kind == SKILL]
    text, targets = count(len({address.name for address in skills}), noun), {address.target for address in skills}
    return f"{text} on {len(targets)} targets" if len(targets) > 1 else text


def count_unmanaged(strangers: Iterable[Stranger]) -> str:
    """Such as `2 skills, 1 MCP server`."""
    kinds = Counter(stranger.kind for stranger in strangers)
    return ", ".join(count(number, GATED[kind].noun if kind in GATED else kind) for kind, number in kinds.items())


def licence_text(licence: str | None) -> str:
    return f"licence: {licence}" if licence else "no licence"


def group_option(group: str | None) -> str:
    """To end a command with. The schema keeps a group's name plain."""
    return f" --group {group}" if group else ""


def approve_command(names: Sequence[str]) -> str:
    return f"reconcile approve {shlex.join(names)} --reason 'what you checked'"


def warning_lines(warnings: Sequence[str]) -> Iterator[Line]:
    if warnings:
        yield Line()
    yield from (Line(f"warning: {warning}", "warning") for warning in warnings[:_MOST_WARNINGS])
    if len(warnings) > _MOST_WARNINGS:
        yield Line(f"warning: {len(warnings) - _MOST_WARNINGS:,} more; --json lists them all", "warning")


def file_lines(files: Sequence[FileChange]) -> Iterator[Line]:
    for path, change in files[:_MOST_FILES]:
        note = " (executable bit)" if change == "mode" else ""
        yield Line(f"      {_FILE_SIGNS[change]} {path}{note}", "quiet")
    if len(files) > _MOST_FILES:
        yield Line(f"      and {count(len(files) - _MOST_FILES, 'more file')}", "quiet")


def diff_lines(diff: Sequence[str]) -> Iterator[Line]:
    return (Line(f"      {line}", _DIFF_TONES.get(line[:1], "plain")) for line in diff)


def tier_text(tier: str, *, sandboxed: bool) -> str:
    return f"{tier}, sandboxed" if sandboxed else tier


def tier_words(name: str, decision: Decision) -> list[str]:
    """None for a value, which comes from no index."""
    return [] if gating_of(kind_of(name)) else [tier_text(decision.tier.name, sandboxed=decision.sandboxed)]


def finding_text(finding: Finding) -> str:
    return f"{finding.severity} {finding.rule} {finding.file}:{finding.line}: {finding.message}"


def new_first(findings: Sequence[Finding], new: Sequence[Finding] | None) -> list[Finding]:
    """The gravest first, and among equals those that are new, which say so."""
    ordered = sorted(findings, key=lambda each: (each.severity != "FAIL", each not in (new or ())))
    return [each._replace(message=f"(new) {each.message}") if each in (new or ()) else each for each in ordered]


def new_findings_text(new: Sequence[Finding]) -> str:
    return f"{count(len(new), 'new finding') if new else 'No new finding'} since the approved version."


def new_findings_data(new: Sequence[Finding] | None) -> list[dict[str, Any]] | None:
    return None if new is None else [finding._asdict() for finding in new]


def show_path(path: Path) -> str:
    """From the current directory or from `~`, where it lies below one."""
    here, home = current_directory(), Path.home()
    if path.is_relative_to(here) and here not in (path, home, here.parent):
        return str(path.relative_to(here))
    return str("~" / path.relative_to(home)) if path.is_relative_to(home) else str(path)


def show_revision(revision: str | None) -> str:
    if not revision:
        return "no revision"
    _, dash, dirty = revision.partition("-")
    return short(revision) + dash + dirty
