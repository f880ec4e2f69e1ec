"""JSON files that carry the version of their format."""

import contextlib
import json
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, TypeVar

from reconciler.model.errors import DegradedError, InputError, Place
from reconciler.storage.files import read_if_present, write_atomically

T = TypeVar("T")

MALFORMED = (ValueError, KeyError, TypeError, AttributeError, IndexError, RecursionError)
"""What decoding raises when stored data has the wrong shape."""


class DamagedError(DegradedError):
    """A file that we wrote no longer reads as what we wrote."""


def read_record(path: Path, version: int, decode: Callable[[dict[str, Any]], T]) -> T | None:
    """Decode the file, or None when there is none. A newer format is refused by name."""
    raw = read_if_present(path)
    if raw is None:
        return None
    try:
        data = json.loads(raw)
        refuse_newer(data["version"], version, Place(str(path)))
        return decode(data)
    except MALFORMED as error:
        remedy = "Restore it from a backup, or move it aside and run `reconcile --apply`."
        raise DamagedError("damaged", f"the file is damaged ({error!r})", remedy, Place(str(path))) from error


def refuse_newer(found: int, known: int, place: Place) -> None:
    if found > known:
        message = f"it has format version {found}, and this hermes-reconciler reads up to version {known}"
        raise InputError("newer_format", message, "Upgrade hermes-reconciler.", place)


def encode_record(version: int, data: Mapping[str, Any]) -> bytes:
    return json.dumps({**data, "version": version}, sort_keys=True).encode() + b"\n"


def write_record(path: Path, version: int, data: Mapping[str, Any]) -> None:
    """Write durably, only when the content differs, and never over a newer format."""
    encoded = encode_record(version, data)
    if read_if_present(path) != encoded:
        with contextlib.suppress(DamagedError):
            read_record(path, version, dict)
        write_atomically(path, encoded)
