"""A review as text, as JSON and as SARIF, and the wording that every format shares."""

import os
import shlex
from collections import Counter
from collections.abc import Iterator
from typing import Any

from reconciler.audit import ruleset
from reconciler.model.errors import Fault, Place
from reconciler.model.findings import Finding
from reconciler.model.text import count, printable
from reconciler.model.tree import short
from reconciler.report.errors import fault_data, fault_lines
from reconciler.report.lines import Line, Tone
from reconciler.report.plan import approve_command
from reconciler.review.results import Held, History, Judged, Review, SkillChange
from reconciler.review.rights import shown

CAPABILITY_VERBS = {
    "hosts": "contacts",
    "variables": "reads the environment's",
    "credential_files": "reads",
    "programs": "runs",
    "packages": "installs",
    "tools": "asks for",
}
_SIGNS: dict[str, tuple[str, Tone]] = {
    "added": ("+", "good"),
    "updated": ("~", "change"),
    "reconfigured": ("~", "change"),
    "removed": ("-", "bad"),
}
_DIFF_TONES: dict[str, Tone] = {"+": "good", "-": "bad", "@": "change"}


def inert(text: str) -> str:
    """One line that a CI log only shows. A runner obeys a leading `::`, and `##[` anywhere."""
    text = printable(text).replace("##[", "##\\x5b")
    return text.replace("::", ":\\x3a", 1) if text.lstrip().startswith("::") else text


def headline(review: Review) -> str:
    problems = [
        count(len(review.errors), "error") if review.errors else "",
        f"{len({held.name for held in review.held}):,} held" if review.held else "",
        "not everything could be checked" if review.unchecked else "",
    ]
    return "Check passed" if review.passed else f"Check failed: {', '.join(filter(None, problems))}"


def scope(review: Review) -> str:
    checked = f"Checked {len(review.judged):,} of {count(review.declared, 'skill')}"
    if review.base is None:
        return f"{checked}, with no base to compare."
    actions = Counter(change.action for change in review.changes)
    tally = [f"{actions[action]:,} {action}" for action in _SIGNS if actions[action]]
    tally += [count(len(review.trust), "trust change")] if review.trust else []
    against = short(review.base.commit) + (
        "" if review.base.has_state else ", which has no usable desired state"
    )
    return f"{checked} against {against}" + (f": {', '.join(tally)}." if tally else ".")


def standing(review: Review, change: SkillChange) -> str:
    """Our own words and the tier's name, which the schema keeps plain."""
    if change.action == "removed":
        return change.action
    holds = dict.fromkeys(held.code.replace("_", " ") for held in review.held if held.name == change.name)
    if (judged := review.judged.get(change.name)) is None:
        return ", ".join([change.action, "not checked", *holds])
    decision = judged.decision
    tier = decision.tier.name + ", sandboxed" * decision.sandboxed
    return ", ".join([change.action, decision.verdict, tier, *holds])


def origin(review: Review, change: SkillChange) -> str | None:
    if pin := change.pin or (change.previous if change.action == "removed" else None):
        commits = dict.fromkeys(short(each.commit) for each in (change.previous, pin) if each)
        return f"{pin.url} {pin.path} at {' -> '.join(commits)}"
    judged = review.judged.get(change.name)
    return judged.folder if judged else None


def history_title(history: History) -> str:
    commits = count(history.total, "upstream commit")
    return {
        "forward": commits,
        "back": f"Goes back in time, undoing {commits}",
        "diverged": f"Leaves the old commit's line of history, with {commits}",
    }[history.direction]


def transition(before: str | None, after: str | None) -> str:
    if before and after:
        return f"{before} -> {after}"
    return f"was {before}" if before else after or ""


def clearing_command(review: Review, held: Held) -> str | None:
    if held.cleared_by is None:
        return None
    words = [word for waiver in held.waive for word in ("--waive", ":".join(waiver))]
    words += ["--state", review.state_option] if review.state_option else []
    approve = held.cleared_by == "approve"
    command = approve_command([held.name]) if approve else f"reconcile {held.cleared_by} {held.name}"
    return f"{command} {shlex.join(words)}".rstrip()


def diff_command(review: Review, name: str = "NAME") -> str:
    state = f" --state {shlex.quote(review.state_option)}" if review.state_option else ""
    base = short(review.base.commit) if review.base else "REF"
    return f"reconcile check --base {base} --diff-of {name}{state}"


def finding_text(finding: Finding) -> str:
    return f"{finding.severity} {finding.rule} {finding.file}:{finding.line}: {finding.message}"


def placed(review: Review, judged: Judged, finding: Finding) -> tuple[Place | None, str]:
    """Where in this repository to show a finding, and its text. An upstream file is shown at its pin."""
    if judged.folder:
        return from_root(review, Place(f"{judged.folder}/{finding.file}", finding.line)), finding.message
    message = f"{judged.skill.name}/{finding.file}:{finding.line}: {finding.message}"
    return from_root(review, judged.place), message


def from_root(review: Review, place: Place | None) -> Place | None:
    return place and place._replace(file=os.path.relpath(os.path.realpath(place.file), review.root))


def review_lines(review: Review) -> Iterator[Line]:
    return (line._replace(text=inert(line.text)) for line in _lines(review))


