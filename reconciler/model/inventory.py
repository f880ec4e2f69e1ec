"""What we own on a host. Ownership comes from here alone, never from a marker in a skill."""

import hashlib
import json
import os
from collections.abc import Mapping
from typing import Any, NamedTuple, TypeVar

from reconciler.model.address import ENABLED_PLUGIN, HOME, PLUGIN, SKILL, Address, enabled_by
from reconciler.model.lock import Pin
from reconciler.model.names import folder_name
from reconciler.model.spec import Approval, Policy, SandboxGrant
from reconciler.model.tree import Listing, digest_of

T = TypeVar("T")
Values = Mapping[str, Any]


class Installed(NamedTuple):
    """One version of a tree as a target holds it."""

    name: str  # in full
    folder: str  # from the target's root for its kind
    digest: str  # of the tree, which is in the vault
    files: Listing  # of its projection, which is in `folder`
    projection: str  # the digest of `files`
    pin: Pin | None  # None for a local skill
    tier: str
    sandbox: SandboxGrant | None = None  # None when its code may run on the host
    config: Values = {}
    agent_keys: tuple[str, ...] = ()  # the keys of `config` that go into the agent's own configuration
    approval: Approval | None = None
    run_by: tuple[str, ...] = ()  # the command that its stand-ins call

    @property
    def version(self) -> tuple[object, ...]:
        """What makes a difference to the host."""
        grant: tuple[object, ...] | None = self.sandbox
        if self.sandbox and not (self.sandbox.image or self.sandbox.env):
            grant = self.sandbox.network, self.sandbox.workdir  # so that the host's digest is the same in every release
        return self.folder, self.digest, self.projection, grant, self.config

    @property
    def hermes_keys(self) -> tuple[str, ...]:
        """The library API's earlier name for `agent_keys`."""
        return self.agent_keys


class Admission(NamedTuple):
    """What the gate let in as a value."""

    content: Any  # the same for every target
    digest: str  # of the tree that stands for it
    approval: Approval | None = None


class Owned(NamedTuple):
    """A value as it was last applied."""

    value: Any
    derived: bool = False  # it only follows other resources, as a Curator pin follows its skill
    admission: Admission | None = None

    @property
    def version(self) -> Any:
        """Equal on two hosts that were given the same. The value itself may spell out where we are installed."""
        return self.admission.digest if self.admission else self.value


class TargetRecord(NamedTuple):
    agent: str
    root: str  # from the home, from `~`, or absolute; so a home can be moved or restored elsewhere
    user_home: str = ""  # what `~` meant
    by_variable: bool = False


class Intent(NamedTuple):
    """What an apply was about to do, so that the next run can tell our unfinished work from someone else's."""

    trees: Mapping[Address, Installed]
    inodes: Mapping[Address, int]  # of each staged directory, which it keeps when it is renamed into place
    values: Mapping[Address, Owned]


