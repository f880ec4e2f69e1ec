"""Putting whole directories in and out of a target, so that a kill at any instant tears none.

new/    trees being written, and not yet live
out/    what left a target, until it is hashed and, unless the vault has it, rescued
trash/  what is being deleted
"""

import contextlib
import errno
import os
from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path

from reconciler.host.rescue import Rescue
from reconciler.model.address import SKILL, label_of, rescued_as
from reconciler.model.gated import bare_name
from reconciler.model.inventory import Installed, Inventory
from reconciler.model.litter import matches
from reconciler.model.names import folder_name
from reconciler.model.tree import Tree
from reconciler.plan.kind import TreeKind
from reconciler.plan.target import Target
from reconciler.storage.files import flush, nearest_existing, real
from reconciler.storage.folders import (
    UNREADABLE,
    delete_all_that_can_be,
    exchange,
    flush_trees,
    is_being_written,
    make_movable,
    scan,
    write_tree,
)
from reconciler.storage.store import Store


class Staging:
    """For one kind on one target."""

    def __init__(self, kind: TreeKind, target: Target, rescue: Rescue) -> None:
        self._key = target.name, kind.about.name
        self._live, self._rescue = kind.root(target), rescue.of_target(target.name)
        self._places = staging_places(kind, target)
        self._root = self._places[0]
        self._touched: set[Path] = set()

    def open(self) -> None:
        real(self._live).mkdir(parents=True, exist_ok=True)
        self._root = usable_place(self._places, self._live)
        for part in ("new", "out", "trash"):
            (self._root / part).mkdir(parents=True, exist_ok=True)

    def stage(self, name: str, tree: Tree) -> int:
        """Write a tree, and return the inode by which it can be recognised once it is live."""
        write_tree(self._staged(name), tree)
        return os.stat(self._staged(name)).st_ino

    def flush_staged(self) -> None:
        if any((self._root / "new").iterdir()):
            flush_trees([self._root / "new"])

    def install(self, name: str, folder: str) -> None:
        """Make a staged tree live where no file is. It fails if one has appeared there."""
        live = self._prepare(folder)
        if not live.is_symlink():
            for hollow, _, _ in os.walk(live, topdown=False):
                os.rmdir(hollow)
        os.rename(self._staged(name), live)

    def replace(self, name: str, folder: str) -> None:
        staged, slot, live = self._staged(name), self._slot(name), self._prepare(folder)
        make_movable(live)
        os.rename(staged, slot)
        if not exchange(slot, live):
            # The skill is absent for an instant, which the next run repairs, but it is never torn.
            os.rename(slot, staged)
            os.rename(live, slot)
            os.rename(staged, live)

    def move(self, source: str, folder: str) -> None:
        make_movable(self._live / source)
        os.rename(self._live / source, self._prepare(folder))
        self._prune_above(source)

    def take_out(self, name: str, folder: str) -> None:
        make_movable(self._live / folder)
        os.rename(self._live / folder, self._slot(name))
        self._prune_above(folder)

    def rescue(self, name: str, folder: str) -> None:
        """Send an unmanaged directory straight to rescue/."""
        self._rescue.move(
            rescued_as(self._key[1], name), self._live / folder, self._root / "trash" / os.urandom(8).hex()
        )
        self._touched.add((self._live / folder).parent)

    def flush_live(self) -> None:
        for folder in self._touched:
            if folder.is_dir():
                flush(folder)

    def rescue_displaced(self, inventory: Inventory) -> list[OSError]:
        """Hash what left a target only now: it may have been edited since the plan. What fails waits in out/."""
        failures = []
        for root in filter(os.path.lexists, self._places):
            known = self._versions(inventory)
            for slot in sorted((root / "out").glob("*")):
                try:
                    self._rescue_or_trash(slot, root / "trash", known)
                except OSError as error:
                    failures.append(error)
        return failures

    def clear(self) -> list[OSError]:
        """After `rescue_displaced`. Returns why each leftover stays; none of them stops a later run."""
        failures = []
        for root in filter(os.path.lexists, self._places):
            failures += delete_all_that_can_be(root / "new") + delete_all_that_can_be(root / "trash")
            for emptied in (root / "out", root):
                with contextlib.suppress(OSError):
                    emptied.rmdir()
        return failures

    def _staged(self, name: str) -> Path:
        return self._root / "new" / folder_name(name)

    def _slot(self, name: str) -> Path:
        """A place in out/ that no leftover can have taken."""
        return self._root / "out" / f"{folder_name(name)}@{os.urandom(4).hex()}"

    def _versions(self, inventory: Inventory) -> dict[str, list[Installed]]:
        """Those that we installed or were about to, by the name that their slots start with."""
        versions = defaultdict(list)
        for address, tree in (*inventory.trees.items(), *(inventory.intent.trees.items() if inventory.intent else ())):
            if (address.target, address.kind) == self._key:
                versions[folder_name(address.name)].append(tree)
        return versions

    def _rescue_or_trash(self, slot: Path, trash: Path, known: Mapping[str, Sequence[Installed]]) -> None:
        folder = slot.name.partition("@")[0]
        versions = known.get(folder, ())
        try:
            # A write through a handle that was opened before the swap is still to come.
            found = UNREADABLE if is_being_written(slot) else scan(slot)
        except OSError:
            found = UNREADABLE
        trash.mkdir(exist_ok=True)
        if found and not any(matches(found, version.files) for version in versions):
            name = bare_name(versions[0].name) if versions else folder
            self._rescue.move(rescued_as(self._key[1], name), slot, trash / os.urandom(8).hex())
        else:
            os.rename(slot, trash / os.urandom(8).hex())

    def _prepare(self, folder: str) -> Path:
        path = self._live / folder
        path.parent.mkdir(parents=True, exist_ok=True)
        self._touched.update(path.parents[: folder.count("/") + 1])
        return path

    def _prune_above(self, folder: str) -> None:
        """Remove the categories that `folder` leaves empty."""
        parents = (self._live / folder).parents
        self._touched.update(parents[: folder.count("/") + 1])
        with contextlib.suppress(OSError):
            for parent in parents[: folder.count("/")]:
                parent.rmdir()


def staging_places(kind: TreeKind, target: Target) -> list[Path]:
    """The store first, and then the agent's own."""
    name = "staging" if kind.about.name == SKILL else f"staging-{kind.about.name}"
    return [Store(target.home).root / label_of(name, target.name), *target.agent.staging_places(target)]


def usable_place(places: Sequence[Path], root: Path) -> Path:
    """The first from which a directory can be renamed into `root`. The last is inside `root`."""
    for place in places[:-1]:
        if _can_rename(nearest_existing(place.parent), nearest_existing(root)):
            return place
    return places[-1]


def _can_rename(source: Path, target: Path) -> bool:
    if os.stat(source).st_dev != os.stat(target).st_dev:
        return False
    # Two mounts of one device refuse renames too, and Linux says so before it looks for the file.
    absent = f".{os.urandom(8).hex()}"
    try:
        os.rename(source / absent, target / absent)
    except OSError as error:
        return error.errno != errno.EXDEV
    return True
