"""`~/.agents/skills`, which Codex, Gemini CLI, OpenCode, Copilot and Cursor all read. Each has its own limits."""

from collections.abc import Iterator

from reconciler.model.text import some
from reconciler.model.tree import Tree
from reconciler.plan.candidates import Inspection
from reconciler.targets.flat import flat_agent, nested_skills, strangers_at_any_depth

_LONGEST_DESCRIPTION = 1_024


def _cautions(_name: str, inspection: Inspection, tree: Tree) -> Iterator[str]:
    problem = inspection.frontmatter_problem
    if not inspection.description_length:
        yield f"Codex, Gemini CLI and OpenCode will not offer it: {problem or 'it has no description'}"
    elif problem:
        yield f"Copilot CLI will not load it, and others may not: {problem}"
    elif inspection.name is None:
        yield "Gemini CLI and OpenCode will not load it: it has no name"
    if inspection.has_byte_order_mark:
        yield "Codex will not load it: its SKILL.md starts with a byte-order mark"
    if inspection.description_length > _LONGEST_DESCRIPTION:
        yield f"Copilot CLI will not load it: its description is longer than {_LONGEST_DESCRIPTION:,} characters"
    if nested := nested_skills(tree):
        yield f"Codex and OpenCode will also load {some(nested, 3)} as a skill"


SHARED_DIRECTORY = flat_agent(
    name="agents",
    title="an agent that reads ~/.agents",
    default_root="~/.agents",
    survey=strangers_at_any_depth,
    cautions=_cautions,
)
