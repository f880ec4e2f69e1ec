"""Putting whole folders in and out of the skills root, so that a kill at any instant tears none.

new/    trees being written, and not yet live
out/    what left the skills root, until it is hashed and, unless the vault has it, rescued
trash/  what is being deleted
"""

import contextlib
import errno
import os
from pathlib import Path

from reconciler.hermes.discovery import STAGING
from reconciler.hermes.home import Home
from reconciler.host.rescue import Rescue
from reconciler.model.inventory import Inventory
from reconciler.model.litter import matches
from reconciler.model.tree import Tree
from reconciler.storage.files import flush, real
from reconciler.storage.folders import delete, exchange, flush_trees, make_movable, scan, write_tree


class Staging:
    def __init__(self, home: Home, rescue: Rescue) -> None:
        self._skills, self._rescue = home.skills, rescue
        self._places = (home.ours / "staging", home.skills / STAGING)
        self._root = self._places[0]
        self._touched: set[Path] = set()

    def open(self) -> None:
        real(self._skills).mkdir(parents=True, exist_ok=True)
        self._root = self._places[0 if can_rename(self._places[0].parent, self._skills) else 1]
        for part in ("new", "out", "trash"):
            (self._root / part).mkdir(parents=True, exist_ok=True)

    def stage(self, name: str, tree: Tree) -> int:
        """Write a tree, and return the inode by which it can be recognised once it is live."""
        write_tree(self._root / "new" / name, tree)
        return os.stat(self._root / "new" / name).st_ino

    def flush_staged(self) -> None:
        flush_trees([self._root / "new"])

    def install(self, name: str, folder: str) -> None:
        """Make a staged tree live where no file is. It fails if one has appeared there."""
        live = self._prepare(folder)
        if not live.is_symlink():
            for hollow, _, _ in os.walk(live, topdown=False):
                os.rmdir(hollow)
        os.rename(self._root / "new" / name, live)

    def replace(self, name: str, folder: str) -> None:
        staged, slot, live = self._root / "new" / name, self._root / "out" / name, self._prepare(folder)
        make_movable(live)
        os.rename(staged, slot)
        if not exchange(slot, live):
            # The skill is absent for an instant, which the next run repairs, but it is never torn.
            os.rename(slot, staged)
            os.rename(live, slot)
            os.rename(staged, live)

    def move(self, source: str, folder: str) -> None:
        make_movable(self._skills / source)
        os.rename(self._skills / source, self._prepare(folder))
        self._prune_above(source)

    def take_out(self, name: str, folder: str) -> None:
        make_movable(self._skills / folder)
        os.rename(self._skills / folder, self._root / "out" / name)
        self._prune_above(folder)

    def rescue(self, name: str, folder: str) -> None:
        """Send a stranger's folder straight to rescue/."""
        self._rescue.move(name, self._skills / folder, self._root / "trash" / os.urandom(8).hex())
        self._touched.add((self._skills / folder).parent)

    def flush_live(self) -> None:
        for folder in self._touched:
            if folder.is_dir():
                flush(folder)

    def rescue_displaced(self, inventory: Inventory) -> None:
        """Hash what left the skills root only now: it may have been edited since the plan."""
        known = (inventory.skills, inventory.intent.skills if inventory.intent else {})
        for root in filter(os.path.lexists, self._places):
            for slot in sorted((root / "out").glob("*")):
                (root / "trash").mkdir(exist_ok=True)
                trash, found = root / "trash" / os.urandom(8).hex(), scan(slot)
                versions = [skills[slot.name] for skills in known if slot.name in skills]
                if found and not any(matches(found, version.files) for version in versions):
                    self._rescue.move(slot.name, slot, trash)
                else:
                    os.rename(slot, trash)

    def clear(self) -> None:
        """After `rescue_displaced`."""
        for root in self._places:
            delete(root)

    def _prepare(self, folder: str) -> Path:
        path = self._skills / folder
        path.parent.mkdir(parents=True, exist_ok=True)
        self._touched.update(path.parents[: folder.count("/") + 1])
        return path

    def _prune_above(self, folder: str) -> None:
        """Remove the categories that `folder` leaves empty."""
        parents = (self._skills / folder).parents
        self._touched.update(parents[: folder.count("/") + 1])
        with contextlib.suppress(OSError):
            for parent in parents[: folder.count("/")]:
                parent.rmdir()


def can_rename(source: Path, target: Path) -> bool:
    if os.stat(source).st_dev != os.stat(target).st_dev:
        return False
    # Two mounts of one device refuse renames too, and Linux says so before it looks for the file.
    absent = f".{os.urandom(8).hex()}"
    try:
        os.rename(source / absent, target / absent)
    except OSError as error:
        return error.errno != errno.EXDEV
    return True
