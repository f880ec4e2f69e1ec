"""Carrying out the changes to pins, manifest lines, config keys, workers and the hook."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from reconciler.hermes import config, hub, manifest, pins
from reconciler.hermes.home import Home
from reconciler.host import registry
from reconciler.host.observe import config_values
from reconciler.host.rescue import Rescue
from reconciler.model.inventory import Inventory, canonical
from reconciler.model.worker import Worker
from reconciler.plan.changes import Plan, SkillChange, ValueChange
from reconciler.storage.records import DamagedError

Changes = Sequence[ValueChange]


class Step(NamedTuple):
    select: Callable[[Plan], Changes]
    perform: Callable[[Home, Changes, Inventory, Rescue], None]


def with_earlier_pins(home: Home, plan: Plan, inventory: Inventory) -> Inventory:
    """Note what each new pin is about to replace, so that a removal can put it back."""
    names = [change.name for change in plan.of_kind("pin") if change.action == "create"]
    usage = (pins.read_usage(home) or {}) if names else {}
    return inventory._replace(pins={**inventory.pins, **{name: pins.earlier_fields(usage.get(name)) for name in names}})


def release_from_hub(home: Home, change: SkillChange, rescue: Rescue) -> None:
    """Otherwise the hub's `update` and `uninstall` would still own an adopted skill."""
    folders, installs = {change.source, *change.displaces}, hub.read_hub(home) or {}
    names = {name for name, entry in installs.items() if hub.folder_of(name, entry) in folders}
    if change.action == "adopt":
        names |= installs.keys() & {change.name}
    if names:
        rescue.keep_bytes(f"hub-lock.{change.name}", canonical({n: installs[n] for n in names}).encode(), ".json")
        hub.forget(home, names)


def _pin(home: Home, changes: Changes, _: Inventory, rescue: Rescue) -> None:
    pins.pin(home, [change.name for change in changes], rescue.keep_file)


def _unpin(home: Home, changes: Changes, inventory: Inventory, rescue: Rescue) -> None:
    pins.unpin(home, {change.name: inventory.pins[change.name] for change in changes}, rescue.keep_file)


def _list(home: Home, changes: Changes, _: Inventory, __: Rescue) -> None:
    removed = {change.name for change in changes if change.action == "remove"}
    manifest.update_manifest(home, {change.name for change in changes} - removed, removed)


def _configure(home: Home, changes: Changes, _: Inventory, rescue: Rescue) -> None:
    from reconciler.storage.yaml_edit import DELETE

    # A value may have been edited since the plan, as a folder may.
    now = config_values(config.read_config(home), [change.name for change in changes])
    late = [c for c in changes if c.name in now and canonical(now[c.name]) != canonical(c.before)]
    _keep_displaced([*changes, *(c._replace(before=now[c.name], rescue=True) for c in late)], rescue)
    edits = [change for change in changes if canonical(change.before) != canonical(change.after)]
    config.edit_config(home, {config.setting_path(c.name): DELETE if c.after is None else c.after for c in edits})


def _register(home: Home, changes: Changes, _: Inventory, rescue: Rescue) -> None:
    _keep_displaced(changes, rescue)
    try:
        workers = registry.read_workers(home)
    except DamagedError:
        rescue.keep_file(home.ours / registry.FILE)
        workers = {}
    for change in changes:
        workers.pop(change.name, None)
        if change.after is not None:
            workers[change.name] = Worker.from_data(change.name, change.after)
    registry.write_workers(home, workers)


def _hook(home: Home, changes: Changes, _: Inventory, __: Rescue) -> None:
    from reconciler.hermes.hook import install_hook, remove_hook

    (change,) = changes
    if change.after:
        install_hook(home, change.after)
    if change.before and change.before != change.after:
        remove_hook(home, change.before)


def _keep_displaced(changes: Changes, rescue: Rescue) -> None:
    for change in changes:
        if change.rescue:
            rescue.keep_bytes(f"{change.kind}.{change.name}", canonical(change.before).encode() + b"\n", ".json")


def _manifest_changes(plan: Plan) -> Changes:
    return [*plan.of_kind("manifest"), *(ValueChange("manifest", name, "repair") for name in plan.relist)]


# A skill is pinned before it appears and unpinned after it has gone, so the Curator never sees it bare.
BEFORE_SKILLS = (Step(lambda plan: [c for c in plan.of_kind("pin") if c.action != "remove"], _pin),)
AFTER_SKILLS = (
    Step(_manifest_changes, _list),
    Step(lambda plan: [c for c in plan.of_kind("pin") if c.action == "remove"], _unpin),
    Step(lambda plan: plan.of_kind("config"), _configure),
    Step(lambda plan: plan.of_kind("hook"), _hook),
    Step(lambda plan: plan.of_kind("worker"), _register),
)
