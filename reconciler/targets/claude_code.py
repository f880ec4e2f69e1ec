"""Claude Code. It loads any SKILL.md that is one level deep, and calls the skill by its directory."""

from collections.abc import Iterator

from reconciler.model.tree import Tree
from reconciler.plan.candidates import Inspection
from reconciler.targets.flat import flat_agent, top_level_strangers

_RESERVED = "synced"


def _cautions(name: str, inspection: Inspection, _tree: Tree) -> Iterator[str]:
    if name == _RESERVED:
        yield f"Claude Code will not load it: the directory '{_RESERVED}' is its own"
    elif not inspection.description_length:
        yield "Claude Code will offer it to the model without a description"


CLAUDE_CODE = flat_agent(
    name="claude-code",
    title="Claude Code",
    default_root="~/.claude",
    variable="CLAUDE_CONFIG_DIR",
    survey=top_level_strangers,
    cautions=_cautions,
)
