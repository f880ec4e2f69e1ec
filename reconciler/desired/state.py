"""One revision of the desired state, with everything that it brings along."""

import contextlib
from collections.abc import Collection, Iterator, Mapping
from itertools import combinations
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from reconciler.desired.folders import StateFolder
from reconciler.desired.lockfile import stale_faults, stale_server_fault
from reconciler.desired.vendored import has_copy, read_vendored
from reconciler.kinds.registry import gating_of
from reconciler.model import limits
from reconciler.model.address import MCP_SERVER
from reconciler.model.bases import MOUNT, BasePin
from reconciler.model.errors import Fault, InputError, Place
from reconciler.model.gated import bare_name, entry_path, titled
from reconciler.model.inventory import same_value
from reconciler.model.lock import LOCK_FILE, Lock, LockFile, Pins
from reconciler.model.overrides import disagreement, disagreements, for_groups, in_group, overriding, own_versions
from reconciler.model.own_names import own_name
from reconciler.model.server import ServerPins
from reconciler.model.spec import Desired, Resource
from reconciler.model.tree import Tree
from reconciler.plan.kind import Material
from reconciler.storage.cache import key_of
from reconciler.storage.encodings import decode

if TYPE_CHECKING:
    from reconciler.sources.registry import Sources


class BaseState(NamedTuple):
    pin: BasePin
    state: "State"


