"""What an author's command did."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from reconciler.model.errors import Fault
from reconciler.model.lock import Pin
from reconciler.plan.candidates import Candidate
from reconciler.plan.gate import Decision

EditAction = Literal["added", "pinned", "updated", "unchanged", "removed", "approved", "refused", "skipped"]


class Edit(NamedTuple):
    name: str
    action: EditAction
    pin: Pin | None = None
    decision: Decision | None = None
    previous: Pin | None = None
    fault: Fault | None = None  # why it was skipped

    @classmethod
    def of(cls, candidate: Candidate, action: EditAction, previous: Pin | None = None) -> "Edit":
        return cls(candidate.record.name, action, candidate.record.pin, candidate.decision, previous)

    @property
    def held(self) -> bool:
        return self.fault is not None or (self.decision is not None and self.decision.outcome != "admitted")


class Edits(NamedTuple):
    skills: Sequence[Edit]
    files: Sequence[str]  # that were written

    @property
    def held(self) -> bool:
        return any(edit.held for edit in self.skills)
