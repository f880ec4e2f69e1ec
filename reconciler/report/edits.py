"""What an author's command did, as text and as JSON."""

from collections import Counter
from collections.abc import Iterator, Sequence
from shlex import quote
from typing import Any

from reconciler.app.edits import Edit, EditAction, Edits
from reconciler.model.gated import kind_of
from reconciler.model.overrides import with_group
from reconciler.model.text import count, listed
from reconciler.report.errors import fault_data
from reconciler.report.lines import Line, Tone, column_width
from reconciler.report.parts import (
    approve_command,
    finding_text,
    group_option,
    licence_text,
    new_findings_data,
    new_findings_text,
    new_first,
    tier_text,
    tier_words,
)

_SIGNS: dict[EditAction, tuple[str, Tone]] = {
    "added": ("+", "good"),
    "pinned": ("+", "good"),
    "approved": ("+", "good"),
    "updated": ("~", "change"),
    "promoted": ("~", "change"),
    "removed": ("-", "bad"),
    "unchanged": ("=", "quiet"),
    "refused": ("x", "bad"),
    "skipped": ("x", "warning"),
}
_MOST_FINDINGS = 5


def edits_data(edits: Edits) -> dict[str, Any]:
    return {
        "skills": [_edit_data(edit) for edit in edits.skills],
        "held": [
            {"name": edit.name, "code": edit.decision.outcome, "reason": edit.decision.reason, **_group(edit)}
            for edit in edits.skills
            if edit.decision and edit.held
        ],
        "skipped": [{"name": edit.name, **fault_data(edit.fault)} for edit in edits.skills if edit.fault],
        "files": edits.files,
        "indexes": [{"name": i.name, "url": i.url, "type": i.type, "trust": tier.name} for i, tier in edits.indexes],
        "warnings": [*(f"{edit.name}: {gap}" for edit in edits.skills for gap in _new_gaps(edit)), *edits.warnings],
        "dry_run": edits.dry_run,
        "bases": [
            {"name": pin.spec.name, **pin.spec._asdict(), "commit": pin.commit, "previous": old and old.commit}
            for pin, old in edits.bases
        ],
    }


def _group(edit: Edit) -> dict[str, str]:
    return {"group": edit.group} if edit.group else {}


def _edit_data(edit: Edit) -> dict[str, Any]:
    data = {
        "kind": kind_of(edit.name),
        "name": edit.name,
        "action": edit.action,
        **_group(edit),
        **(edit.pin.to_data() if edit.pin else {}),
    }
    if decision := edit.decision:
        findings = [finding._asdict() for finding in decision.findings]
        data |= {"verdict": decision.verdict, "trust": decision.tier.name, "findings": findings}
        data |= {"licence": edit.licence, "gaps": edit.gaps, "digest": edit.digest}
        data |= {"new_findings": new_findings_data(edit.new_findings)}
    return data


def edits_lines(edits: Edits) -> Iterator[Line]:
    yield from edit_rows(edits)
    if not edits.dry_run:
        yield from _advice(edits)


def edit_rows(edits: Edits) -> Iterator[Line]:
    shown = [edit for edit in edits.skills if edit.action != "unchanged" or edit.held]
    width = column_width(with_group(edit.name, edit.group) for edit in shown)
    for pin, previous in edits.bases:
        commits = " -> ".join(each.commit[:7] for each in (previous, pin) if each)
        yield Line(f"{'~' if previous else '+'} {pin.spec.name}  {pin.spec.url}, commit {commits}", "change")
    for index, tier in edits.indexes:
        yield Line(f"+ index {index.name}  {index.url}, {tier_text(tier.name, sandboxed=tier.sandbox)}", "good")
    if edits.indexes:
        yield Line("No tier was changed: a new index is trusted only as far as `tiers` says.", "quiet")
    for edit in shown:
        sign, tone = _SIGNS[edit.action]
        name = with_group(edit.name, edit.group)
        yield Line(f"{sign} {name:<{width}}  {_describe(edit)}", "warning" if edit.held and sign != "x" else tone)
        yield from _details(edit)
        yield from (Line(f"    {edit.name}: {gap}", "warning") for gap in _new_gaps(edit))
    yield from (Line(f"warning: {warning}", "warning") for warning in edits.warnings)
    if shown or edits.warnings or edits.bases:
        yield Line()
    actions = [f"{number:,} {action}" for action, number in Counter(e.action for e in edits.skills).items()]
    tally = ", ".join([f"{count(len(edits.bases), 'base')} pinned", *actions] if edits.bases else actions)
    verb = "A dry run: it would write" if edits.dry_run else "Wrote"
    wrote = f"{verb} {listed(edits.files)}." if edits.files else "No file was changed."
    yield Line(f"{tally or 'No skill comes from an index'}. {wrote}", "heading")


def _advice(edits: Edits) -> Iterator[Line]:
    waiting = [e for e in edits.skills if e.decision and e.decision.outcome == "awaiting_approval"]
    if waiting:
        reading = f"reconcile show {quote(waiting[0].name)}{group_option(waiting[0].group)}"
        yield Line(f"Hosts hold what awaits approval. To read it: {reading}")
        for group in dict.fromkeys(edit.group for edit in waiting):
            yield Line(f"Then: {approve_command([e.name for e in waiting if e.group == group])}{group_option(group)}")
    elif edits.files:
        yield Line("See what a host would do with `reconcile --plan`.")


def _is_new_content(edit: Edit) -> bool:
    return edit.action in ("added", "pinned", "updated")


def _new_gaps(edit: Edit) -> Sequence[str]:
    return edit.gaps if _is_new_content(edit) else ()


def _describe(edit: Edit) -> str:
    if edit.fault:
        return f"skipped: {edit.fault.message}"
    parts: list[str] = [edit.action]
    if edit.pin:
        commits = dict.fromkeys(pin.commit[:7] for pin in (edit.previous, edit.pin) if pin)
        parts.append(f"commit {' -> '.join(commits)}")
    if decision := edit.decision:
        parts += [*tier_words(edit.name, decision), decision.verdict]
        if _is_new_content(edit) and edit.pin:
            parts.append(licence_text(edit.licence))
        if edit.held:
            # The findings are listed below the line.
            why = "" if decision.findings and not decision.revoked else f" ({decision.reason})"
            parts.append(("blocked" if decision.outcome == "blocked" else "awaits approval") + why)
    return ", ".join(parts)


def _details(edit: Edit) -> Iterator[Line]:
    if edit.fault and edit.fault.remedy:
        yield Line(f"    {edit.fault.remedy}")
    if not (edit.decision and edit.held):
        return
    if edit.new_findings is not None:
        yield Line(f"    {new_findings_text(edit.new_findings)}")
    findings = new_first(edit.decision.findings, edit.new_findings)
    for finding in findings[:_MOST_FINDINGS]:
        yield Line(f"    {finding_text(finding)}", "quiet")
    if len(findings) > _MOST_FINDINGS:
        yield Line(f"    and {len(findings) - _MOST_FINDINGS:,} more; --json lists them all", "quiet")
