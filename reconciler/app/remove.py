"""`remove`: take skills out of the desired state, with their pins and approvals."""

from collections.abc import Sequence
from pathlib import Path

from reconciler.app.edits import Edit, Edits
from reconciler.app.lock import declared_as
from reconciler.desired.edit import editing, save
from reconciler.model.errors import Fault, InputError
from reconciler.storage.yaml_edit import DELETE


def remove(state_folder: str | Path | None, names: Sequence[str]) -> Edits:
    """A local skill's directory stays. A pin or an approval that an interrupted run left is removed too."""
    with editing(state_folder) as state:
        gone = list(dict.fromkeys(names))
        recorded = {*state.lock, *state.desired.approvals}
        declared_as(state.desired, [name for name in gone if name not in recorded])  # raises for an unknown name
        in_use = [
            Fault(
                "reference",
                f"worker '{worker.id}' uses '{name}'",
                "Take it out of the worker's `skills` first.",
                state.desired.places.get(f"workers/{worker.id}/skills"),
            )
            for worker in state.desired.workers.values()
            for name in worker.skills
            if name in gone
        ]
        if in_use:
            raise InputError.of(in_use)
        entries = {(section, name): DELETE for section in ("skills", "approvals") for name in gone}
        files = save(state, entries, {name: pin for name, pin in state.lock.items() if name not in gone})
        return Edits([Edit(name, "removed", previous=state.lock.get(name)) for name in gone], files)
