"""A Hermes profile's directory. An empty one is a profile. It holds the agent's own work, so it is never removed."""

import re
from collections.abc import Sequence

from reconciler.model.address import HOME, TARGET
from reconciler.model.inventory import Values
from reconciler.plan.changes import ValueChange
from reconciler.plan.inputs import Known, Reading
from reconciler.plan.kind import About, Decided, Scene, ValueKind
from reconciler.plan.target import Rescuer, Target, listed

_NAME = re.compile(r"[a-z0-9][a-z0-9_-]{0,63}")  # Hermes lists no other
_STAYS = "Declare it under `targets`, or delete it with `hermes profile delete`."


def _read(target: Target, _known: Known) -> Reading:
    profiles = [root.name for root in target.agent.profiles_of(target) if _NAME.fullmatch(root.name)]
    strangers = tuple(listed("profile", target, name, f"profiles/{name}", _STAYS) for name in profiles)
    return Reading({target.root.name: True} if target.root.is_dir() else {}, strangers=strangers)


def _plan(scene: Scene) -> Decided:
    target = scene.target
    if scene.live or target.name == HOME or target.name in scene.wanted.retired:
        return Decided(changes=[], owned={})
    return Decided(changes=[scene.change(target.root.name, "create", "it is a target")], owned={})


def _write(target: Target, _changes: Sequence[ValueChange], _owned: Values, _rescue: Rescuer) -> None:
    target.root.mkdir(mode=0o700, parents=True, exist_ok=True)  # as Hermes makes it: it will hold the profile's keys


PROFILE = ValueKind(
    about=About(name="profile", heading="Profile", agents=["hermes"], follows=TARGET),
    read=_read,
    plan=_plan,
    write=_write,
    shows_drift=False,
)
