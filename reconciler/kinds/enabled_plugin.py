"""An item of `plugins.enabled` in Hermes's config.yaml: one for each of our plugins, and those that settings list.

The value is the plugin's key there. It counts as live only while `plugins.disabled` does not have it too.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from reconciler.hermes import config
from reconciler.hermes.home import Home
from reconciler.kinds.plugin.survey import FoundPlugin, plugins_in
from reconciler.model.address import ENABLED_PLUGIN, PLUGIN, Address, enabled_by
from reconciler.model.hermes_settings import ENABLED_PLUGINS, declared_settings
from reconciler.model.inventory import Values, by_name
from reconciler.model.spec import Desired
from reconciler.plan.changes import Action, Hold, ValueChange
from reconciler.plan.inputs import Known, Reading
from reconciler.plan.kind import About, Decided, Declaration, Scene, ValueKind
from reconciler.plan.target import Rescuer, Stranger, Target, listed
from reconciler.plan.values import keep_displaced
from reconciler.storage.json_files import mapping_at

_MANAGED = ""  # a key of `overriding`: the managed scope replaces a list whole


def _declared(desired: Desired) -> Iterator[Declaration]:
    """For the plugins that come with Hermes or with a Python package."""
    for setting in declared_settings(desired):
        for key in setting.value if setting.key == ENABLED_PLUGINS else ():
            yield Declaration(key, key, setting.groups, setting.targets, ("settings", setting.owner))


def _read(target: Target, known: Known) -> Reading:
    home = Home(target.root)
    enabled, disabled = _lists(home, config.read_config(home))
    on = [key for key in enabled if isinstance(key, str) and key not in disabled]
    ours = {name: key for name, key in known.values.items() if key in on}
    others = [key for key in on if key not in ours.values()]
    plugins = list(plugins_in(target)) if others or known.values else []
    installed = {plugin.key for plugin in plugins}
    managed = config.value_at(config.read_managed_config(), ENABLED_PLUGINS)
    return Reading(
        values={key: key for key in others} | ours,
        strangers=tuple(_from_elsewhere(key, target) for key in others if key not in installed),
        overriding=dict.fromkeys([_MANAGED, *map(str, managed)], "") if isinstance(managed, list) else {},
        users={key: [plugin.folder] for plugin in plugins for key in (plugin.name, plugin.key)},
    )


def _lists(home: Home, settings: Mapping[str, Any]) -> tuple[list[Any], list[Any]]:
    """Hermes takes anything but a list for an empty one."""
    section = mapping_at(settings, home.config, "plugins")
    enabled, disabled = (
        items if isinstance(items := section.get(key), list) else [] for key in ("enabled", "disabled")
    )
    return enabled, disabled


def _from_elsewhere(key: str, target: Target) -> Stranger:
    value, ours = (Address(target.name, ENABLED_PLUGIN, name) for name in (key, key.rpartition("/")[2]))
    return listed(PLUGIN, target, key, "config.yaml")._replace(value=value, part_of=ours)


def _plan(scene: Scene) -> Decided:
    here, owned = scene.target.name, scene.owned
    # A rollback wants every item of its generation, also that of a plugin which the gate no longer admits.
    of_plugins = by_name(scene.wanted.trees, here, PLUGIN)
    of_settings = {name: key for name, key in scene.declared.items() if name not in of_plugins}
    held = {key: hold for key in of_settings.values() if (hold := _hold_on(key, scene))}
    wanted = {name: key for name, key in of_settings.items() if key not in held}
    wanted |= {name: FoundPlugin(name, tree.folder).key for name, tree in scene.after.trees_on(here, PLUGIN).items()}
    changes = []
    for name in sorted(owned.keys() - wanted):
        key = None if owned[name] in wanted.values() else owned[name]  # it may stay under another name
        changes.append(scene.change(name, "remove", "revoked" if _is_revoked(name, scene) else "no longer wanted", key))
    for name, key in sorted(wanted.items()):
        if name not in owned:
            action: Action = "adopt" if name in scene.live else "create"
            changes.append(scene.change(name, action, "in plugins.enabled", after=key))
        elif owned[name] != key:
            changes.append(scene.change(name, "update", f"now as {key}", owned[name], key))
        elif name not in scene.live:
            changes.append(scene.change(name, "repair", "it was disabled", after=key))
    warnings = [
        f"{Address(here, PLUGIN, name).full_label}: the managed scope overrides plugins.enabled, and leaves it out"
        for name, key in sorted(wanted.items())
        if scene.overriding and key not in scene.overriding
    ]
    return Decided(changes=changes, owned=wanted, held=list(held.values()), warnings=warnings)


def _hold_on(key: str, scene: Scene) -> Hold | None:
    """A setting must not switch on what is revoked, or code that has not met the gate."""
    here = scene.target.name
    address = Address(here, PLUGIN, key)
    if _is_revoked(key, scene):
        return Hold.at(address, "blocked", "revoked", "Take it out of the setting's `plugins.enabled`.")
    ours = {tree.folder for each in (scene.before, scene.after) for tree in each.trees_on(here, PLUGIN).values()}
    if folder := next((folder for folder in scene.users.get(key, ()) if folder not in ours), None):
        reason = f"a setting enables it, and Hermes would load plugins/{folder}, which nobody approved"
        return Hold.at(address, "conflict", reason, "Declare it under `plugins`, or move that directory away.")
    return None


def _is_revoked(key: str, scene: Scene) -> bool:
    return scene.wanted.desired.policy.revokes(enabled_by(key))


def _write(target: Target, changes: Sequence[ValueChange], _owned: Values, rescue: Rescuer) -> None:
    home = Home(target.root)
    on = [change.after for change in changes if change.after]
    off = [change.before for change in changes if change.before and change.before not in on]

    def edits_for(current: Mapping[str, Any]) -> config.KeyEdits:
        enabled, disabled = _lists(home, current)
        lists = {
            "enabled": (enabled, [*(k for k in enabled if k not in off), *(k for k in on if k not in enabled)]),
            "disabled": (disabled, [key for key in disabled if key not in on]),
        }
        return {("plugins", name): after or None for name, (before, after) in lists.items() if after != before}

    for change in changes:
        keep_displaced(change, change.before, rescue)
    config.edit_keys(home, edits_for, rescue)


ENABLED_PLUGINS_ITEM = ValueKind(
    about=About(
        name=ENABLED_PLUGIN,
        heading="Enabled plugins",
        agents=["hermes"],
        follows=PLUGIN,
        one_for_each=True,
        noun=("item of plugins.enabled", "items of plugins.enabled"),
        needs_restart=True,
    ),
    declared=_declared,
    read=_read,
    plan=_plan,
    write=_write,
)