class State(NamedTuple):
    """`lock`, `servers` and `group_pins` include the pins of the bases."""

    folder: StateFolder
    files: Mapping[str, bytes]  # the YAML files, by label
    desired: Desired
    lock: Lock
    base: Path  # where an index's relative path starts
    lock_faults: tuple[Fault, ...] = ()  # why the lock could not be read; revocations apply all the same
    servers: ServerPins = {}
    group_pins: Mapping[str, Pins] = {}
    written: LockFile = LockFile()  # as its own file has it
    inherited: LockFile = LockFile()
    bases: tuple[BaseState, ...] = ()
    owners: Mapping[str, str] = {}  # once overrides are applied: the group whose own version each resource is

    @property
    def pins(self) -> LockFile:
        return LockFile(Pins(self.lock, self.servers), self.group_pins, tuple(base.pin for base in self.bases))

    @property
    def is_partial(self) -> bool:
        """Its bases have not been read, so it has little but its own revocations."""
        return bool(self.desired.extends) and "skills" not in self.desired.data

    @property
    def desired_of_bases(self) -> dict[str, Desired] | None:
        return {base.pin.spec.location: base.state.desired for base in self.bases} or None

    def every_base(self) -> Iterator[BaseState]:
        """With the bases of its bases."""
        for base in self.bases:
            yield from (base, *base.state.every_base())

    def for_groups(self, groups: Collection[str]) -> "State":
        """As a host in those groups gets it."""
        pins, owners = Pins(self.lock, self.servers), dict[str, str]()
        for group in overriding(self.desired, groups):
            own = own_versions(self.desired, group)
            pins = pins.without(own).with_those_of(self.group_pins.get(group, Pins()).only(own))
            owners |= dict.fromkeys(own, group)
        desired = for_groups(self.desired, groups)
        revoked = {*self.desired.resources, *owners} - desired.resources.keys()
        pins, owners = pins.without(revoked), {name: group for name, group in owners.items() if name not in revoked}
        return self._replace(desired=desired, lock=pins.lock, servers=pins.servers, group_pins={}, owners=owners)

    def disagreements(self, groups: Collection[str]) -> Iterator[Fault]:
        """Between the overrides and the pins of a host that is in all those groups."""
        desired = self.desired
        yield from disagreements(desired, groups)
        for pair in combinations(overriding(desired, groups), 2):
            for name in sorted(set(own_versions(desired, pair[0])) & set(own_versions(desired, pair[1]))):
                one, other = (self.group_pins.get(group, Pins()).only([name]) for group in pair)
                digests = {pin.digest for pins in (one, other) for pin in pins.lock.values()}
                if len(digests) > 1 or not same_value(one.servers, other.servers):
                    yield disagreement(desired, pair, entry_path(name), f"pin different versions of '{name}'")

    def scopes(self) -> dict[str | None, "State"]:
        """As it is, and then as each group with overrides gets it."""
        return {None: self, **{group: self.for_groups([group]) for group in sorted(self.desired.overrides)}}

    def versions(self) -> Iterator["Version"]:
        """Those that hosts share, and then each group's own."""
        for group, view in self.scopes().items():
            resources = view.desired.resources
            yield from (Version(group, view, resources[name]) for name in (view.owners if group else resources))

    def stale_faults(self) -> Iterator[Fault]:
        """Of every version."""
        seen: set[str] = set()
        for group, view in self.scopes().items():
            faults = [
                fault for fault in stale_faults(view.desired, view.lock, view.servers) if fault.message not in seen
            ]
            seen.update(fault.message for fault in faults if group is None)
            yield from (in_group(fault, group) for fault in faults)

    def inherits(self, path: tuple[str, ...]) -> bool:
        """Whether a base gives the entry at that path."""
        place = self.desired.places.get("/".join(path))
        return place is not None and place.file not in self.files

    def read(self, path: str) -> bytes | None:
        """A file that a declaration names, which may be a base's."""
        folder, inner = self._folder_of(path)
        return folder.read(inner)

    def _folder_of(self, path: str) -> tuple[StateFolder, str]:
        location, _, inner = path.partition(MOUNT)
        folders = (base.state.folder for base in self.every_base() if base.pin.spec.location == location)
        return next(((folder, inner) for folder in folders), (self.folder, path))

    def label(self, path: str) -> str:
        folder, inner = self._folder_of(path)
        return folder.label(inner)

    @property
    def revision(self) -> str | None:
        lock = self.folder.read(LOCK_FILE) or b""
        return self.folder.revision(key_of(*self.files.values(), lock, *self.attachments().values()))

    def sources(self, *, offline: bool = False) -> "Sources":
        from reconciler.sources.registry import Sources

        pins, indexes = self.lock.values(), self.desired.indexes.values()
        return Sources(self.base, offline=offline, pins=pins, indexes=indexes, vendored=self.vendored)

    def vendored(self, name: str) -> Tree | None:
        """The state's own copy of a pinned tree, or its base's. The caller checks the digest."""
        folder = self._vendoring(name)
        return read_vendored(folder, name, self.owners.get(name)) if folder else None

    def has_copy(self, name: str) -> bool:
        return self._vendoring(name) is not None

    def _vendoring(self, name: str) -> StateFolder | None:
        group = self.owners.get(name)
        bases = [base.state.folder for base in self.every_base()] if name in self.inherited.of(group).lock else []
        return next((folder for folder in (*bases, self.folder) if has_copy(folder, name, group)), None)

    def local_tree(self, resource: Resource) -> Tree:
        """The content of what comes from no index. For a value, it is the tree that stands for it."""
        if gating := gating_of(resource.kind):
            return gating.tree(self.content_of(resource))
        place = self.desired.place_of(resource.name, "local")
        folder, path = self._folder_of(resource.local or "")
        try:
            tree = folder.local_tree(resource._replace(local=path))
        except InputError as error:
            raise InputError.of(fault._replace(place=fault.place or place) for fault in error.faults) from error
        own, declared = own_name(resource.kind, tree), bare_name(resource.name)
        if own.name not in (None, declared):
            message = f"its {own.term} is '{own.name}', and it is declared as '{declared}'"
            file = Place(folder.label(f"{path}/{own.file}"))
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
        folder, path = self._folder_of(resource.local)
        raw, file = folder.local_file(path), folder.label(path)
        if raw is None:
            message = f"{titled(resource.name)}: {file} is not a file of the desired state"
            remedy = "Correct the path, which starts at the desired-state directory."
            raise InputError("not_found", message, remedy, self.desired.place_of(resource.name))
        if len(raw) > limits.BYTES_PER_ATTACHMENT:
            message = f"the file is larger than {limits.BYTES_PER_ATTACHMENT // limits.MIB} MiB"
            raise InputError("limit", message, "Move the bulk of it into a skill.", Place(file))
        return decode(raw, file).text.replace("\r\n", "\n")


class Version(NamedTuple):
    group: str | None  # None for the version that hosts share
    state: State  # as that group gets it
    resource: Resource
