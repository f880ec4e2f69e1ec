"""The decision table that trees and values share."""

from typing import Literal

Row = Literal["create", "restore", "adopt", "conflict", "nothing", "update", "drift"]


def row_for(*, owned: bool, present: bool, equals_desired: bool, equals_last_applied: bool) -> Row:
    """What to do about something that is declared."""
    if not present:
        return "restore" if owned else "create"
    if not owned:
        return "adopt" if equals_desired else "conflict"
    if equals_desired:
        return "nothing"
    return "update" if equals_last_applied else "drift"
