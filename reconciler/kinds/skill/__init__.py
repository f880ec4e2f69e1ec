"""A skill: a directory with a SKILL.md, which every agent takes."""

from reconciler.kinds.skill.candidates import declared, recorded
from reconciler.kinds.skill.projection import project
from reconciler.kinds.skill.trust import trust_changes
from reconciler.model.address import SKILL
from reconciler.plan.kind import About, TreeKind

SKILLS = TreeKind(
    about=About(name=SKILL, heading="Skills", section="skills", needs_restart=True),
    declared=lambda desired: desired.skills,
    root=lambda target: target.skills,
    candidate=declared,
    candidate_again=recorded,
    project=project,
    survey=lambda target, request: target.agent.survey(target, request),
    trust_changes=trust_changes,
)
