"""A Curator pin for each of our skills. The owned value is what the pin replaced, which a removal puts back."""

from collections.abc import Sequence

from reconciler.hermes.home import Home
from reconciler.model.address import SKILL
from reconciler.model.inventory import Values
from reconciler.plan.changes import ValueChange
from reconciler.plan.inputs import Known, Reading
from reconciler.plan.kind import About, Decided, Scene, ValueKind
from reconciler.plan.target import Rescuer, Target
from reconciler.targets.hermes import curator


def _read(target: Target, _known: Known) -> Reading:
    home = Home(target.root)
    usage = curator.read_usage(home)
    if usage is None:
        return Reading({}, (f"{curator.usage_file(home)} is corrupt; apply rescues it and writes our pins again",))
    return Reading(usage)


def _plan(scene: Scene) -> Decided:
    skills, owned = scene.after.trees_on(scene.target.name, SKILL), scene.owned
    changes, after = [], {}
    for name in sorted(skills):
        record = scene.live.get(name)
        after[name] = owned[name] if name in owned else curator.earlier_fields(record)
        if name not in owned:
            changes.append(scene.change(name, "create", "keeps the Curator away"))
        elif not curator.is_pinned(record):
            changes.append(scene.change(name, "repair", "it was unpinned"))
    changes += [scene.change(name, "remove", "follows its skill") for name in sorted(owned.keys() - skills.keys())]
    return Decided(changes=changes, owned=after)


def _write(target: Target, changes: Sequence[ValueChange], owned: Values, rescue: Rescuer) -> None:
    home = Home(target.root)
    curator.pin(home, [change.name for change in changes if change.action != "remove"], rescue.keep_file)
    earlier = {change.name: owned[change.name] for change in changes if change.action == "remove"}
    if curator.usage_file(home).exists():  # a profile that was deleted stays deleted
        curator.unpin(home, earlier, rescue.keep_file)


CURATOR_PIN = ValueKind(
    about=About(
        name="pin",
        heading="Curator pins",
        agents=["hermes"],
        follows=SKILL,
        one_for_each=True,
        noun=("Curator pin", "Curator pins"),
    ),
    read=_read,
    plan=_plan,
    write=_write,
    is_intact=lambda _replaced, record: curator.is_pinned(record),
)
