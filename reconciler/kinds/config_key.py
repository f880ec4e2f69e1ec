"""A key under `skills.config` in Hermes's config.yaml, set by a skill's `config`. All skills share those keys."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any

from reconciler.hermes import config
from reconciler.hermes.home import Home
from reconciler.model.address import SKILL, Address, label_of
from reconciler.model.inventory import Installed, Values, by_name
from reconciler.model.settings import enclosing_keys, setters_of
from reconciler.model.text import some
from reconciler.plan.candidates import Candidate
from reconciler.plan.changes import Hold, ValueChange
from reconciler.plan.inputs import Known, Reading
from reconciler.plan.kind import About, Decided, Scene, ValueKind
from reconciler.plan.target import Rescuer, Target
from reconciler.plan.values import Wish, Writing, describe_value, plan_wishes

_SECTION = ""  # the empty path of keys: `skills.config` itself, which encloses every key


def _read(target: Target, _known: Known) -> Reading:
    return Reading(_values_in(config.read_config(Home(target.root))))


def _values_in(sections: Mapping[str, Any]) -> Values:
    """Every value that is set, the mappings among them, by its dotted key."""
    section = sections.get("skills")
    if isinstance(section, dict):
        section = section.get("config")
    return {_SECTION: section, **dict(_dotted(section, ""))}


def _dotted(mapping: Any, prefix: str) -> Iterator[tuple[str, Any]]:
    for key, value in mapping.items() if isinstance(mapping, dict) else ():
        if isinstance(key, str) and key and "." not in key and value is not None:  # Hermes can reach no other
            yield prefix + key, value
            yield from _dotted(value, f"{prefix}{key}.")


def _plan(scene: Scene) -> Decided:
    skills = scene.after.trees_on(scene.target.name, SKILL)
    setters = _setters(scene, skills)
    blocked = sorted(key for key in setters if _is_blocked(key, scene.live))
    wishes = {key: _wish(scene, key, skill) for key, skill in setters.items() if key not in blocked}
    # A key goes freely with its skill, whose own removal has counted.
    before = scene.before.trees_on(scene.target.name, SKILL)
    of_leaving = {key for name, skill in before.items() if name not in skills for key in skill.agent_keys}
    untouched = scene._replace(spared={*scene.spared, *map(scene.address, blocked)})
    decided = plan_wishes(untouched, wishes, is_guarded=lambda key: key not in of_leaving)
    reason = "config.yaml has a plain value where a mapping above this key belongs"
    held = [Hold.at(scene.address(key), "conflict", reason, "Correct config.yaml.") for key in blocked]
    return decided._replace(held=[*decided.held, *held], warnings=list(_ignored_settings(scene, skills.values())))


def _setters(scene: Scene, skills: Mapping[str, Installed]) -> dict[str, Installed]:
    """The skill that sets each key. A held skill keeps its old values, unless one that is not held sets the key."""
    candidates = by_name(scene.wanted.trees, scene.target.name, SKILL).values()
    declared = [candidate.record for candidate in candidates if isinstance(candidate, Candidate)]
    reached = {record.name: record for record in declared if skills.get(record.name) == record}  # not held
    values = {name: {key: record.config[key] for key in record.agent_keys} for name, record in reached.items()}
    setters = {key: skill for skill in skills.values() for key in skill.agent_keys}
    return setters | {key: reached[name] for key, name in setters_of(values, scene.wanted.desired.places).items()}


def _is_blocked(key: str, live: Values) -> bool:
    return any(not isinstance(live.get(outer), dict | None) for outer in (_SECTION, *enclosing_keys(key)))


def _wish(scene: Scene, key: str, skill: Installed) -> Wish:
    of_skill = Address(scene.target.name, SKILL, skill.name)
    return Wish(
        skill.config[key],
        adopt=scene.overrides.adopts(scene.address(key)) or scene.overrides.adopts(of_skill),
        repair=scene.wanted.desired.on_drift(skill.name) == "repair",
    )


def _ignored_settings(scene: Scene, skills: Collection[Installed]) -> Iterator[str]:
    for skill in sorted(skills, key=lambda skill: skill.name):
        if ignored := sorted(skill.config.keys() - set(skill.agent_keys)):
            yield (
                f"{label_of(skill.name, scene.target.name)}: Hermes ignores the mapping shape of "
                f"metadata.hermes.config, so only `run` and `inject` deliver {some(ignored)}"
            )


def _write(target: Target, changes: Sequence[ValueChange], _owned: Values, rescue: Rescuer) -> None:
    writing = Writing(changes, rescue)

    def edits_for(current: Mapping[str, Any]) -> config.KeyEdits:
        return {
            ("skills", "config", *key.split(".")): value for key, value in writing.over(_values_in(current)).items()
        }

    config.edit_keys(Home(target.root), edits_for, rescue)


CONFIG_KEY = ValueKind(
    about=About(name="config", heading="Config", agents=["hermes"]),
    read=_read,
    plan=_plan,
    write=_write,
    describe=describe_value,
)
