"""Expected failures. Each has a stable code, a place where there is one, and a remedy."""

import errno
import os
from collections.abc import Iterable
from typing import NamedTuple, Self


class Place(NamedTuple):
    file: str
    line: int | None = None
    column: int | None = None

    def __str__(self) -> str:
        return ":".join(str(part) for part in self if part is not None)


class Fault(NamedTuple):
    code: str
    message: str
    remedy: str = ""
    place: Place | None = None

    def __str__(self) -> str:
        return f"{self.place}: {self.message}" if self.place else self.message


class ReconcilerError(Exception):
    """One or more faults that the user can act on. Any other exception is our bug."""

    def __init__(self, code: str, message: str, remedy: str = "", place: Place | None = None) -> None:
        super().__init__(code, message, remedy, place)
        self.faults: tuple[Fault, ...] = (Fault(code, message, remedy, place),)

    @classmethod
    def of(cls, faults: Iterable[Fault]) -> Self:
        first, *rest = faults
        error = cls(*first)
        error.faults = (first, *rest)
        return error

    @property
    def code(self) -> str:
        return self.faults[0].code

    def __str__(self) -> str:
        return "; ".join(map(str, self.faults))


class RefusedError(ReconcilerError):
    """The request is well formed, and the gate or a guard says no. Exit 1."""


class InputError(ReconcilerError):
    """Bad arguments or desired state, or a source that does not exist. Exit 2."""


class DegradedError(ReconcilerError):
    """The network, a model, a container engine or the disk failed; trying again may work. Exit 3."""


def disk_fault(error: OSError) -> Fault:
    remedy = "Check the path and its permissions, then run it again."
    if error.errno in (errno.ENOSPC, errno.EDQUOT):
        remedy = "Free some space, then run it again."
    place = Place(os.fsdecode(error.filename)) if isinstance(error.filename, str | bytes | os.PathLike) else None
    return Fault("disk", error.strerror or str(error), remedy, place)


def did_you_mean(word: str, choices: Iterable[str], otherwise: str = "") -> str:
    """A remedy that names the closest choice, or `otherwise` when none is close."""
    from difflib import get_close_matches

    by_lower = {choice.lower(): choice for choice in choices}
    close = get_close_matches(word.lower(), by_lower, n=1, cutoff=0.7)
    return f"Did you mean '{by_lower[close[0]]}'?" if close else otherwise
