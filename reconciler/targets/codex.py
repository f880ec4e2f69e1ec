"""Codex. It looks at any depth, in its own directory and in `~/.agents/skills`, and is strict about frontmatter."""

from collections.abc import Iterator
from pathlib import Path

from reconciler.model.text import some
from reconciler.model.tree import Tree
from reconciler.plan.candidates import Inspection
from reconciler.plan.target import Survey, SurveyRequest, Target
from reconciler.storage.files import real
from reconciler.targets.flat import flat_agent, nested_skills, strangers_at_any_depth


def _survey(target: Target, request: SurveyRequest) -> Survey:
    shared = real(Path.home() / ".agents" / "skills")
    return strangers_at_any_depth(target, request)._replace(also_reads=(shared,))


def _cautions(_name: str, inspection: Inspection, tree: Tree) -> Iterator[str]:
    problem = inspection.frontmatter_problem
    if inspection.has_byte_order_mark:
        yield "Codex will not load it: its SKILL.md starts with a byte-order mark"
    elif not inspection.description_length:
        yield f"Codex will not load it: {problem or 'it has no description'}"
    elif problem:
        yield f"Codex may not load it: {problem}"  # it forgives some mistakes, such as a bare colon
    if nested := nested_skills(tree):
        yield f"Codex will also load {some(nested, 3)} as a skill"


CODEX = flat_agent(
    name="codex", title="Codex", default_root="~/.codex", variable="CODEX_HOME", survey=_survey, cautions=_cautions
)
