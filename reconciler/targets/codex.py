"""Codex. It looks at any depth, in its own directory and in `~/.agents/skills`, and is strict about frontmatter."""

from collections.abc import Iterator
from pathlib import Path

from reconciler.model.text import some
from reconciler.model.tree import Tree
from reconciler.plan.candidates import Inspection
from reconciler.plan.target import Stranger, Survey, SurveyRequest, Target
from reconciler.storage.files import real
from reconciler.storage.json_files import mapping_at, read_json
from reconciler.storage.toml_files import read_toml
from reconciler.targets.extras import hooks_in, plugin_of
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


def config_file(target: Target) -> Path:
    return target.root / "config.toml"


def _extras(target: Target) -> Iterator[Stranger]:
    file, hooks = config_file(target), target.root / "hooks.json"
    yield from hooks_in(mapping_at(read_json(hooks), hooks).get("hooks"), hooks.name, target)
    config = read_toml(file)
    yield from hooks_in(config.get("hooks"), file.name, target)
    if isinstance(command := config.get("notify"), list) and command:
        yield from hooks_in({"notify": [{"hooks": [{"command": " ".join(map(str, command))}]}]}, file.name, target)
    for name in mapping_at(config, file, "plugins"):
        if mapping_at(config, file, "plugins", name).get("enabled", True):
            yield plugin_of(name, file.name, target)


CODEX = flat_agent(
    name="codex", title="Codex", default_root="~/.codex", variable="CODEX_HOME", survey=_survey, cautions=_cautions
)._replace(extras=_extras)
