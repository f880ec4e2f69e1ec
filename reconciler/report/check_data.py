"""A review as JSON and as SARIF."""

from typing import Any

from reconciler.audit import ruleset
from reconciler.model.errors import Fault, Place
from reconciler.model.findings import Finding
from reconciler.model.gated import kind_of
from reconciler.model.lock import LOCK_FILE
from reconciler.report.check import clearing_command, from_root, held_faults, placed, widening_faults
from reconciler.report.errors import fault_data
from reconciler.review.results import Judged, Review, SkillChange


def review_data(review: Review) -> dict[str, Any]:
    return {
        "passed": review.passed,
        "ruleset": ruleset(),
        "base": review.base and review.base._asdict(),
        "trust_changes": [t._asdict() | {"place": t.place and str(t.place)} for t in review.trust],
        "changes": [_change_data(change) for change in review.changes],
        "groups": [change._asdict() for change in review.groups],
        "skills": [_skill_data(judged) | _group(group) for group, judged in _every_judged(review)],
        "on_trust": review.on_trust,
        "held": [
            {"name": h.name, "code": h.code, "reason": h.reason, "remedy": h.advice}
            | {"command": clearing_command(review, h), **_group(h.group)}
            for h in review.held
        ],
        "errors": [fault_data(fault) for fault in (*review.errors, *review.unchecked)],
        "warnings": [str(fault) for fault in review.warnings],
    }


def _every_judged(review: Review) -> list[tuple[str | None, Judged]]:
    return [(group, judged) for group in (None, *review.judged_for) for judged in review.judged_in(group).values()]


def _group(group: str | None) -> dict[str, str]:
    return {"group": group} if group else {}


def _change_data(change: SkillChange) -> dict[str, Any]:
    history = change.history
    return {
        "kind": kind_of(change.name),
        "name": change.name,
        "action": change.action,
        **_group(change.group),
        "pin": change.pin and change.pin.to_data(),
        "previous": change.previous and change.previous.to_data(),
        "settings": [setting._asdict() for setting in change.settings],
        "history": history and history._asdict() | {"commits": [c._asdict() for c in history.commits]},
        "licence": change.licence,
        "new_findings": [finding._asdict() for finding in change.findings],
        "new_capabilities": change.capabilities._asdict(),
        "files": [
            {"path": file.path, "change": file.change, "diff": file.lines and "\n".join(file.lines)}
            for file in change.files
        ],
    }


def _skill_data(judged: Judged) -> dict[str, Any]:
    return {
        "kind": judged.skill.kind,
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
        place = place or from_root(review, review.lock) or Place(LOCK_FILE)
        return "", finding._replace(file=place.file, line=place.line or 1)

    def of(fault: Fault, finding: Finding) -> tuple[str, Finding]:
        text = f"{fault.message}. {fault.remedy}".rstrip()
        return at(from_root(review, fault.place), finding._replace(rule=fault.code, message=text))

    error, warning = Finding("", "FAIL", "", 1, ""), Finding("", "WARN", "", 1, "")
    results = [of(fault, error) for fault in (*review.errors, *review.unchecked, *held_faults(review))]
    results += [of(fault, warning) for fault in (*widening_faults(review), *review.warnings)]
    for _, judged in _every_judged(review):
        for finding in judged.decision.findings:
            place, message = placed(review, judged, finding)
            results.append(at(place, finding._replace(message=message)))
    return sarif(results)
