"""What is converted, and what it becomes."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from reconciler.model.server import ServerPin
from reconciler.model.tree import Tree
from reconciler.plan.target import Target


class Original(NamedTuple):
    """As a target has it, or had it until it was rescued."""

    kind: str
    name: str
    target: Target
    path: Path  # a plugin's directory, or the file that holds a value
    value: Any = None  # as its kind reads it
    folder: str = ""  # of a plugin, from `plugins/`
    job_id: str = ""


class NeededVariable(NamedTuple):
    name: str
    server: str  # in full
    target: str
    place: str  # of its value today; empty when it has none


class Converted(NamedTuple):
    entry: dict[str, Any]  # without `targets`
    text: str = ""  # of the file that the entry names
    tree: Tree | None = None  # of a plugin
    pin: ServerPin | None = None
    notes: Sequence[str] = ()
    variables: Sequence[NeededVariable] = ()

    @property
    def local(self) -> str | None:
        return self.entry.get("local") or self.entry.get("script")
