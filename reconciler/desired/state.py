"""One revision of the desired state, with everything that it brings along."""

import contextlib
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from reconciler.desired.folders import StateFolder, WorkingFolder, yaml_names
from reconciler.desired.load import load_desired, load_lock
from reconciler.desired.lockfile import stale_server_fault
from reconciler.desired.vendored import read_vendored
from reconciler.kinds.registry import gating_of
from reconciler.model import limits
from reconciler.model.address import MCP_SERVER
from reconciler.model.errors import Fault, InputError, Place
from reconciler.model.gated import bare_name, titled
from reconciler.model.lock import LOCK_FILE, Lock
from reconciler.model.own_names import own_name
from reconciler.model.server import ServerPins
from reconciler.model.spec import Desired, Resource
from reconciler.model.tree import Tree
from reconciler.plan.kind import Material
from reconciler.storage.cache import key_of
from reconciler.storage.encodings import decode

if TYPE_CHECKING:
    from reconciler.sources.registry import Sources


class State(NamedTuple):
    folder: StateFolder
    files: Mapping[str, bytes]  # the YAML files, by label
    desired: Desired
    lock: Lock
    base: Path  # where an index's relative path starts
    lock_faults: tuple[Fault, ...] = ()  # why the lock could not be read; revocations apply all the same
    servers: ServerPins = {}

    @property
    def revision(self) -> str | None:
        lock = self.folder.read(LOCK_FILE) or b""
        return self.folder.revision(key_of(*self.files.values(), lock, *self.attachments().values()))

    def sources(self, *, offline: bool = False) -> "Sources":
        from reconciler.sources.registry import Sources

        pins, indexes = self.lock.values(), self.desired.indexes.values()
        return Sources(self.base, offline=offline, pins=pins, indexes=indexes, vendored=self.vendored)

    def vendored(self, name: str) -> Tree | None:
        """The state's own copy of a pinned tree. The caller checks the digest."""
        return read_vendored(self.folder, name)

    def local_tree(self, resource: Resource) -> Tree:
        """The content of what comes from no index. For a value, it is the tree that stands for it."""
        if gating := gating_of(resource.kind):
            return gating.tree(self.content_of(resource))
        place = self.desired.place_of(resource.name, "local")
        try:
            tree = self.folder.local_tree(resource)
        except InputError as error:
            raise InputError.of(fault._replace(place=fault.place or place) for fault in error.faults) from error
        own, declared = own_name(resource.kind, tree), bare_name(resource.name)
        if own.name not in (None, declared):
            message = f"its {own.term} is '{own.name}', and it is declared as '{declared}'"
            file = Place(self.folder.label(f"{resource.local}/{own.file}"))
            raise InputError("name_mismatch", message, "Make the two the same.", file)
        return tree

    def content_of(self, resource: Resource) -> Any:
        """Of a value that meets the gate."""
        gating, name = gating_of(resource.kind), resource.name
        assert gating
        is_server = resource.kind == MCP_SERVER
        if is_server and (fault := stale_server_fault(self.desired, name, self.servers)):
            raise InputError.of([fault])
        pin = self.servers.get(bare_name(name)) if is_server else None
        return gating.content(Material(self.desired.entry_of(name), self._attachment(resource), pin))

    def attachments(self) -> dict[str, str]:
        """The text of each file that a value names, as far as it can be read."""
        texts = {}
        for resource in self.desired.other_resources.values():
            with contextlib.suppress(InputError):
                if resource.local and gating_of(resource.kind):
                    texts[resource.local] = self._attachment(resource)
        return texts

    def _attachment(self, resource: Resource) -> str:
        """Its line ends are those of a checkout, and no part of it."""
        if resource.local is None:
            return ""
        raw, file = self.folder.local_file(resource.local), self.folder.label(resource.local)
        if raw is None:
            message = f"{titled(resource.name)}: {file} is not a file of the desired state"
            remedy = "Correct the path, which starts at the desired-state directory."
            raise InputError("not_found", message, remedy, self.desired.place_of(resource.name))
        if len(raw) > limits.BYTES_PER_ATTACHMENT:
            message = f"the file is larger than {limits.BYTES_PER_ATTACHMENT // limits.MIB} MiB"
            raise InputError("limit", message, "Move the bulk of it into a skill.", Place(file))
        return decode(raw, file).text.replace("\r\n", "\n")


def read_state(folder: StateFolder, *, need_lock: bool = True) -> State:
    """Raises every fault of the files at once. Without `need_lock`, the lock's alone are only recorded."""
    files = {folder.label(name): folder.read(name) or b"" for name in yaml_names(folder)}
    lock: Lock = {}
    servers: ServerPins = {}
    lock_faults: tuple[Fault, ...] = ()
    try:
        lock, servers = load_lock(folder.read(LOCK_FILE), folder.label(LOCK_FILE))
    except InputError as error:
        lock_faults = error.faults
    try:
        desired = load_desired(files, folder.label())
    except InputError as error:
        raise InputError.of(error.faults + lock_faults) from error
    if lock_faults and need_lock:
        raise InputError.of(lock_faults)
    base = folder.path.absolute() if isinstance(folder, WorkingFolder) else Path("/")
    return State(folder, files, desired, lock, base, lock_faults, servers)
