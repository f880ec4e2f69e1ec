"""What `import` did, what it left, and what is still to do."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from reconciler.app.capture.conversion.records import NeededVariable
from reconciler.app.edits import Edits
from reconciler.model.errors import Fault
from reconciler.model.spec import Index


class Remark(NamedTuple):
    name: str
    text: str


class ImportedSetting(NamedTuple):
    key: str
    entry: str  # of `settings`
    target: str


class Imported(NamedTuple):
    state: Path
    created: bool  # whether the desired state was started by this run
    edits: Edits
    indexes: Sequence[Index]  # that were added
    left: Sequence[Remark]  # what is not ours to import, and why
    notes: Sequence[Remark]
    adopt: Sequence[str]  # what the next apply takes only with --adopt
    errors: Sequence[Fault]  # what may work another time
    settings: Sequence[ImportedSetting] = ()
    variables: Sequence[NeededVariable] = ()
    unlisted: Sequence[str] = ()  # servers that are declared, and that the lock lacks
    unapproved: Sequence[str] = ()
