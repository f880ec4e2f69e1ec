"""A line in Hermes's bundled manifest for each of our skills, where `policy.manifest` asks for it."""

from collections.abc import Sequence

from reconciler.hermes.home import Home
from reconciler.model.address import SKILL
from reconciler.model.inventory import Values
from reconciler.plan.changes import ValueChange
from reconciler.plan.inputs import Known, Reading
from reconciler.plan.kind import About, Decided, Scene, ValueKind
from reconciler.plan.target import Rescuer, Target
from reconciler.targets.hermes import manifest


def _read(target: Target, _known: Known) -> Reading:
    """Whether each line is ours."""
    return Reading({name: tag == manifest.TAG for name, tag in manifest.read_manifest(Home(target.root)).items()})


def _plan(scene: Scene) -> Decided:
    """Someone else's line of that name serves as well as ours, and stays."""
    skills = scene.after.trees_on(scene.target.name, SKILL) if scene.wanted.desired.policy.manifest else {}
    listed = sorted(name for name in skills if ":" not in name)  # a line's name ends at its first colon
    absent, owned = [name for name in listed if name not in scene.live], scene.owned
    surplus = sorted(name for name, ours in scene.live.items() if ours and name not in skills)
    created = [scene.change(name, "create", "policy.manifest") for name in absent if name not in owned]
    removed = [scene.change(name, "remove", "follows its skill and the policy") for name in surplus]
    # Hermes's sync drops our lines as a matter of course, so putting them back is no change.
    relisted = [scene.change(name, "repair") for name in absent if name in owned]
    return Decided(changes=[*created, *removed], owned=dict.fromkeys(listed, True), upkeep=relisted)


def _write(target: Target, changes: Sequence[ValueChange], _owned: Values, _rescue: Rescuer) -> None:
    removed = {change.name for change in changes if change.action == "remove"}
    manifest.update_manifest(Home(target.root), {change.name for change in changes} - removed, removed)


MANIFEST_LINE = ValueKind(
    about=About(
        name="manifest",
        heading="Manifest",
        agents=["hermes"],
        follows=SKILL,
        one_for_each=True,
        noun=("manifest line", "manifest lines"),
    ),
    read=_read,
    plan=_plan,
    write=_write,
    shows_drift=False,
)
