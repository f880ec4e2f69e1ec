"""What an author's command did."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from reconciler.model.bases import BasePin
from reconciler.model.errors import Fault
from reconciler.model.findings import Finding
from reconciler.model.lock import Pin
from reconciler.model.spec import Desired, Index, Tier
from reconciler.plan.candidates import Candidate
from reconciler.plan.gate import Decision

EditAction = Literal["added", "pinned", "updated", "unchanged", "removed", "approved", "promoted", "refused", "skipped"]


class Edit(NamedTuple):
    name: str
    action: EditAction
    pin: Pin | None = None
    decision: Decision | None = None
    previous: Pin | None = None
    fault: Fault | None = None  # why it was skipped
    gaps: Sequence[str] = ()
    licence: str | None = None
    digest: str = ""
    group: str | None = None  # whose own version it is
    new_findings: Sequence[Finding] | None = None  # since the approved version, where that is known

    @classmethod
    def of(cls, candidate: Candidate, action: EditAction, previous: Pin | None = None) -> "Edit":
        edit = cls(candidate.record.name, action, candidate.record.pin, candidate.decision, previous)
        return edit._replace(gaps=candidate.gaps, licence=candidate.licence, digest=candidate.record.digest)

    @property
    def held(self) -> bool:
        return self.fault is not None or (self.decision is not None and self.decision.outcome != "admitted")


class BaseEdit(NamedTuple):
    pin: BasePin
    previous: BasePin | None


class NewIndex(NamedTuple):
    of: Index
    tier: Tier

    @classmethod
    def of_name(cls, name: str, desired: Desired) -> "NewIndex":
        return cls(desired.indexes[name], desired.tier_of(desired.indexes[name].url))


class Edits(NamedTuple):
    skills: Sequence[Edit]
    files: Sequence[str]  # that were written, or would be in a dry run
    indexes: Sequence[NewIndex] = ()
    warnings: Sequence[str] = ()
    dry_run: bool = False
    bases: Sequence[BaseEdit] = ()  # those that were pinned or moved

    @property
    def held(self) -> bool:
        return any(edit.held for edit in self.skills)
