"""A review as text."""

from collections.abc import Iterator

from reconciler.model.text import inert
from reconciler.model.trust import shown
from reconciler.report.check import (
    clearing_command,
    diff_command,
    group_rows,
    headline,
    history_title,
    licence_of,
    name_of,
    new_capabilities,
    origin,
    scope,
    standing,
    transition,
)
from reconciler.report.errors import fault_lines
from reconciler.report.lines import Line, Tone
from reconciler.report.parts import diff_lines, finding_text
from reconciler.review.results import Review, SkillChange

_SIGNS: dict[str, tuple[str, Tone]] = {
    "added": ("+", "good"),
    "updated": ("~", "change"),
    "reconfigured": ("~", "change"),
    "removed": ("-", "bad"),
}


def review_lines(review: Review) -> Iterator[Line]:
    return (line._replace(text=inert(line.text)) for line in _lines(review))


def _lines(review: Review) -> Iterator[Line]:
    if review.trust:
        yield Line("Trust changes", "heading")
        for trust in review.trust:
            text = f"{trust.subject}  {trust.what}: {transition(trust.before, trust.after)}".removesuffix(": ")
            yield Line(f"  ! {text}", "warning") if trust.widens else Line(f"    {text}")
        yield Line()
    if review.groups:
        yield Line("Groups", "heading")
        for hosts, verbs in group_rows(review):
            yield Line(f"  {'; '.join(hosts)}")
            yield from (Line(f"      {verb} {', '.join(names)}") for verb, names in verbs.items())
        yield Line()
    for change in review.changes:
        yield from (*_change_lines(review, change), Line())
    for fault in review.warnings:
        yield Line(f"warning: {fault}", "warning")
        yield from (Line(f"  {line}") for line in fault.remedy.splitlines())
    yield from fault_lines((*review.errors, *review.unchecked))
    yield Line(f"{headline(review)}. {scope(review)}", "good" if review.passed else "heading")
    for held in review.held:
        yield from (Line(), Line(f"{name_of(held)}  {held.code}: {held.reason}", "warning"), Line(f"  {held.advice}"))
        if command := clearing_command(review, held):
            yield Line(f"  {command}", "heading")


def _change_lines(review: Review, change: SkillChange) -> Iterator[Line]:
    sign, tone = _SIGNS[change.action]
    yield Line(f"{sign} {name_of(change)}  {standing(review, change)}", tone)
    if source := origin(review, change):
        yield Line(f"    from {source}", "quiet")
    if licence := licence_of(change):
        yield Line(f"    {licence}", "quiet")
    for field, before, after in change.settings:
        yield Line(f"    {field}: {transition(shown(before), shown(after))}")
    if change.history and change.history.total:
        yield Line(f"    {history_title(change.history)}")
        yield from (Line(f"      {c.id[:7]} {c.subject} ({c.author})") for c in change.history.commits)
    for verb, values in new_capabilities(change):
        yield Line(f"    now {verb} {', '.join(values)}", "warning")
    for finding in change.findings:
        yield Line(f"    new {finding_text(finding)}", "bad" if finding.severity == "FAIL" else "warning")
    for file in change.files:
        if file.lines is None:
            yield Line(f"    {file.path} {file.change}; see it with: {diff_command(review, change.name)}")
        yield from diff_lines(file.lines or ())
