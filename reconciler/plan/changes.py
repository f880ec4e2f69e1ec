"""A plan: the changes that apply will make, and what it will leave undone."""

import hashlib
from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

from reconciler.model.errors import Fault
from reconciler.model.inventory import Installed, Inventory, canonical
from reconciler.model.tree import FileChange

Action = Literal["create", "adopt", "update", "repair", "remove"]
ValueKind = Literal["pin", "manifest", "config", "worker", "hook", "policy"]

HOST = "host"
"""The name and the kind of a hold that concerns no single skill."""


class SkillChange(NamedTuple):
    name: str
    action: Action
    reason: str
    before: Installed | None
    after: Installed | None
    source: str | None = None  # the folder that holds it now, if any does
    live: str | None = None  # that folder's digest
    files: tuple[FileChange, ...] = ()  # from that folder to `after`
    rescue: bool = False  # whether that folder holds something that the vault does not
    displaces: tuple[str, ...] = ()  # others' folders that --adopt sends to rescue/
    kind: Literal["skill"] = "skill"


class VaultChange(NamedTuple):
    name: str
    action: Action
    reason: str
    digest: str
    record: Installed | None = None  # says where to get the tree
    kind: Literal["vault"] = "vault"


class ValueChange(NamedTuple):
    kind: ValueKind
    name: str
    action: Action
    reason: str = ""
    before: Any = None
    after: Any = None
    rescue: bool = False


Change = SkillChange | VaultChange | ValueChange


class Hold(NamedTuple):
    name: str
    code: str  # awaiting_approval, blocked, conflict, drift, guard, paused or bad_revision
    reason: str
    remedy: str = ""
    kind: str = "skill"  # a change's kind; or host; or plan, for a refusal of this very plan
    files: tuple[FileChange, ...] = ()  # for drift, what was edited

    @classmethod
    def pause(cls, why: str) -> "Hold":
        return cls(HOST, "paused", why, "Go on with `reconcile resume`.", HOST)


class Skip(NamedTuple):
    name: str
    reason: str


class Plan(NamedTuple):
    result: Inventory  # once every change is made
    skills: tuple[SkillChange, ...] = ()
    vault: tuple[VaultChange, ...] = ()
    values: tuple[ValueChange, ...] = ()
    held: tuple[Hold, ...] = ()
    skipped: tuple[Skip, ...] = ()
    warnings: tuple[str, ...] = ()
    errors: tuple[Fault, ...] = ()  # what could not be checked or fetched
    # Upkeep, which is not drift: manifest lines that Hermes's sync dropped, and stray bytecode.
    relist: tuple[str, ...] = ()
    sweep: tuple[str, ...] = ()

    @property
    def changes(self) -> tuple[Change, ...]:
        return (*self.skills, *self.vault, *self.values)

    @property
    def is_empty(self) -> bool:
        return not (self.changes or self.relist or self.sweep)

    def noting(self, *, hold: Hold | None = None, warning: str = "", errors: tuple[Fault, ...] = ()) -> "Plan":
        """With more to say, ahead of its own."""
        held = (hold, *self.held) if hold else self.held
        warnings = (warning, *self.warnings) if warning else self.warnings
        return self._replace(held=held, warnings=warnings, errors=(*errors, *self.errors))

    def of_kind(self, kind: ValueKind) -> list[ValueChange]:
        return [change for change in self.values if change.kind == kind]

    @property
    def id(self) -> str:
        """Equal for two plans exactly when they do the same to the same content."""
        essence = [
            self.result.rules,
            list(self._essence()),
            [(hold.kind, hold.name, hold.code) for hold in self.held if hold.kind != "plan"],
        ]
        return hashlib.sha256(canonical(essence).encode()).hexdigest()[:16]

    def _essence(self) -> Iterator[Any]:
        for change in self.changes:
            match change:
                case SkillChange():
                    version = change.after and change.after.version
                    yield change.name, change.action, change.source, change.live, change.displaces, version
                case VaultChange():
                    yield change.action, change.digest
                case ValueChange():
                    yield change.kind, change.name, change.action, canonical(change.before), change.after
