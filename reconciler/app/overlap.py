"""Keeping our own files out of the skills: an agent would load them, and a swap could take its own source away."""

from collections.abc import Iterable
from itertools import product
from pathlib import Path

from reconciler.desired.folders import WorkingFolder
from reconciler.desired.state import State
from reconciler.hermes.home import Home
from reconciler.kinds.registry import tree_kinds
from reconciler.model.bases import MOUNT
from reconciler.model.errors import InputError, Place
from reconciler.plan.target import Target
from reconciler.storage.cache import cache_root
from reconciler.storage.files import real


def refuse_overlap_with_home(home: Home, state: Path | None = None) -> None:
    what = f"the skills or the records of the home {home.root}"
    _refuse_inside(home.ours, home.skills, what)
    for path in filter(None, (cache_root(), state)):
        _refuse_inside(path, home.skills, what)
        _refuse_inside(path, home.ours, what)


def refuse_overlap_with_targets(state: State, targets: Iterable[Target]) -> None:
    if not isinstance(state.folder, WorkingFolder):
        return
    folder = state.folder.path
    local = [
        folder / resource.local
        for resource in state.desired.resources.values()
        if resource.local and MOUNT not in resource.local
    ]
    for target, kind in product(targets, tree_kinds()):
        if kind.about.is_for(target):
            root, what = kind.root(target), f"the {kind.about.section} of the target {target.name}, in {target.root}"
            for path in (folder, *local):
                _refuse_inside(path, root, what)
            for path in local:
                if real(root).is_relative_to(real(path)):
                    raise _overlap(path, what)


def _refuse_inside(path: Path, folder: Path, what: str) -> None:
    if real(path).is_relative_to(real(folder)):
        raise _overlap(path, what)


def _overlap(path: Path, what: str) -> InputError:
    return InputError("overlap", f"it overlaps {what}", "Keep them in separate directories.", Place(str(path)))
