"""`list`: the declared skills, as the state and its lock have them. Nothing is fetched or audited."""

from collections.abc import Sequence
from pathlib import Path
from typing import Literal, NamedTuple

from reconciler.app.asking import skills_matching, state_to_ask
from reconciler.desired.lockfile import stale_faults, staleness
from reconciler.desired.state import State
from reconciler.model.errors import Fault
from reconciler.model.findings import Verdict, worst
from reconciler.model.lock import Pin
from reconciler.model.revocations import is_digest
from reconciler.model.spec import Desired, Skill, Tier, applies_to

ApprovalState = Literal["valid", "stale", "missing", "not_needed", "unknown"]


class ListedSkill(NamedTuple):
    skill: Skill
    url: str | None  # None for a local skill
    ref: str | None
    pin: Pin | None
    digest: str  # empty when it is not pinned, or was not read
    stale: str  # why the pin does not answer the declaration
    verdict: Verdict | None  # the lock's
    tier: Tier
    approval: ApprovalState
    revoked: bool
    targets: tuple[str, ...]

    @property
    def sandboxed(self) -> bool:
        return self.tier.sandbox or self.skill.sandbox is not None


class SkillList(NamedTuple):
    skills: Sequence[ListedSkill]
    host: str | None
    warnings: Sequence[Fault]


def list_skills(
    state_folder: str | Path | None = None, patterns: Sequence[str] = (), host: str | None = None
) -> SkillList:
    """With `host`, only the skills and the targets that it gets."""
    state = state_to_ask(state_folder)
    skills = [listed(state, skill) for skill in skills_matching(state.desired, patterns)]
    if host is not None:
        narrowed = [each._replace(targets=targets_on(host, each.skill, state.desired)) for each in skills]
        skills = [each for each in narrowed if each.targets]
    return SkillList(skills, host, list(stale_faults(state.desired, state.lock)))


def listed(state: State, skill: Skill) -> ListedSkill:
    desired = state.desired
    url, ref = (None, None) if skill.local else desired.source_of(skill)
    pin = None if skill.local else state.lock.get(skill.name)
    digest = pin.digest if pin else _local_digest(state, skill)
    verdict = worst([pin.verdict, pin.llm_verdict]) if pin else None
    tier = desired.tier_of(url)
    return ListedSkill(
        skill=skill,
        url=url,
        ref=ref,
        pin=pin,
        digest=digest,
        stale="" if skill.local else staleness(skill, pin, desired),
        verdict=verdict,
        tier=tier,
        approval=_approval_state(desired, skill, digest, verdict, tier),
        revoked=desired.policy.revokes(skill.name, digest),
        targets=desired.targets_of(skill),
    )


def targets_on(host: str, skill: Skill, desired: Desired) -> tuple[str, ...]:
    """The targets of a host for which the skill is declared."""
    groups = desired.groups_of(host)
    if not applies_to(skill.groups, groups):
        return ()
    return tuple(name for name in desired.targets_of(skill) if applies_to(desired.targets[name].groups, groups))


def _local_digest(state: State, skill: Skill) -> str:
    """A local skill's files are read only when an approval or a revocation could name their digest."""
    matters = skill.name in state.desired.approvals or any(map(is_digest, state.desired.policy.revoked))
    return state.local_tree(skill).digest if skill.local and matters else ""


def _approval_state(desired: Desired, skill: Skill, digest: str, verdict: Verdict | None, tier: Tier) -> ApprovalState:
    approval = desired.approvals.get(skill.name)
    if approval and approval.digest == digest:
        return "valid"
    if skill.local:
        return "not_needed"
    if verdict is None:
        return "unknown"
    if verdict == "PASS" and tier.approval == "auto":
        return "not_needed"
    return "stale" if approval else "missing"
