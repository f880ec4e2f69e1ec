"""Claude Code. It loads any SKILL.md that is one level deep, and calls the skill by its directory."""

import os
from collections.abc import Iterator
from pathlib import Path

from reconciler.model.tree import Tree
from reconciler.plan.candidates import Inspection
from reconciler.plan.target import Stranger, Target
from reconciler.storage.json_files import mapping_at, read_json
from reconciler.targets.extras import hooks_in, plugin_of
from reconciler.targets.flat import flat_agent, top_level_strangers

_RESERVED = "synced"
_VARIABLE = "CLAUDE_CONFIG_DIR"


def _cautions(name: str, inspection: Inspection, _tree: Tree) -> Iterator[str]:
    if name == _RESERVED:
        yield f"Claude Code will not load it: the directory '{_RESERVED}' is its own"
    elif not inspection.description_length:
        yield "Claude Code will offer it to the model without a description"


def settings_file(target: Target) -> Path:
    return target.root / "settings.json"


def state_file(target: Target) -> Path:
    """`.claude.json` lies beside the usual directory, and inside one that the variable names."""
    inside, beside = target.root / ".claude.json", target.root.parent / ".claude.json"
    is_moved = os.environ.get(_VARIABLE, "").strip() or target.root.name != ".claude"
    return inside if is_moved or (inside.exists() and not beside.exists()) else beside


def _extras(target: Target) -> Iterator[Stranger]:
    file = settings_file(target)
    settings = mapping_at(read_json(file), file)
    yield from hooks_in(settings.get("hooks"), file.name, target)
    for name, is_enabled in mapping_at(settings, file, "enabledPlugins").items():
        if is_enabled:
            yield plugin_of(name, file.name, target)


CLAUDE_CODE = flat_agent(
    name="claude-code",
    title="Claude Code",
    default_root="~/.claude",
    variable=_VARIABLE,
    survey=top_level_strangers,
    cautions=_cautions,
)._replace(extras=_extras)
