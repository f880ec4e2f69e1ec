"""Hermes's hooks. Ours is the firewall's, for as long as a worker there has a firewall."""

from collections.abc import Sequence

from reconciler.hermes import config, hook
from reconciler.hermes.home import Home
from reconciler.kinds.hook.others import FIREWALL, read_others, take_out
from reconciler.model.inventory import Values
from reconciler.plan.changes import ValueChange
from reconciler.plan.inputs import Known, Reading
from reconciler.plan.kind import About, Decided, Scene, ValueKind
from reconciler.plan.target import Rescuer, Target

_WHY = "a worker has a firewall"


def _read(target: Target, known: Known) -> Reading:
    home, others = Home(target.root), read_others(target, known.owned.values())
    ours = {name: command for name, command in known.owned.items() if hook.hook_is_installed(home, command)}
    return others._replace(values={**others.values, **ours})


def _plan(scene: Scene) -> Decided:
    old = scene.owned.get(FIREWALL)
    if not any(worker["firewall"] for worker in scene.after.values_on(scene.target.name, "worker").values()):
        changes = [scene.change(FIREWALL, "remove", "no worker has a firewall", old)] if old else []
        return Decided(changes=changes, owned={})
    command = hook.hook_command(Home(scene.target.home))
    if old is None:
        changes = [scene.change(FIREWALL, "create", _reason(scene, command), old, command)]
    elif old != command:
        changes = [scene.change(FIREWALL, "update", _WHY, old, command)]
    elif scene.live.get(FIREWALL) != command:
        changes = [scene.change(FIREWALL, "repair", _reason(scene, command), old, command)]
    else:
        changes = []
    return Decided(changes=changes, owned={FIREWALL: command}, warnings=_warnings(command))


def _warnings(command: str) -> list[str]:
    if not hook.is_replaced_by_managed_scope(command):
        return []
    managed = config.managed_scope().config
    return [f"hooks.{hook.EVENT} of the managed scope, {managed}, replaces ours, so no worker with a firewall can run"]


def _reason(scene: Scene, command: str) -> str:
    commands = [
        value["entry"]["command"] for value in scene.live.values() if isinstance(value, dict) and "entry" in value
    ]
    if any(hook.is_firewall(other) and other != command for other in commands):
        return f"{_WHY}; it replaces the hook of another home or installation"
    return _WHY


def _write(target: Target, changes: Sequence[ValueChange], _owned: Values, rescue: Rescuer) -> None:
    home = Home(target.root)
    if quarantined := [change for change in changes if change.rescue]:
        take_out(target, quarantined, rescue)
    for change in (change for change in changes if not change.rescue):
        if change.after is None:
            hook.remove_hook(home, change.before, rescue)
        elif change.action == "update":
            hook.replace_hook(home, change.before, change.after, rescue)
        else:
            hook.install_hook(home, change.after, rescue)


HOOK = ValueKind(
    about=About(name="hook", heading="Hooks", agents=["hermes"], follows="worker", needs_restart=True),
    read=_read,
    plan=_plan,
    write=_write,
)
