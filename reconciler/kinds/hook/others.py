"""The hooks of a Hermes target that are not ours: commands in config.yaml, and handlers in `hooks/`."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from reconciler.hermes import config
from reconciler.hermes.home import Home
from reconciler.hermes.hook import EVENT, is_firewall
from reconciler.model.address import SETTING, Address, rescued_as
from reconciler.model.hooks import HOOK, named_hooks
from reconciler.plan.changes import ValueChange
from reconciler.plan.inputs import Reading
from reconciler.plan.target import Rescuer, Target
from reconciler.plan.values import Writing, strangers_among

FIREWALL = "firewall"


def read_others(target: Target, our_commands: Collection[str]) -> Reading:
    in_config = _shell_hooks(config.read_config(Home(target.root)))
    shell = {name: hook for name, hook in in_config.items() if hook["entry"]["command"] not in our_commands}
    folders = {file.parent.name: {"folder": file.parent.name} for file in target.root.glob("hooks/*/HOOK.yaml")}
    strangers = [
        stranger._replace(part_of=_whole_of(target, shell[stranger.name]))
        for stranger in strangers_among(HOOK, target, shell, "config.yaml")
    ]
    for name in sorted(folders):
        strangers += strangers_among(HOOK, target, [name], f"hooks/{name}")
    return Reading(shell | folders, strangers=tuple(strangers))


def _whole_of(target: Target, hook: Mapping[str, Any]) -> Address:
    """A firewall hook that came with a cloned profile gives way to ours, once we have one."""
    if hook["event"] == EVENT and is_firewall(hook["entry"]["command"]):
        return Address(target.name, HOOK, FIREWALL)
    return Address(target.name, SETTING, f"hooks.{hook['event']}")


def take_out(target: Target, changes: Sequence[ValueChange], rescue: Rescuer) -> None:
    for change in changes:
        if "folder" in change.before and (folder := target.root / "hooks" / change.name).exists():
            rescue.take_folder(rescued_as(HOOK, change.name), folder)
    writing = Writing([change for change in changes if "event" in change.before], rescue)

    def edits_for(current: Mapping[str, Any]) -> config.KeyEdits:
        hooks = _shell_hooks(current)
        gone = writing.over(hooks)
        events = {hooks[name]["event"] for name in gone}
        named = {event: named_hooks(event, current["hooks"][event]) for event in events}
        return {("hooks", event): [e for name, e in named[event] if name not in gone] or None for event in events}

    config.edit_keys(Home(target.root), edits_for, rescue)


def _shell_hooks(settings: Mapping[str, Any]) -> dict[str, dict[str, Any]]:
    events = settings.get("hooks")
    return {
        name: {"event": event, "entry": entry}
        for event, entries in (events.items() if isinstance(events, dict) else ())
        for name, entry in named_hooks(event, entries)
        if name
    }
