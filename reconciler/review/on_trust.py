"""The pins that a pull request leaves alone. They were checked when they were merged, and are not fetched again."""

from collections.abc import Collection

from reconciler.desired.state import State
from reconciler.model.findings import Audit, Finding, worst
from reconciler.model.lock import Lock, Pin
from reconciler.model.tree import SKILL_FILE
from reconciler.plan.gate import Decision, Subject, gate
from reconciler.review.base import Base


def taken_on_trust(state: State, base: Base, pins: Lock, asked_for: Collection[str]) -> dict[str, Decision]:
    """Those that the gate admits today by the lock's verdict, with its decision."""
    desired, before = state.desired, base.desired
    if desired.rules and desired.rules != before.rules:
        return {}  # the lock's verdict knows nothing of those rules
    same = {name for name, resource in desired.resources.items() if _is_as_before(name, state, base)}
    # Whether two skills agree on a config key depends on the settings of both.
    if any(desired.resources[name].config for name in desired.resources.keys() - same) or not _same_hosts(state, base):
        same = {name for name in same if not desired.resources[name].config}
    trusted = {}
    for name in sorted(same & pins.keys() - set(asked_for)):
        pin = pins[name]
        lacks_opinion = desired.policy.llm_review and not pin.llm_verdict
        decision = gate(Subject(name, pin.digest, pin.url, _audit_of(pin), pin.llm_verdict), desired)
        is_approved_anew = desired.approvals.get(name) != before.approvals.get(name)
        may_rest_on_a_waiver = desired.rules and name in desired.approvals  # of an added rule's finding
        if decision.outcome == "admitted" and not (lacks_opinion or is_approved_anew or may_rest_on_a_waiver):
            trusted[name] = decision._replace(findings=(), verdict=worst([pin.verdict, pin.llm_verdict]))
    return trusted


def may_clash_anew(state: State, base: Base) -> bool:
    """Whether two skills that were apart could now meet."""
    return not _same_hosts(state, base) or any(
        resource != base.desired.resources.get(name) for name, resource in state.desired.resources.items()
    )


def _is_as_before(name: str, state: State, base: Base) -> bool:
    return state.desired.resources[name] == base.desired.resources.get(name) and state.lock.get(name) == base.pin(name)


def _same_hosts(state: State, base: Base) -> bool:
    now, before = state.desired, base.desired
    return (now.groups, now.targets, now.policy.targets) == (before.groups, before.targets, before.policy.targets)


def _audit_of(pin: Pin) -> Audit:
    """No waiver matches this finding, so a FAIL is always read again."""
    return Audit(() if pin.verdict == "PASS" else (Finding("", pin.verdict, SKILL_FILE, 1, ""),))
