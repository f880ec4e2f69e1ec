"""`vendor`: copy every pinned tree into the desired state, so that hosts need no upstream."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from reconciler.desired.edit import editing
from reconciler.desired.lockfile import stale_faults
from reconciler.desired.vendored import VAULT
from reconciler.desired.vendoring import editing_vault, pins_to_vendor, plan_vault
from reconciler.model.errors import InputError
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
        desired, lock = state.desired, state.lock
        if faults := list(stale_faults(desired, lock, state.servers)):
            raise InputError.of(faults)
        wanted = pins_to_vendor(state, desired, lock, every_pin=True)
        edit = plan_vault(state, desired, lock, repair=True, every_pin=True)
        with editing_vault(state, edit):
            write_together(edit.files)
        return Vendoring(
            directory=state.folder.label(VAULT),
            copied=sorted(edit.written),
            unchanged=sorted(wanted.keys() - edit.written.keys()),
            dropped=[path.name for path in edit.dropped],
            barred=sorted(lock.keys() - wanted.keys()),
        )