class Inventory(NamedTuple):
    state_name: str | None = None
    host: str | None = None  # given by --host
    revision: str | None = None
    targets: Mapping[str, TargetRecord] = {}  # all but the home
    trees: Mapping[Address, Installed] = {}
    values: Mapping[Address, Owned] = {}
    rules: Values = {}  # the parts of the desired state that dispatch and workers obey between applies
    paused: str | None = None  # why
    restoring: int | None = None  # the generation of a rollback that is not yet complete
    intent: Intent | None = None
    withdrawn: Mapping[str, str] = {}  # the revoked digest behind each projection with stand-ins that we removed

    def host_name(self) -> str:
        return self.host or os.uname().nodename

    def trees_on(self, target: str, kind: str) -> dict[str, Installed]:
        return by_name(self.trees, target, kind)

    def values_on(self, target: str, kind: str) -> dict[str, Any]:
        return {name: owned.value for name, owned in by_name(self.values, target, kind).items()}

    def revoked_projections(self, policy: Policy) -> dict[str, str]:
        """What a copy of a revoked, sandboxed skill hashes to, with the digest for which that stands."""
        installed = {tree.projection: tree.digest for tree in self.trees.values() if tree.projection != tree.digest}
        return {files: digest for files, digest in {**self.withdrawn, **installed}.items() if digest in policy.revoked}

    def revoked_values(self, policy: Policy) -> dict[Address, Owned]:
        return {address: owned for address, owned in self.values.items() if self._is_revoked(address, owned, policy)}

    def _is_revoked(self, address: Address, owned: Owned, policy: Policy) -> bool:
        if owned.admission:
            return policy.revokes(address.full_name, owned.admission.digest)
        # A plugin that comes with Hermes has no tree of ours. Its item is all that can be taken out.
        is_bare_item = address.kind == ENABLED_PLUGIN and address._replace(kind=PLUGIN) not in self.trees
        return is_bare_item and policy.revokes(enabled_by(address.name))

    @property
    def targets_in_use(self) -> set[str]:
        return {address.target for address in (*self.trees, *self.values)}

    @property
    def places(self) -> dict[str, tuple[str, str]]:
        """The agent and the root of each target, beside the home, that holds something."""
        in_use = self.targets_in_use
        return {name: (record.agent, record.root) for name, record in self.targets.items() if name in in_use}

    @property
    def digest(self) -> str:
        """Equal on two hosts exactly when they were given the same resources."""
        # Stand-ins spell out paths that differ from host to host.
        trees = {
            at: tree._replace(projection="") if at.target != HOME or tree.run_by else tree
            for at, tree in self.trees.items()
        }
        versions = {address: tree.version for address, tree in trees.items()}
        versions |= {address: owned.version for address, owned in self.values.items() if not owned.derived}
        # Dashboards compare digests across releases, so these three parts keep their form and their place.
        kinds = (SKILL, "config", "worker")
        parts: list[object] = [by_name(versions, HOME, kind) for kind in kinds]
        if others := {
            str(at): version for at, version in versions.items() if at.target != HOME or at.kind not in kinds
        }:
            parts.append(others)
        return "sha256:" + hashlib.sha256(canonical(parts).encode()).hexdigest()

    # What the home itself holds, by name, for the library API.

    @property
    def skills(self) -> dict[str, Installed]:
        return self.trees_on(HOME, SKILL)

    @property
    def config(self) -> Values:
        return self.values_on(HOME, "config")

    @property
    def workers(self) -> Values:
        return self.values_on(HOME, "worker")

    @property
    def pins(self) -> Values:
        return self.values_on(HOME, "pin")

    @property
    def manifest(self) -> tuple[str, ...]:
        return tuple(sorted(self.values_on(HOME, "manifest")))

    @property
    def hook(self) -> str | None:
        return next(iter(self.values_on(HOME, "hook").values()), None)


def check_inventory(inventory: Inventory) -> None:
    """A record says what a removal deletes, so it must be of its own tree, under the root of a known target."""
    intended = inventory.intent.trees if inventory.intent else {}
    for address, tree in (*inventory.trees.items(), *intended.items()):
        parts = tree.folder.split("/")
        misplaced = parts[-1] not in (address.name, folder_name(address.name)) or not {"", ".", ".."}.isdisjoint(parts)
        if misplaced or tree.name != address.full_name or tree.projection != digest_of(tree.files):
            raise ValueError(f"the record of {address.label} contradicts itself")
    if unknown := inventory.targets_in_use - inventory.targets.keys() - {HOME}:
        raise ValueError(f"the target {min(unknown)} has no record")


def by_name(entries: Mapping[Address, T], target: str, kind: str) -> dict[str, T]:
    """The entries of one kind on one target."""
    return {at.name: entry for at, entry in entries.items() if at.kind == kind and at.target == target}


def canonical(value: object) -> str:
    """One spelling for each value, in which `1` and `true` differ."""
    try:
        return json.dumps(value, sort_keys=True, default=str)
    except TypeError:  # YAML allows keys that JSON cannot sort or hold
        return repr(value)


def same_value(one: object, other: object) -> bool:
    return canonical(one) == canonical(other)
