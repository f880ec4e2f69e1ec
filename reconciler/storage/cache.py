"""The cache folder. Everything in it can be made again, so a miss and a failure to write cost only time."""

import contextlib
import hashlib
import json
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from reconciler.storage.files import write_atomically
from reconciler.storage.records import MALFORMED

T = TypeVar("T")


def cache_root() -> Path:
    configured = os.environ.get("XDG_CACHE_HOME", "")
    return Path(configured if os.path.isabs(configured) else Path.home() / ".cache", "hermes-reconciler")


def key_of(*parts: str | bytes) -> str:
    """A file name for some content."""
    hasher = hashlib.sha256()
    for part in parts:
        data = part.encode("utf-8", "surrogateescape") if isinstance(part, str) else part
        hasher.update(b"%d:" % len(data))
        hasher.update(data)
    return hasher.hexdigest()


def recall(path: Path, decode: Callable[[Any], T]) -> T | None:
    try:
        with open(path, "rb", buffering=0) as file:
            return decode(json.loads(file.readall()))
    except (OSError, *MALFORMED):
        return None


def remember(path: Path, data: Any) -> None:
    with contextlib.suppress(OSError):
        write_atomically(path, json.dumps(data).encode(), durable=False)
