"""Looking at a host. Every owned byte is hashed on every run; nothing is written."""

import os
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from reconciler.kinds.registry import tree_kinds, value_kinds
from reconciler.model.address import HOME, SKILL, Address
from reconciler.model.errors import Fault, InputError, disk_fault
from reconciler.model.inventory import Installed, Inventory, by_name
from reconciler.model.tree import parents_of
from reconciler.plan.inputs import Known, Observed, Reading, SeenTrees
from reconciler.plan.kind import TreeKind, ValueKind
from reconciler.plan.target import Stranger, SurveyRequest, Target
from reconciler.plan.unmanaged import is_owned
from reconciler.storage.files import nearest_existing, real
from reconciler.storage.folders import UNREADABLE, scan


def observe(
    targets: Mapping[str, Target],
    inventory: Inventory,
    wanted: Mapping[Address, Installed] | None = None,
    wanted_values: Mapping[Address, Any] | None = None,
    *,
    ours_elsewhere: Mapping[Path, Collection[str]] | None = None,
) -> Observed:
    """What we own or want on the targets, and what else they have. What cannot be read stops no other."""
    roots, ours = [target.root for target in targets.values()], ours_elsewhere or owned_folders(targets, inventory)
    request = SurveyRequest(ours=(), names={}, roots=roots, ours_elsewhere=ours)
    look = _Look(targets, inventory, wanted or {}, wanted_values or {}, request)
    for target in targets.values():
        with look.despite_faults():
            require_readable(target.skills, target)
            look.at(target)
    return look.observed()


class _Look:
    def __init__(
        self,
        targets: Mapping[str, Target],
        inventory: Inventory,
        wanted: Mapping[Address, Installed],
        wanted_values: Mapping[Address, Any],
        request: SurveyRequest,
    ) -> None:
        self._targets, self._inventory, self._wanted, self._wanted_values = targets, inventory, wanted, wanted_values
        self._request = request
        self._in_use = {(address.target, address.kind) for address in (*inventory.trees, *wanted)}
        self._trees: dict[tuple[str, str], SeenTrees] = {}
        self._values: dict[tuple[str, str], Reading] = {}
        self._strangers: list[Stranger] = []
        self._errors: list[Fault] = []

    def at(self, target: Target) -> None:
        for tree_kind in tree_kinds():
            if tree_kind.about.is_for(target) and self._has_the_root(tree_kind, target):
                with self.despite_faults():
                    self._see_trees(tree_kind, target)
        for kind in value_kinds():
            if kind.about.is_for(target):
                with self.despite_faults():
                    self._read_values(kind, target)
        with self.despite_faults():
            self._strangers += target.agent.extras(target)

    def observed(self) -> Observed:
        strangers = tuple(stranger for stranger in self._strangers if not self._is_ours(stranger))
        return Observed(self._trees, self._values, tuple(dict.fromkeys(self._errors)), strangers)

    def _is_ours(self, stranger: Stranger) -> bool:
        """A profile is ours when it is a target."""
        if stranger.has_files:
            return False
        is_target = self._targets[stranger.target].root / stranger.folder in self._request.roots
        return is_target or is_owned(stranger, self._inventory)

    @contextmanager
    def despite_faults(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            self._errors.append(disk_fault(error))
        except InputError as error:
            if error.code == "newer_format":
                raise
            self._errors += error.faults

    def _has_the_root(self, kind: TreeKind, target: Target) -> bool:
        """Of targets that share a directory through a link, one has the trees there."""
        root = real(kind.root(target))
        sharing = [name for name, other in self._targets.items() if real(kind.root(other)) == root]
        using = [name for name in sharing if (name, kind.about.name) in self._in_use]
        return target.name in (using or sharing[:1])

    def _see_trees(self, kind: TreeKind, target: Target) -> None:
        key = target.name, kind.about.name
        owned, wanted = self._inventory.trees_on(*key).values(), by_name(self._wanted, *key).values()
        self._trees[key] = seen = _see(kind, target, owned, wanted, self._request)
        self._strangers += seen.survey.strangers
        self._errors += seen.unreadable.values()

    def _read_values(self, kind: ValueKind, target: Target) -> None:
        key = target.name, kind.about.name
        known = Known(owned=self._inventory.values_on(*key), wanted=by_name(self._wanted_values, *key))
        self._values[key] = kind.read(target, known)
        self._strangers += self._values[key].strangers


def owned_folders(targets: Mapping[str, Target], inventory: Inventory) -> dict[Path, set[str]]:
    """By each skills root, with its links resolved."""
    folders: dict[Path, set[str]] = {}
    for name, target in targets.items():
        ours = folders.setdefault(real(target.skills), set())
        ours.update(tree.folder for tree in inventory.trees_on(name, SKILL).values())
    return folders


def _see(
    kind: TreeKind, target: Target, owned: Collection[Installed], wanted: Collection[Installed], request: SurveyRequest
) -> SeenTrees:
    root = kind.root(target)
    require_readable(root, target)
    names = {tree.folder: tree.name for tree in (*owned, *wanted)}
    ours = {*(tree.folder for tree in owned), *request.ours_elsewhere.get(real(root), ())}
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
        survey=kind.survey(target, request._replace(ours=ours, names=names)),
    )


def require_readable(root: Path, target: Target) -> None:
    """A directory that cannot be listed, or a link to a disk that is away, must not pass for an empty one."""
    nearest = nearest_existing(root)
    if target.name == HOME and not nearest.exists():
        return  # the first apply creates what the home's link points at
    if nearest == root or not nearest.is_dir():
        os.scandir(nearest).close()


def _unusable_categories(root: Path, folders: Collection[str]) -> Iterator[tuple[str, str]]:
    for category in {parent for folder in folders for parent in parents_of(folder)}:
        path = root / category
        if not os.path.isdir(path):
            if os.path.lexists(path):
                yield category, "a file"
        elif path.stat().st_dev != root.stat().st_dev:
            yield category, "on another file system"
