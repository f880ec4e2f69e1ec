"""A plan: the changes that apply will make, and what it will leave undone."""

import hashlib
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, assert_never

from reconciler.model.address import HOME, SKILL, Address, label_of
from reconciler.model.errors import Fault
from reconciler.model.inventory import Installed, Inventory, canonical
from reconciler.model.tree import FileChange

if TYPE_CHECKING:
    from reconciler.plan.target import Stranger, Target

Action = Literal["create", "adopt", "update", "repair", "remove"]

# Changes to the store itself have these kinds, and the home as their target.
VAULT, POLICY = "vault", "policy"

HOST = "host"
"""The name and the kind of a hold that concerns no single resource."""

THIS_PLAN = "plan"
"""The kind of a hold that refuses the whole plan."""


class TreeChange(NamedTuple):
    name: str
    action: Action
    reason: str
    before: Installed | None
    after: Installed | None
    source: str | None = None  # the directory that holds it now, if any does
    live: str | None = None  # that directory's digest
    files: tuple[FileChange, ...] = ()  # from that directory to `after`
    rescue: bool = False  # whether that directory holds something that the vault does not
    displaces: tuple[str, ...] = ()  # unmanaged directories that --adopt sends to rescue/
    kind: str = SKILL
    target: str = HOME
    guarded: bool = False  # whether it counts towards policy.max_removals


class VaultChange(NamedTuple):
    name: str
    action: Action
    reason: str
    digest: str
    record: Installed | None = None  # says where to get the tree
    kind: str = VAULT
    target: str = HOME


class ValueChange(NamedTuple):
    kind: str
    name: str
    action: Action
    reason: str = ""
    before: Any = None
    after: Any = None
    rescue: bool = False
    target: str = HOME
    guarded: bool = False  # whether it counts towards policy.max_removals
    digest: str = ""  # of what the gate let in


Change = TreeChange | VaultChange | ValueChange


class Hold(NamedTuple):
    name: str
    code: str  # awaiting_approval, blocked, conflict, drift, guard, paused, unmanaged or bad_revision
    reason: str
    remedy: str = ""
    kind: str = SKILL  # a change's kind, TARGET, HOST or THIS_PLAN
    files: tuple[FileChange, ...] = ()  # for drift, what was edited
    target: str = HOME

    @classmethod
    def at(cls, address: Address, code: str, reason: str, remedy: str, files: tuple[FileChange, ...] = ()) -> "Hold":
        return cls(address.name, code, reason, remedy, kind=address.kind, files=files, target=address.target)

    @classmethod
    def pause(cls, why: str) -> "Hold":
        return cls(HOST, "paused", why, "Go on with `reconcile resume`.", HOST)


def address_of(entry: Change | Hold) -> Address:
    return Address(entry.target, entry.kind, entry.name)


class Skip(NamedTuple):
    name: str
    reason: str
    target: str = HOME


class Notices(NamedTuple):
    """What was found before planning began. A plan reports these ahead of its own."""

    held: tuple[Hold, ...] = ()
    warnings: tuple[str, ...] = ()
    errors: tuple[Fault, ...] = ()

    def then(self, more: "Notices") -> "Notices":
        return Notices(self.held + more.held, self.warnings + more.warnings, self.errors + more.errors)


class Plan(NamedTuple):
    before: Inventory
    result: Inventory  # once every change is made
    targets: "Mapping[str, Target]" = {}
    trees: tuple[TreeChange, ...] = ()
    vault: tuple[VaultChange, ...] = ()
    values: tuple[ValueChange, ...] = ()
    held: tuple[Hold, ...] = ()
    skipped: tuple[Skip, ...] = ()
    warnings: tuple[str, ...] = ()
    errors: tuple[Fault, ...] = ()  # what could not be checked or fetched
    # Done with the changes, but not drift: values that an agent drops as a matter of course, and stray bytecode.
    upkeep: tuple[ValueChange, ...] = ()
    bytecode: tuple[Address, ...] = ()  # each name is a path from the root of its kind
    licences: Mapping[str, str] = {}  # of the trees that arrive, by digest
    # How `policy.revoked` differs from the last full apply's.
    revoked: Mapping[str, str] = {}  # each new entry, with its reason
    lifted: tuple[str, ...] = ()
    unmanaged: "tuple[Stranger, ...]" = ()  # once every change is made

    @property
    def changes(self) -> tuple[Change, ...]:
        return (*self.trees, *self.vault, *self.values)

    @property
    def is_empty(self) -> bool:
        return not (self.changes or self.upkeep or self.bytecode)

    @property
    def is_refused(self) -> bool:
        return any(hold.kind == THIS_PLAN for hold in self.held)

    @property
    def skills(self) -> tuple[TreeChange, ...]:
        return tuple(change for change in self.trees if change.kind == SKILL)

    @property
    def relist(self) -> tuple[str, ...]:
        return tuple(address_of(change).label for change in self.upkeep)

    @property
    def sweep(self) -> tuple[str, ...]:
        return tuple(file.label for file in self.bytecode)

    def of_kind(self, kind: str) -> list[ValueChange]:
        return [change for change in self.values if change.kind == kind]

    @property
    def id(self) -> str:
        """Equal for two plans exactly when they do the same to the same content."""
        holds = [(hold.kind, address_of(hold).label, hold.code) for hold in self.held if hold.kind != THIS_PLAN]
        essence = [self.result.rules, list(map(_essence, self.changes)), holds, *sorted(self.before.targets.items())]
        return hashlib.sha256(canonical(essence).encode()).hexdigest()[:16]


def _essence(change: Change) -> tuple[object, ...]:
    label = label_of(change.name, change.target)
    match change:
        case TreeChange():
            version = change.after.version if change.after else None
            label = label_of(address_of(change).full_name, change.target)
            return label, change.action, change.source, change.live, change.displaces, version
        case VaultChange():
            return change.action, change.digest
        case ValueChange():
            essence = change.kind, label, change.action, canonical(change.before), change.after
            return (*essence, change.digest) if change.digest else essence
        case _:
            assert_never(change)
