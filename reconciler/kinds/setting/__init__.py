"""A key of Hermes's config.yaml, set by an entry of `settings`. It goes by its dotted key."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any

from reconciler.hermes import config
from reconciler.hermes.home import Home
from reconciler.kinds.setting.trust import trust_changes
from reconciler.model.address import SETTING
from reconciler.model.differences import shown_value
from reconciler.model.hermes_settings import ENABLED_PLUGINS, declared_settings, in_order, is_among, leaves, overlap
from reconciler.model.inventory import Values, same_value
from reconciler.model.settings import enclosing_keys
from reconciler.model.spec import Desired
from reconciler.plan.changes import ValueChange
from reconciler.plan.inputs import Known, Obstacle, Reading
from reconciler.plan.kind import About, Decided, Declaration, Scene, ValueKind
from reconciler.plan.target import Rescuer, Target
from reconciler.plan.values import Wish, Writing, describe_value, overrides_in, plan_wishes

_SEEN_AT_ONCE = ("platform_toolsets.*", "approvals.deny")
_NEVER_OVERRIDDEN = ("skills.disabled", "skills.external_dirs")  # Hermes reads these from the home's own file


def _declared(desired: Desired) -> Iterator[Declaration]:
    for setting in declared_settings(desired):
        if setting.key != ENABLED_PLUGINS:  # whose items are values of their own
            yield Declaration(setting.key, setting.value, setting.groups, setting.targets, ("settings", setting.owner))


def _rivalry(one: Declaration, other: Declaration) -> str:
    if one.name == other.name:
        return "" if same_value(one.value, other.value) else f"give {one.name} different values"
    return f"set both {one.name} and {other.name}" if overlap(one.name, other.name) else ""


def _read(target: Target, known: Known) -> Reading:
    ours = known.values
    if not ours:
        return Reading({})
    managed = _values_in(config.read_managed_config(), ours.keys() - _NEVER_OVERRIDDEN)
    overriding = {key: "another value" for key, value in ours.items() if not same_value(managed.get(key, value), value)}
    return Reading(_values_in(config.read_config(Home(target.root)), ours), overriding=overriding)


def _values_in(settings: Mapping[str, Any], keys: Collection[str]) -> dict[str, Any]:
    """With what encloses each key, where that is no mapping."""
    values = {key: in_order(key, config.value_at(settings, key)) for key in keys}
    outer = {each: config.value_at(settings, each) for key in keys for each in enclosing_keys(key)}
    values = {key: value for key, value in outer.items() if not isinstance(value, dict)} | values
    return {key: value for key, value in values.items() if value is not None}


def _plan(scene: Scene) -> Decided:
    declared, repair = scene.declared, scene.wanted.desired.policy.on_drift == "repair"
    adopted = _adopted_with_their_entry(scene)
    wishes = {
        key: Wish(value, adopt=key in adopted or scene.overrides.adopts(scene.address(key)), repair=repair)
        for key, value in declared.items()
    }
    obstacles = {
        key: Obstacle(f"config.yaml has a plain value at {outer}", "Make it a mapping there.")
        for key in declared
        for outer in enclosing_keys(key)
        if _is_in_the_way(outer, scene)
    }
    live = {key: value for key, value in scene.live.items() if not _holds_only_what_leaves(key, value, scene)}
    return plan_wishes(scene._replace(live=live, obstacles=obstacles), wishes)._replace(warnings=overrides_in(scene))


def _is_in_the_way(key: str, scene: Scene) -> bool:
    return not isinstance(scene.live.get(key), dict | None) and not _is_leaving(key, scene)


def _is_leaving(key: str, scene: Scene) -> bool:
    return key in scene.owned and key not in scene.declared and scene.address(key) not in scene.spared


def _holds_only_what_leaves(key: str, value: Any, scene: Scene) -> bool:
    """A mapping of nothing but keys that we are removing is no conflict for the value that takes its place."""
    inner = [path for path, _ in leaves({key: value}) if path != key]
    return key in scene.declared and bool(inner) and all(_is_leaving(path, scene) for path in inner)


def _adopted_with_their_entry(scene: Scene) -> set[str]:
    settings = declared_settings(scene.wanted.desired)
    return {setting.key for setting in settings if scene.overrides.adopts(scene.address(setting.owner))}


def _write(target: Target, changes: Sequence[ValueChange], _owned: Values, rescue: Rescuer) -> None:
    """Removals go first, in an edit of their own where a new key lies inside or around one of them."""
    removals = [change for change in changes if change.after is None]
    others = [change for change in changes if change.after is not None]
    is_tangled = any(overlap(gone.name, other.name) for gone in removals for other in others)
    for group in (removals, others) if is_tangled else (changes,):
        _write_together(target, group, rescue)


def _write_together(target: Target, changes: Sequence[ValueChange], rescue: Rescuer) -> None:
    writing, keys = Writing(changes, rescue), [change.name for change in changes]

    def edits_for(current: Mapping[str, Any]) -> config.KeyEdits:
        return {tuple(key.split(".")): value for key, value in writing.over(_values_in(current, keys)).items()}

    config.edit_keys(Home(target.root), edits_for, rescue)


SETTINGS = ValueKind(
    about=About(name=SETTING, heading="Settings", section="settings", agents=["hermes"], needs_restart=True),
    declared=_declared,
    rivalry=_rivalry,
    read=_read,
    plan=_plan,
    write=_write,
    summary=shown_value,
    describe=describe_value,
    is_live=lambda change: is_among(change.name, *_SEEN_AT_ONCE),
    trust_changes=trust_changes,
)
