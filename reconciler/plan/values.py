"""Values that are declared, by the same table of ownership as trees."""

from collections.abc import Callable, Iterable, Sequence
from shlex import quote
from typing import Any, NamedTuple, assert_never

from reconciler.model.address import Address, rescued_as
from reconciler.model.differences import shown_value
from reconciler.model.inventory import Values, canonical, same_value
from reconciler.plan.changes import Hold, ValueChange
from reconciler.plan.kind import Decided, Scene
from reconciler.plan.table import row_for
from reconciler.plan.target import Rescuer, Stranger, Target, listed


class Wish(NamedTuple):
    """A value that should be there, and what may be overwritten for it."""

    value: Any
    adopt: bool  # someone else's value
    repair: bool  # an edit of ours


def plan_declared(scene: Scene) -> Decided:
    """For a kind with a section of its own, and nothing more to say."""
    repair = scene.wanted.desired.policy.on_drift == "repair"
    wishes = {
        name: Wish(value, adopt=scene.overrides.adopts(scene.address(name)), repair=repair)
        for name, value in scene.declared.items()
    }
    return plan_wishes(scene, wishes)


def plan_wishes(scene: Scene, wishes: dict[str, Wish], is_guarded: Callable[[str], bool] = lambda _: True) -> Decided:
    """An owned value that has no wish is removed. `is_guarded` says whether that counts towards the limit."""
    owned = scene.owned
    changes, held, after = [], [], dict(owned)
    for name in sorted(owned.keys() - wishes.keys()):
        if scene.address(name) not in scene.spared:
            live = scene.live.get(name)
            edited = live is not None and not same_value(live, owned[name])
            removal = scene.change(name, "remove", scene.wanted.why_unwanted or "no longer declared", before=live)
            changes.append(removal._replace(rescue=edited, guarded=is_guarded(name)))
            del after[name]
    for name, wish in sorted(wishes.items()):
        step = _step(scene, name, wish, owned)
        if step and name in scene.obstacles:
            step = Hold.at(scene.address(name), "conflict", *scene.obstacles[name])
        if isinstance(step, Hold):
            held.append(step)
            continue
        after[name] = wish.value
        if step:
            changes.append(step)
    return Decided(changes=changes, owned=after, held=held)


def _step(scene: Scene, name: str, wish: Wish, owned: Values) -> ValueChange | Hold | None:
    address, live = scene.address(name), scene.live.get(name)
    change = scene.change(name, "update", before=live, after=wish.value)
    remedy = f"Rescue that value and set ours with --adopt {quote(address.full_label)}."
    row = row_for(
        owned=name in owned,
        present=live is not None,
        equals_desired=same_value(live, wish.value),
        equals_last_applied=same_value(live, owned.get(name)),
    )
    match row:
        case "create" | "adopt" | "update":
            return change._replace(action=row)
        case "restore":
            return change._replace(action="repair", reason="missing")
        case "conflict":
            if wish.adopt:
                return change._replace(action="adopt", reason="was set by a person", rescue=True)
            return Hold.at(address, "conflict", "was set to another value by a person", remedy)
        case "drift":
            if wish.adopt or wish.repair:
                return change._replace(action="repair", reason="edited on this host", rescue=True)
            return Hold.at(address, "drift", "edited on this host", remedy)
        case "nothing":
            return None
        case _:
            assert_never(row)


def keep_displaced(change: ValueChange, live: Any, rescue: Rescuer) -> None:
    """Rescue the live value when the plan says so, and when it was edited since the plan."""
    if live is not None and (change.rescue or not same_value(live, change.before)):
        rescue.keep_bytes(rescued_as(change.kind, change.name), canonical(live).encode() + b"\n", ".json")


class Writing:
    """For a file that may be saved meanwhile, so that an edit is made again. No value is rescued twice."""

    def __init__(self, changes: Sequence[ValueChange], rescue: Rescuer) -> None:
        self._changes, self._rescue = changes, rescue
        self._seen: dict[str, Any] = {}

    def over(self, live: Values) -> dict[str, Any]:
        """The values that are still to be set, or to be deleted where they are None."""
        for change in self._changes:
            if not same_value(live.get(change.name), self._seen.get(change.name)):
                keep_displaced(change, live.get(change.name), self._rescue)
                self._seen[change.name] = live.get(change.name)
        return {c.name: c.after for c in self._changes if not same_value(live.get(c.name), c.after)}


def overrides_in(scene: Scene) -> list[str]:
    """A warning for each wanted value that will have no effect."""
    return [
        f"{scene.address(name).full_label}: the managed scope overrides it with {scene.overriding[name]}"
        for name in sorted(scene.declared.keys() & scene.overriding.keys())
    ]


def strangers_among(kind: str, target: Target, names: Iterable[str], place: str) -> tuple[Stranger, ...]:
    """One for each live value. The engine drops those that we own."""
    return tuple(listed(kind, target, name, place)._replace(value=Address(target.name, kind, name)) for name in names)


def describe_value(change: ValueChange) -> str:
    """An old value is shown only when it was ours: a person's may be a secret."""
    if change.action == "update":
        return f"{shown_value(change.before)} -> {shown_value(change.after)}"
    return "" if change.after is None else shown_value(change.after)
