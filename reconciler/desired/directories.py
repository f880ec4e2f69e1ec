"""Putting whole directories into a desired state."""

import os
import shutil
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import NamedTuple

from reconciler.desired.leftovers import NEW, OLD
from reconciler.model.tree import Tree
from reconciler.storage.files import temporary_for
from reconciler.storage.folders import delete, write_tree


class Replacement(NamedTuple):
    tree: Tree
    spared: Sequence[str] = ()  # files of the old directory that stay


@contextmanager
def placed(folders: Mapping[Path, Replacement] | Iterable[tuple[Path, Replacement]]) -> Iterator[None]:
    """Write each directory. Should one fail, or the body, all are put back as they were."""
    displaced = []
    with ExitStack() as undo:
        for target, replacement in folders.items() if isinstance(folders, Mapping) else folders:
            new, old = temporary_for(target, NEW), temporary_for(target, OLD)
            undo.callback(delete, new)
            _write(new, replacement, target)
            if os.path.lexists(target):
                os.rename(target, old)
                undo.callback(os.rename, old, target)
                displaced.append(old)
            os.rename(new, target)
            undo.callback(delete, target)
        yield
        undo.pop_all()
    for old in displaced:
        discard(old)


def discard(folder: Path) -> None:
    """It is renamed first, so that half of it is never taken for a skill or put back."""
    doomed = temporary_for(folder, NEW)
    os.rename(folder, doomed)
    delete(doomed)


def _write(new: Path, replacement: Replacement, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    write_tree(new, replacement.tree)
    for path in replacement.spared:
        (new / path).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy2(target / path, new / path, follow_symlinks=False)
