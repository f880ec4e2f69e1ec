"""What an editing command that was killed leaves in a working directory."""

import contextlib
import os
from pathlib import Path

from reconciler.desired.vendored import VAULT
from reconciler.model.spec import Desired
from reconciler.storage.files import real, sweep_temporary_files, temporaries_in
from reconciler.storage.folders import delete

NEW = "new"  # the ending of a directory that is being written or deleted
OLD = "old"  # that of a local skill, whole, while its replacement moves in


def clear_leftovers(base: Path, desired: Desired) -> None:
    """The caller keeps other editing commands out. A skill that was moved aside and not replaced is put back."""
    base = real(base)
    parents = {real(base / resource.local).parent for resource in desired.resources.values() if resource.local}
    for directory in {base, real(base / "skills"), real(base / VAULT), *parents}:
        if directory.is_relative_to(base):
            _clear(directory)


def _clear(directory: Path) -> None:
    sweep_temporary_files(directory)
    for old, resource in temporaries_in(directory, OLD).items():
        if not os.path.lexists(resource):
            os.rename(old, resource)
    for leftover in (*temporaries_in(directory, OLD), *temporaries_in(directory, NEW)):
        with contextlib.suppress(OSError):
            delete(leftover)
