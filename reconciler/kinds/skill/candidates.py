"""An examined skill as one target would hold it."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from reconciler.kinds.skill.gaps import gaps_of
from reconciler.kinds.skill.projection import is_code, project
from reconciler.model.inventory import Installed
from reconciler.model.names import Claim
from reconciler.model.own_command import own_command
from reconciler.model.settings import check_values
from reconciler.model.spec import Desired, Resource, SandboxGrant
from reconciler.model.text import some
from reconciler.model.tree import Tree
from reconciler.plan.candidates import Candidate, Examined
from reconciler.plan.target import Target
from reconciler.targets.registry import agent_of, home_target

ANY_HOME = home_target(Path())
"""For the commands that edit or review a desired state. What a home holds does not depend on where it is."""


def declared(skill: Resource, examined: Examined, desired: Desired, target: Target = ANY_HOME) -> Candidate:
    """A skill as the desired state declares it. Raises an `InputError` when its `config` is wrong."""
    content, inspection, decision = examined
    config = check_values(skill.name, skill.config, inspection.settings, desired.places, inspection.frontmatter_problem)
    agent_keys = sorted(key for key in config if inspection.settings[key].agent_reads)
    approval = desired.approvals.get(skill.name)
    record = Installed(
        name=skill.name,
        folder=target.agent.folder_of(skill),
        digest=content.tree.digest,
        files={},
        projection="",
        pin=content.pin,
        tier=decision.tier.name,
        sandbox=(skill.sandbox or SandboxGrant()) if decision.sandboxed else None,
        config=config,
        agent_keys=tuple(agent_keys) if target.agent.reads_settings else (),
        approval=approval if approval and approval.digest == content.tree.digest else None,
    )
    return _projected(record, examined, desired, target)


def recorded(record: Installed, examined: Examined, desired: Desired, target: Target) -> Candidate:
    """A version that was installed earlier, under today's rules. Its sandbox can only get tighter."""
    decision = examined.decision
    sandbox = record.sandbox or (SandboxGrant() if decision.sandboxed else None)
    if sandbox and (skill := desired.skills.get(record.name)):
        sandbox = sandbox.within(skill.sandbox or SandboxGrant())
    return _projected(record._replace(tier=decision.tier.name, sandbox=sandbox), examined, desired, target)


def claims_by_target(skill: Resource, tree: Tree, desired: Desired) -> dict[str, tuple[Claim, ...]]:
    """The names that a skill would claim on each of its targets."""
    agents = {target: agent_of(desired, target) for target in desired.targets_of(skill)}
    return {target: tuple(agent.claims(agent.folder_of(skill), tree.listing, tree)) for target, agent in agents.items()}


def _projected(record: Installed, examined: Examined, desired: Desired, target: Target) -> Candidate:
    content, inspection, decision = examined
    has_stand_ins = record.sandbox is not None and any(map(is_code, content.tree.files))
    record = record._replace(run_by=tuple(own_command()) if has_stand_ins else ())
    installed = project(record, content.tree, target)
    claims = tuple(target.agent.claims(record.folder, installed.listing, installed))
    gaps = gaps_of(examined, installed, record.folder, claims, desired)
    return Candidate(
        record=record._replace(files=installed.listing, projection=installed.digest),
        decision=decision,
        platforms=inspection.platforms,
        claims=claims,
        unvaulted=content.unvaulted,
        cautions=tuple(target.agent.cautions(record.name, inspection, installed)),
        gaps=(*gaps, *_unset_variables(inspection.variables, target)),
        licence=inspection.licence or content.tree.outer_licence,
    )


def _unset_variables(variables: Sequence[str], target: Target) -> Iterator[str]:
    if variables and target is ANY_HOME:
        yield f"hosts must set {some(variables, 5)} for it"
    elif variables and (unset := sorted(set(variables) - target.agent.variables(target))):
        yield f"it requires {some(unset, 5)}, which this host does not set for {target.agent.title}"
