"""The gate: the one judgement that `check`, plan, apply and `vet` share."""

from shlex import quote
from typing import Literal, NamedTuple

from reconciler.model.address import SKILL
from reconciler.model.errors import RefusedError
from reconciler.model.findings import Audit, Finding, Unread, Verdict, worst
from reconciler.model.gated import GATED, kind_of
from reconciler.model.spec import Approval, Desired, Policy, Tier, Waiver
from reconciler.model.text import some

REVOKED = "revoked by policy.revoked"


class Subject(NamedTuple):
    """Exact content that asks to be let in."""

    name: str  # in full
    digest: str
    url: str | None  # None for a local skill
    audit: Audit
    llm_verdict: Verdict | None = None
    earlier_approval: Approval | None = None  # the one under which this content was installed
    is_builtin: bool = False  # it is this program, so there is nothing to approve


class Decision(NamedTuple):
    outcome: Literal["admitted", "awaiting_approval", "blocked"]
    verdict: Verdict
    tier: Tier
    sandboxed: bool
    findings: tuple[Finding, ...]  # after waivers, and what is accepted
    reason: str = ""  # why it is not admitted
    revoked: bool = False
    unread: tuple[Unread, ...] = ()  # and with no finding


def gate(subject: Subject, desired: Desired) -> Decision:
    approval = _approval_of(subject, desired)
    tier = desired.tier_of(subject.url)
    findings = tuple(_unless_accepted(finding, tier, desired.policy) for finding in subject.audit.findings)
    findings = _after_waivers(findings, approval if desired.policy.allow_waivers else None)
    verdict = worst([*(finding.severity for finding in findings), subject.llm_verdict])
    kind, declared = kind_of(subject.name), desired.skills.get(subject.name)
    sandboxed = kind == SKILL and (tier.sandbox or (declared is not None and declared.sandbox is not None))
    admitted = Decision("admitted", verdict, tier, sandboxed, findings, unread=tuple(subject.audit.unread_in_silence))

    if desired.policy.revokes(subject.name, subject.digest):
        return admitted._replace(outcome="blocked", reason=REVOKED, revoked=True)
    if verdict == "FAIL":
        return admitted._replace(outcome="blocked", reason=_explain("FAIL", findings))
    if approval or subject.is_builtin or not needs_approval(subject.name, subject.url, verdict, tier):
        return admitted
    if verdict == "WARN":
        reason = _explain("WARN", findings)
    elif GATED[kind].needs_approval:
        reason = f"every {GATED[kind].noun} requires approval, since it runs with the agent's rights"
    else:
        reason = f"tier {tier.name} requires approval"
    if subject.name in desired.approvals:
        reason += "; its approval is for other content"
    return admitted._replace(outcome="awaiting_approval", reason=reason)


def needs_approval(name: str, url: str | None, verdict: Verdict, tier: Tier) -> bool:
    if GATED[kind_of(name)].needs_approval:
        return True
    return url is not None and (verdict != "PASS" or tier.approval != "auto")


def revoked_error(name: str) -> RefusedError:
    return RefusedError("revoked", REVOKED, f"Take it out of the desired state: reconcile remove {quote(name)}")


def _approval_of(subject: Subject, desired: Desired) -> Approval | None:
    """An earlier approval still counts once a newer version's has replaced it, but only today's can waive."""
    approval = desired.approvals.get(subject.name)
    if approval and approval.digest == subject.digest:
        return approval
    return subject.earlier_approval._replace(waive=()) if subject.earlier_approval else None


def _unless_accepted(finding: Finding, tier: Tier, policy: Policy) -> Finding:
    """A WARN that is accepted stays in the list, as INFO."""
    if finding.severity != "WARN" or finding.softened:
        return finding
    if finding.rule in tier.accept:
        return finding._replace(severity="INFO", message=f"{finding.message}; tier {tier.name} accepts that")
    if finding.hosts and all(map(policy.knows, finding.hosts)):
        return finding._replace(severity="INFO", message=f"{finding.message}; the policy knows the host")
    return finding


def _after_waivers(findings: tuple[Finding, ...], approval: Approval | None) -> tuple[Finding, ...]:
    if approval is None:
        return findings
    waived = (f.severity == "FAIL" and Waiver(f.rule, f.file) in approval.waive for f in findings)
    return tuple(f._replace(severity="WARN") if is_waived else f for f, is_waived in zip(findings, waived, strict=True))


def _explain(verdict: Verdict, findings: tuple[Finding, ...]) -> str:
    causes = [f"{f.rule} at {f.file}:{f.line}" for f in findings if f.severity == verdict]
    return f"audit {verdict}: {some(causes, 2)}" if causes else f"the model's review says {verdict}"
