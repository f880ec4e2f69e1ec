"""`remove`: take resources out of the desired state, with their pins and approvals."""

from collections.abc import Collection, Iterator, Sequence
from pathlib import Path

from reconciler.app.asking import resources_matching
from reconciler.app.edits import Edit, Edits
from reconciler.desired.edit import deletions, editing, save
from reconciler.model.address import SETTING
from reconciler.model.errors import Fault, InputError
from reconciler.model.spec import Desired
from reconciler.storage.yaml_edit import DELETE


def remove(state_folder: str | Path | None, names: Sequence[str]) -> Edits:
    """`names` may be patterns. A local directory or file stays. What an interrupted run left goes too."""
    with editing(state_folder) as state:
        desired = state.desired
        settings = [name for name in desired.data.get("settings", ()) if f"{SETTING}/{name}" in names]
        recorded = [name for name in names if name in state.lock or name in desired.approvals]
        others = [name for name in names if name not in (*recorded, *(f"{SETTING}/{each}" for each in settings))]
        matched = [resource.name for resource in resources_matching(desired, others)] if others else []
        gone = list(dict.fromkeys([*recorded, *matched]))
        if in_use := list(_uses(desired, gone)):
            raise InputError.of(in_use)
        entries = {**deletions(desired, gone), **{("settings", name): DELETE for name in settings}}
        files = save(state, entries, {name: pin for name, pin in state.lock.items() if name not in gone})
        gone += [f"{SETTING}/{name}" for name in settings]
        return Edits([Edit(name, "removed", previous=state.lock.get(name)) for name in gone], files)


def _uses(desired: Desired, gone: Collection[str]) -> Iterator[Fault]:
    for (section, key), skills in desired.skill_users.items():
        noun, place = section.removesuffix("s").replace("_", " "), desired.places.get(f"{section}/{key}/skills")
        if f"{section.removesuffix('s')}/{key}" not in gone:
            for name in (name for name in skills if name in gone):
                yield Fault(
                    "reference", f"{noun} '{key}' uses '{name}'", f"Take it out of the {noun}'s `skills` first.", place
                )
