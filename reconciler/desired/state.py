"""One revision of the desired state, with everything that it brings along."""

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from reconciler.desired.folders import StateFolder, WorkingFolder, yaml_names
from reconciler.desired.load import load_desired, load_lock
from reconciler.desired.vendored import read_vendored
from reconciler.model.errors import Fault, InputError, Place
from reconciler.model.frontmatter import frontmatter_of
from reconciler.model.lock import LOCK_FILE, Lock
from reconciler.model.spec import Desired, Skill
from reconciler.model.tree import SKILL_FILE, Tree
from reconciler.storage.cache import key_of

if TYPE_CHECKING:
    from reconciler.sources.registry import Sources


class State(NamedTuple):
    folder: StateFolder
    files: Mapping[str, bytes]  # the YAML files, by label
    desired: Desired
    lock: Lock
    base: Path  # where an index's relative path starts
    lock_faults: tuple[Fault, ...] = ()  # why the lock could not be read; revocations apply all the same

    @property
    def revision(self) -> str | None:
        return self.folder.revision(key_of(*self.files.values(), self.folder.read(LOCK_FILE) or b""))

    def sources(self, *, offline: bool = False) -> "Sources":
        from reconciler.sources.registry import Sources

        pins, indexes = self.lock.values(), self.desired.indexes.values()
        return Sources(self.base, offline=offline, pins=pins, indexes=indexes, vendored=self.vendored)

    def vendored(self, name: str) -> Tree | None:
        """The state's own copy of a pinned skill. The caller checks the digest."""
        return read_vendored(self.folder, name)

    def local_tree(self, skill: Skill) -> Tree:
        place = self.desired.places.get(f"skills/{skill.name}/local")
        try:
            tree = self.folder.local_tree(skill)
        except InputError as error:
            raise InputError.of(fault._replace(place=fault.place or place) for fault in error.faults) from error
        if (found := frontmatter_of(tree).name) not in (None, skill.name):
            message = f"its frontmatter name is '{found}', and it is declared as '{skill.name}'"
            file = Place(self.folder.label(f"{skill.local}/{SKILL_FILE}"))
            raise InputError("name_mismatch", message, "Make the two the same.", file)
        return tree


def read_state(folder: StateFolder, *, need_lock: bool = True) -> State:
    """Raises every fault of the files at once. Without `need_lock`, the lock's alone are only recorded."""
    files = {folder.label(name): folder.read(name) or b"" for name in yaml_names(folder)}
    lock: Lock = {}
    lock_faults: tuple[Fault, ...] = ()
    try:
        lock = load_lock(folder.read(LOCK_FILE), folder.label(LOCK_FILE))
    except InputError as error:
        lock_faults = error.faults
    try:
        desired = load_desired(files, folder.label())
    except InputError as error:
        raise InputError.of(error.faults + lock_faults) from error
    if lock_faults and need_lock:
        raise InputError.of(lock_faults)
    base = folder.path.absolute() if isinstance(folder, WorkingFolder) else Path("/")
    return State(folder, files, desired, lock, base, lock_faults)
