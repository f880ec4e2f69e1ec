"""`list`: the declared resources, as the state and its lock have them. Nothing is fetched or audited."""

from collections.abc import Sequence
from pathlib import Path
from typing import Literal, NamedTuple

from reconciler.app.asking import resources_matching, state_to_ask
from reconciler.app.versions import as_group_gets, versions_of, with_every_resource
from reconciler.desired.lockfile import server_staleness, staleness
from reconciler.desired.state import State, Version
from reconciler.host.inspections import cached_inspection
from reconciler.kinds.registry import KINDS
from reconciler.model.address import MCP_SERVER, SKILL
from reconciler.model.errors import Fault
from reconciler.model.findings import Verdict, worst
from reconciler.model.gated import bare_name
from reconciler.model.groups import applies_to
from reconciler.model.lock import Pin
from reconciler.model.revocations import is_digest
from reconciler.model.server import Server
from reconciler.model.spec import Desired, Resource, Tier
from reconciler.plan.gate import Subject, gate, needs_approval

ApprovalState = Literal["valid", "stale", "missing", "not_needed", "unknown"]


class ListedSkill(NamedTuple):
    skill: Resource
    url: str | None  # None for a local skill
    ref: str | None
    pin: Pin | None
    digest: str  # empty when it is not pinned, or was not read
    stale: str  # why the pin does not answer the declaration
    verdict: Verdict | None  # the lock's, or the gate's where that is known to differ
    tier: Tier
    approval: ApprovalState
    revoked: bool
    targets: tuple[str, ...]
    group: str | None = None  # whose own version it is

    @property
    def sandboxed(self) -> bool:
        return self.skill.kind == SKILL and (self.tier.sandbox or self.skill.sandbox is not None)


class SkillList(NamedTuple):
    skills: Sequence[ListedSkill]
    host: str | None
    warnings: Sequence[Fault]


def list_skills(
    state_folder: str | Path | None = None,
    patterns: Sequence[str] = (),
    host: str | None = None,
    *,
    group: str | None = None,
) -> SkillList:
    """With `host`, or the `group` that it was put in, only the skills and the targets that it gets."""
    state = state_to_ask(state_folder)
    names = [resource.name for resource in resources_matching(with_every_resource(state), patterns)]
    if host is None and group is None:
        versions = {name: list[Version]() for name in names}
        for version in versions_of(state, versions):
            versions[version.resource.name].append(version)
        skills = [listed(each.state, each.resource) for its_versions in versions.values() for each in its_versions]
    else:
        groups = groups_asked(state, host, group)
        view = state.for_groups(groups)
        skills = [listed(view, view.desired.resources[name]) for name in names if name in view.desired.resources]
        skills = [each._replace(targets=targets_in(groups, each.skill, view.desired)) for each in skills]
        skills = [each for each in skills if each.targets]
    return SkillList(skills, host, list(state.stale_faults()))


def groups_asked(state: State, host: str | None, group: str | None) -> frozenset[str]:
    as_group_gets(state, group)  # only to raise on one that is not declared
    return state.desired.groups_of(host or "", [group] if group else [])


def listed(state: State, resource: Resource) -> ListedSkill:
    desired = state.desired
    url, ref = desired.source_of(resource) if resource.index_name else (None, None)
    pin = state.lock.get(resource.name) if resource.index_name else None
    digest = pin.digest if pin else _local_digest(state, resource)
    tier = desired.tier_of(url)
    at_the_gate = pin and _at_the_gate(resource, pin, desired, tier)
    return ListedSkill(
        skill=resource,
        url=url,
        ref=ref,
        pin=pin,
        digest=digest,
        stale=_staleness(state, resource),
        verdict=at_the_gate or (pin and worst([pin.verdict, pin.llm_verdict])),
        tier=tier,
        approval=_approval_state(desired, resource, digest, at_the_gate, tier),
        revoked=desired.policy.revokes(resource.name, digest),
        targets=_targets_of(resource, desired),
        group=state.owners.get(resource.name),
    )


def targets_on(host: str, resource: Resource, desired: Desired) -> tuple[str, ...]:
    """The targets of a host for which the skill is declared."""
    return targets_in(desired.groups_of(host), resource, desired)


def targets_in(groups: frozenset[str], resource: Resource, desired: Desired) -> tuple[str, ...]:
    if not applies_to(resource.groups, groups):
        return ()
    return tuple(name for name in _targets_of(resource, desired) if applies_to(desired.targets[name].groups, groups))


def _targets_of(resource: Resource, desired: Desired) -> tuple[str, ...]:
    """Those whose agent takes its kind."""
    agents = next(kind.about.agents for kind in KINDS if kind.about.name == resource.kind)
    return tuple(name for name in desired.targets_of(resource) if not agents or desired.targets[name].agent in agents)


def _staleness(state: State, resource: Resource) -> str:
    if resource.kind == MCP_SERVER:
        server = Server.from_data(bare_name(resource.name), state.desired.entry_of(resource.name))
        return server_staleness(server, state.servers.get(server.name))
    return staleness(resource, state.lock.get(resource.name), state.desired) if resource.index_name else ""


def _local_digest(state: State, resource: Resource) -> str:
    """A local skill's files are read only when an approval or a revocation could name their digest."""
    matters = resource.name in state.desired.approvals or any(map(is_digest, state.desired.policy.revoked))
    return (
        state.local_tree(resource).digest
        if matters and not (resource.index_name or _staleness(state, resource))
        else ""
    )


def _at_the_gate(resource: Resource, pin: Pin, desired: Desired, tier: Tier) -> Verdict | None:
    """The lock has no findings. Where the desired state accepts some or adds rules, only the cache can tell."""
    verdict = worst([pin.verdict, pin.llm_verdict])
    may_be_better = verdict == "WARN" and (tier.accept or desired.policy.known_hosts)
    if not (may_be_better or desired.rules):
        return verdict
    inspection = cached_inspection(pin.digest, resource.kind, desired.rules)
    if inspection is None:
        # Whether it needs an approval may be certain all the same.
        return verdict if needs_approval(resource.name, pin.url, "PASS", tier) or verdict == "FAIL" else None
    return gate(Subject(resource.name, pin.digest, pin.url, inspection.whole_audit, pin.llm_verdict), desired).verdict


def _approval_state(
    desired: Desired, resource: Resource, digest: str, verdict: Verdict | None, tier: Tier
) -> ApprovalState:
    approval = desired.approvals.get(resource.name)
    if approval and approval.digest == digest:
        return "valid"
    if desired.is_builtin(resource.name):
        return "not_needed"
    url = desired.source_of(resource)[0] if resource.index_name else None
    if url and verdict is None:
        return "unknown"
    if not needs_approval(resource.name, url, verdict or "PASS", tier):
        return "not_needed"
    return "stale" if approval else "missing"
