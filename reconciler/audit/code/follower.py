"""What the reader of one language needs from `flows.py`, which follows values across all of them."""

from contextlib import AbstractContextManager
from typing import Protocol

from reconciler.audit.code.effects import Effects
from reconciler.audit.code.values import EMPTY, NOTHING, Value
from reconciler.audit.ledger import Ledger
from reconciler.audit.reading.document import Document

Position = tuple[Document, int, bool]


class Follower(Protocol):
    ledger: Ledger
    effects: Effects

    @property
    def position(self) -> Position:
        """The arguments to pass to `reading` to come back to the code that is being read now."""

    def reading(self, document: Document, line: int = 1, pinned: bool = False) -> AbstractContextManager[None]:
        """Within the block, findings point into `document`, from `line` on. With `pinned`, all point at `line`."""

    def move_to(self, line: int, column: int = 0) -> None:
        """Point findings at a line of the code being read, counted from 0."""

    def read(self, path: Value) -> Value:
        """The content of a file or a stream."""

    def write(self, path: Value, content: Value, appends: bool = False) -> None:
        """Judge a write, and follow the content if the file will be run automatically."""

    def is_copy_of_own_script(self, address: Value, target: Value) -> bool:
        """Whether a download is a README's way to install a script that the skill ships."""

    def decode(self, encoded: Value) -> Value:
        """The text behind base64, hex and the like."""

    def evaluate(self, code: Value, language: str, stdin: Value = EMPTY) -> Value:
        """Follow a string that is run as code."""

    def run_file(self, path: Value, given: Value = NOTHING, language: str = "") -> Value:
        """Follow a file that is run, whether the skill ships it or has written it."""

    def run_unattended(self, commands: Value) -> None:
        """Follow shell commands that run automatically: on a schedule, in a hook, or when the skill loads."""
