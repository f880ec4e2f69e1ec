"""`remove`: take skills out of the desired state, with their pins and approvals."""

from collections.abc import Sequence
from pathlib import Path

from reconciler.app.asking import skills_matching
from reconciler.app.edits import Edit, Edits
from reconciler.desired.edit import editing, save
from reconciler.model.errors import Fault, InputError
from reconciler.storage.yaml_edit import DELETE


def remove(state_folder: str | Path | None, names: Sequence[str]) -> Edits:
    """`names` may be patterns. A local skill's directory stays. What an interrupted run left goes too."""
    with editing(state_folder) as state:
        recorded = [name for name in names if name in state.lock or name in state.desired.approvals]
        others = [name for name in names if name not in recorded]
        matched = [skill.name for skill in skills_matching(state.desired, others)] if others else []
        gone = list(dict.fromkeys([*recorded, *matched]))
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
