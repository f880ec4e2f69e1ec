"""What `capture` did."""

from collections.abc import Sequence
from typing import NamedTuple

from reconciler.app.capture.conversion.records import NeededVariable
from reconciler.app.capture.source import EditSource
from reconciler.model.tree import FileChange
from reconciler.plan.candidates import Candidate


class Captured(NamedTuple):
    candidate: Candidate  # when it is blocked, nothing was written
    source: EditSource
    folder: str  # in the desired state: what was copied, or else the file of its entry
    changes: Sequence[FileChange]  # from the version that was edited
    notes: Sequence[str]
    written: Sequence[str] = ()
    adopt: bool = False  # whether this host's next apply needs --adopt
    variables: Sequence[NeededVariable] = ()
    unlisted: bool = False  # a server that the lock lacks
