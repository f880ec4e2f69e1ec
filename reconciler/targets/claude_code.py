"""Claude Code. It loads any SKILL.md that is one level deep, and calls the skill by its directory."""

from collections.abc import Iterator
from pathlib import Path

from reconciler.model.tree import Tree
from reconciler.plan.candidates import Inspection
from reconciler.plan.target import Stranger, Target
from reconciler.storage.json_files import mapping_at, read_json
from reconciler.targets.extras import hooks_in, plugin_of
from reconciler.targets.flat import flat_agent, top_level_strangers

_RESERVED = "synced"


def _cautions(name: str, inspection: Inspection, _tree: Tree) -> Iterator[str]:
    if name == _RESERVED:
        yield f"Claude Code will not load it: the directory '{_RESERVED}' is its own"
    elif not inspection.description_length:
        yield "Claude Code will offer it to the model without a description"


def settings_file(target: Target) -> Path:
    return target.root / "settings.json"


def state_file(target: Target) -> Path:
    """`.claude.json` lies beside the usual directory, and inside one that the variable names."""
    is_inside = target.by_variable or target.root.name != ".claude"
    return (target.root if is_inside else target.root.parent) / ".claude.json"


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
    variable="CLAUDE_CONFIG_DIR",
    survey=top_level_strangers,
    cautions=_cautions,
)._replace(extras=_extras)