def _lines(review: Review) -> Iterator[Line]:
    if review.trust:
        yield Line("Trust changes", "heading")
        for trust in review.trust:
            text = f"{trust.subject}  {trust.what}: {transition(trust.before, trust.after)}".removesuffix(
                ": "
            )
            yield Line(f"  ! {text}", "warning") if trust.widens else Line(f"    {text}")
        yield Line()
    for change in review.changes:
        yield from (*_change_lines(review, change), Line())
    for fault in review.warnings:
        yield Line(f"warning: {fault}", "warning")
        yield from (Line(f"  {line}") for line in fault.remedy.splitlines())
    yield from fault_lines((*review.errors, *review.unchecked))
    yield Line(f"{headline(review)}. {scope(review)}", "good" if review.passed else "heading")
    for held in review.held:
        yield from (
            Line(),
            Line(f"{held.name}  {held.code}: {held.reason}", "warning"),
            Line(f"  {held.advice}"),
        )
        if command := clearing_command(review, held):
            yield Line(f"  {command}", "heading")


def _change_lines(review: Review, change: SkillChange) -> Iterator[Line]:
    sign, tone = _SIGNS[change.action]
    yield Line(f"{sign} {change.name}  {standing(review, change)}", tone)
    if source := origin(review, change):
        yield Line(f"    from {source}", "quiet")
    for field, before, after in change.settings:
        yield Line(f"    {field}: {transition(shown(before), shown(after))}")
    if change.history and change.history.total:
        yield Line(f"    {history_title(change.history)}")
        yield from (Line(f"      {c.id[:7]} {c.subject} ({c.author})") for c in change.history.commits)
    for kind, values in change.capabilities._asdict().items():
        if values:
            yield Line(f"    now {CAPABILITY_VERBS[kind]} {', '.join(values)}", "warning")
    for finding in change.findings:
        yield Line(f"    new {finding_text(finding)}", "bad" if finding.severity == "FAIL" else "warning")
    for file in change.files:
        if file.lines is None:
            yield Line(f"    {file.path} {file.change}; see it with: {diff_command(review, change.name)}")
        yield from (Line(f"    {line}", _DIFF_TONES.get(line[:1], "quiet")) for line in file.lines or ())


def review_data(review: Review) -> dict[str, Any]:
    return {
        "passed": review.passed,
        "ruleset": ruleset(),
        "base": review.base and review.base._asdict(),
        "trust_changes": [t._asdict() | {"place": t.place and str(t.place)} for t in review.trust],
        "changes": [_change_data(change) for change in review.changes],
        "skills": [_skill_data(judged) for judged in review.judged.values()],
        "held": [
            {"name": h.name, "code": h.code, "reason": h.reason, "remedy": h.advice}
            | {"command": clearing_command(review, h)}
            for h in review.held
        ],
        "errors": [fault_data(fault) for fault in (*review.errors, *review.unchecked)],
        "warnings": [str(fault) for fault in review.warnings],
    }


def _change_data(change: SkillChange) -> dict[str, Any]:
    history = change.history
    return {
        "name": change.name,
        "action": change.action,
        "pin": change.pin and change.pin.to_data(),
        "previous": change.previous and change.previous.to_data(),
        "settings": [setting._asdict() for setting in change.settings],
        "history": history and history._asdict() | {"commits": [c._asdict() for c in history.commits]},
        "new_findings": [finding._asdict() for finding in change.findings],
        "new_capabilities": change.capabilities._asdict(),
        "files": [
            {"path": file.path, "change": file.change, "diff": file.lines and "\n".join(file.lines)}
            for file in change.files
        ],
    }


def _skill_data(judged: Judged) -> dict[str, Any]:
    return {
        "name": judged.skill.name,
        "digest": judged.digest,
        "verdict": judged.decision.verdict,
        "trust": judged.decision.tier.name,
        "sandboxed": judged.decision.sandboxed,
        "findings": [finding._asdict() for finding in judged.decision.findings],
    }


def review_sarif(review: Review) -> dict[str, Any]:
    from reconciler.report.sarif import sarif

    def at(place: Place | None, finding: Finding) -> tuple[str, Finding]:
        place = place or Place(".")
        return "", finding._replace(file=place.file, line=place.line or 1)

    def of(fault: Fault, finding: Finding) -> tuple[str, Finding]:
        text = f"{fault.message}. {fault.remedy}".rstrip()
        return at(from_root(review, fault.place), finding._replace(rule=fault.code, message=text))

    error, warning = Finding("", "FAIL", "", 1, ""), Finding("", "WARN", "", 1, "")
    results = [of(fault, error) for fault in (*review.errors, *review.unchecked, *held_faults(review))]
    results += [of(fault, warning) for fault in (*widening_faults(review), *review.warnings)]
    for judged in review.judged.values():
        for finding in judged.decision.findings:
            place, message = placed(review, judged, finding)
            results.append(at(place, finding._replace(message=message)))
    return sarif(results)


def held_faults(review: Review) -> Iterator[Fault]:
    for held in review.held:
        remedy = f"{held.advice} {clearing_command(review, held) or ''}".strip()
        yield Fault(held.code, f"{held.name}: {held.reason}", remedy, held.place)


def widening_faults(review: Review) -> Iterator[Fault]:
    for trust in review.trust:
        if trust.widens:
            message = f"{trust.subject}: {trust.what}: {transition(trust.before, trust.after)}"
            yield Fault("trust_change", message, "", trust.place)
