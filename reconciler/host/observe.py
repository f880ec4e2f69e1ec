"""Looking at a host. Every owned byte is hashed on every run; nothing is written."""

import os
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path

from reconciler.kinds.registry import tree_kinds, value_kinds
from reconciler.model.address import HOME, SKILL, Address
from reconciler.model.errors import Fault, InputError, disk_fault
from reconciler.model.inventory import Installed, Inventory, by_name
from reconciler.model.tree import parents_of
from reconciler.plan.inputs import Observed, Reading, SeenTrees
from reconciler.plan.kind import TreeKind
from reconciler.plan.target import SurveyRequest, Target
from reconciler.storage.files import nearest_existing, real
from reconciler.storage.folders import UNREADABLE, scan


def observe(
    targets: Mapping[str, Target], inventory: Inventory, wanted: Mapping[Address, Installed] | None = None
) -> Observed:
    """The targets, as far as they concern what we own and the `wanted` trees. What cannot be read stops no other."""
    ours = owned_folders(targets, inventory)
    request = SurveyRequest(ours=(), names={}, roots=[target.root for target in targets.values()], ours_elsewhere=ours)
    trees: dict[tuple[str, str], SeenTrees] = {}
    values: dict[tuple[str, str], Reading] = {}
    errors: list[Fault] = []
    for target in targets.values():
        try:
            target_trees = dict(_see_trees(target, inventory, wanted or {}, request))
            readings, faults = _read_values(target, inventory)
        except OSError as error:
            errors.append(disk_fault(error))
        else:
            trees |= target_trees
            values |= readings
            errors += [fault for seen in target_trees.values() for fault in seen.unreadable.values()]
            errors += faults
    return Observed(trees, values, tuple(dict.fromkeys(errors)))


def owned_folders(targets: Mapping[str, Target], inventory: Inventory) -> dict[Path, set[str]]:
    """By each skills root, with its links resolved."""
    return {
        real(target.skills): {tree.folder for tree in inventory.trees_on(name, SKILL).values()}
        for name, target in targets.items()
    }


def _see_trees(
    target: Target, inventory: Inventory, wanted: Mapping[Address, Installed], request: SurveyRequest
) -> Iterator[tuple[tuple[str, str], SeenTrees]]:
    for kind in tree_kinds():
        if kind.about.is_for(target):
            key = target.name, kind.about.name
            yield key, _see(kind, target, inventory.trees_on(*key).values(), by_name(wanted, *key).values(), request)


def _see(
    kind: TreeKind, target: Target, owned: Collection[Installed], wanted: Collection[Installed], request: SurveyRequest
) -> SeenTrees:
    root = kind.root(target)
    require_readable(root, target)
    names = {tree.folder: tree.name for tree in (*owned, *wanted)}
    folders, unreadable = {}, {}
    for folder in names:
        try:
            if (live := scan(f"{root}/{folder}")) is not None:
                folders[folder] = live
        except OSError as error:
            folders[folder], unreadable[folder] = UNREADABLE, disk_fault(error)
    return SeenTrees(
        root=real(root),
        folders=folders,
        unreadable=unreadable,
        unusable=dict(_unusable_categories(root, names)),
        survey=kind.survey(target, request._replace(ours={tree.folder for tree in owned}, names=names)),
    )


def require_readable(root: Path, target: Target) -> None:
    """A directory that cannot be listed, or a link to a disk that is away, must not pass for an empty one."""
    nearest = nearest_existing(root)
    if target.name == HOME and not nearest.exists():
        return  # the first apply creates what the home's link points at
    if nearest == root or not nearest.is_dir():
        os.scandir(nearest).close()


def _read_values(target: Target, inventory: Inventory) -> tuple[dict[tuple[str, str], Reading], list[Fault]]:
    readings, faults = {}, list[Fault]()
    for kind in value_kinds():
        if kind.about.is_for(target):
            key = target.name, kind.about.name
            try:
                readings[key] = kind.read(target, inventory.values_on(*key))
            except InputError as error:
                if error.code == "newer_format":
                    raise
                faults += error.faults
    return readings, faults


def _unusable_categories(root: Path, folders: Collection[str]) -> Iterator[tuple[str, str]]:
    for category in {parent for folder in folders for parent in parents_of(folder)}:
        path = root / category
        if not os.path.isdir(path):
            if os.path.lexists(path):
                yield category, "a file"
        elif path.stat().st_dev != root.stat().st_dev:
            yield category, "on another file system"
