"""A skill: a directory with a SKILL.md, which every agent takes."""

from functools import partial

from reconciler.kinds.skill.candidates import declared, recorded
from reconciler.kinds.skill.projection import project
from reconciler.kinds.trust import resource_changes
from reconciler.model.address import SKILL
from reconciler.plan.kind import About, TreeKind

SKILLS = TreeKind(
    about=About(name=SKILL, heading="Skills", section="skills", needs_restart=True),
    root=lambda target: target.skills,
    candidate=declared,
    candidate_again=recorded,
    project=project,
    survey=lambda target, request: target.agent.survey(target, request),
    trust_changes=partial(resource_changes, SKILL),
    has_agents_rules=True,
)
