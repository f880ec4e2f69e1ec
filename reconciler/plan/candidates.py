"""A tree, judged and projected: all that the planner needs to know of a skill, without its bytes."""

from collections.abc import Mapping
from typing import NamedTuple

from reconciler.model.errors import Fault
from reconciler.model.findings import Audit
from reconciler.model.frontmatter import frontmatter_of
from reconciler.model.inventory import Installed
from reconciler.model.lock import Pin
from reconciler.model.names import Claim, claims_of
from reconciler.model.settings import Setting, check_values, settings_of
from reconciler.model.spec import Desired, SandboxGrant, Skill
from reconciler.model.tree import Tree
from reconciler.plan.gate import Decision, Subject, gate
from reconciler.plan.projection import project

_PLATFORM_PREFIXES = {"macos": "darwin", "windows": "win32"}


class Profile(NamedTuple):
    """What a tree says of itself. It depends on the tree alone, so it can be cached by digest."""

    audit: Audit
    name: str | None
    platforms: tuple[str, ...]
    settings: Mapping[str, Setting]


def profile_of(tree: Tree, audit: Audit) -> Profile:
    frontmatter = frontmatter_of(tree)
    return Profile(audit, frontmatter.name, frontmatter.platforms, settings_of(frontmatter))


class Candidate(NamedTuple):
    record: Installed
    decision: Decision
    platforms: tuple[str, ...]
    claims: tuple[Claim, ...]

    def runs_on(self, platform: str) -> bool:
        """Hermes's own test, with `platform` as `sys.platform` gives it."""
        prefixes = tuple(_PLATFORM_PREFIXES.get(name, name) for name in self.platforms)
        return not prefixes or platform.startswith(prefixes)


class Unavailable(NamedTuple):
    """A skill whose content could not be had."""

    fault: Fault
    hold: str | None  # the code of its hold, or None when trying again may work


def declared(skill: Skill, pin: Pin | None, tree: Tree, profile: Profile, desired: Desired) -> Candidate:
    """A skill as the desired state declares it. Raises an `InputError` when its `config` is wrong."""
    decision = _judge(skill.name, pin, tree, profile, desired)
    config = check_values(skill.name, skill.config, profile.settings, desired.places)
    approval = desired.approvals.get(skill.name)
    record = Installed(
        name=skill.name,
        folder=skill.folder,
        digest=tree.digest,
        files={},
        pin=pin,
        tier=decision.tier.name,
        sandbox=(skill.sandbox or SandboxGrant()) if decision.sandboxed else None,
        config=config,
        hermes_keys=tuple(sorted(key for key in config if profile.settings[key].hermes_reads)),
        approval=approval if approval and approval.digest == tree.digest else None,
    )
    return _projected(record, decision, tree, profile)


def recorded(record: Installed, tree: Tree, profile: Profile, desired: Desired) -> Candidate:
    """A version that was installed earlier, under today's rules. Its sandbox can only get tighter.

    The approval that let it in still counts once a newer version's has replaced it in the desired state.
    Only today's approval can waive a finding.
    """
    approval = desired.approvals.get(record.name)
    if approval is None or approval.digest != record.digest:
        approval = record.approval and record.approval._replace(waive=())
    approvals = {record.name: approval} if approval else {}
    decision = _judge(record.name, record.pin, tree, profile, desired._replace(approvals=approvals))
    sandbox = record.sandbox or (SandboxGrant() if decision.sandboxed else None)
    if sandbox and (skill := desired.skills.get(record.name)):
        now = skill.sandbox or SandboxGrant()
        sandbox = SandboxGrant(sandbox.network and now.network, sandbox.workdir and now.workdir)
    return _projected(record._replace(tier=decision.tier.name, sandbox=sandbox), decision, tree, profile)


def _judge(name: str, pin: Pin | None, tree: Tree, profile: Profile, desired: Desired) -> Decision:
    url, llm_verdict = (pin.url, pin.llm_verdict) if pin else (None, None)
    return gate(Subject(name, tree.digest, url, profile.audit, llm_verdict), desired)


def _projected(record: Installed, decision: Decision, tree: Tree, profile: Profile) -> Candidate:
    installed = project(record.name, tree, sandboxed=record.sandbox is not None)
    record = record._replace(files=installed.listing)
    return Candidate(record, decision, profile.platforms, claims_of(record.folder, installed))
