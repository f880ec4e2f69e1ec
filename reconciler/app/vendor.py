"""`vendor`: copy every pinned tree into the desired state, so that hosts need no upstream."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from reconciler.desired.edit import editing
from reconciler.desired.vendored import VAULT, path_of
from reconciler.desired.vendoring import copies_wanted, editing_vault, plan_vault
from reconciler.model.errors import InputError
from reconciler.model.overrides import with_group
from reconciler.storage.files import write_together


class Vendoring(NamedTuple):
    directory: str
    copied: Sequence[str]
    unchanged: Sequence[str]
    dropped: Sequence[str]  # directories that no pin needs
    barred: Sequence[str]  # revoked, or a FAIL


def vendor(state_folder: str | Path | None = None) -> Vendoring:
    """From then on, the commands that move a pin keep its copy in step. It also mends a copy that was edited."""
    with editing(state_folder) as state:
        if faults := list(state.stale_faults()):
            raise InputError.of(faults)
        wanted = copies_wanted(state, every_pin=True)
        edit = plan_vault(state, state, repair=True, every_pin=True)
        with editing_vault(state, state, edit):
            write_together(edit.files)
        names = {
            path_of(resource.name, group): with_group(resource.name, group)
            for group, _, resource in state.versions()
            if resource.index_name
        }
        return Vendoring(
            directory=state.folder.label(VAULT),
            copied=sorted(names[path] for path in edit.written),
            unchanged=sorted(names[path] for path in wanted.keys() - edit.written.keys()),
            dropped=[path.name for path in edit.dropped],
            barred=sorted(names[path] for path in names.keys() - wanted.keys()),
        )
