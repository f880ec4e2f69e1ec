"""The cache directory. Everything in it can be made again, so a miss and a failure to write cost only time."""

import contextlib
import hashlib
import json
import os
import sys
from collections.abc import Callable, Iterator
from functools import cache
from importlib.util import find_spec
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


@cache
def code_key() -> str:
    """Changes with any of our modules, with Python, and with the libraries that read YAML and schemas.

    As Python does for its bytecode, this knows a file by its size and its times.
    """
    libraries = [spec.origin for name in ("yaml", "jsonschema") if (spec := find_spec(name)) and spec.origin]
    files = [*sorted(_modules(str(Path(__file__).parents[1]))), *libraries]
    stats = ((file, os.stat(file)) for file in files)
    return key_of(sys.version, *(f"{file} {s.st_size} {s.st_mtime_ns} {s.st_ctime_ns}" for file, s in stats))


def _modules(package: str) -> Iterator[str]:
    for entry in os.scandir(package):
        if entry.name.endswith(".py"):
            yield entry.path
        elif entry.is_dir() and entry.name != "__pycache__":
            yield from _modules(entry.path)


def is_json(data: Any) -> bool:
    """Whether the cache would give it back unchanged. YAML also has dates, and keys that are not text."""
    try:
        return bool(json.loads(json.dumps(data)) == data)
    except TypeError:
        return False


def recall(path: Path, decode: Callable[[Any], T]) -> T | None:
    """None for an entry that is absent, damaged, or was written under another name."""
    try:
        with open(path, "rb", buffering=0) as file:
            checksum, _, body = file.readall().partition(b"\n")
        return decode(json.loads(body)) if checksum == _checksum(path, body) else None
    except (OSError, *MALFORMED):
        return None


def remember(path: Path, data: Any, *, mode: int = 0o666) -> None:
    body = json.dumps(data).encode()
    with contextlib.suppress(OSError):
        write_atomically(path, _checksum(path, body) + b"\n" + body, durable=False, mode=mode)


def _checksum(path: Path, body: bytes) -> bytes:
    """The entry's directory is a part of its name: an audit's names the rule set."""
    return key_of(*path.parts[-2:], body).encode()
