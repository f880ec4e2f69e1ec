"""Loading the desired state and its lock. What passed validation is cached by its bytes."""

import os
import sys
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any, TypeVar

from reconciler.desired.shipped import schema_file
from reconciler.model.errors import InputError, Place
from reconciler.model.lock import Lock, Pin
from reconciler.model.spec import Desired
from reconciler.storage.cache import cache_root, key_of, recall, remember

T = TypeVar("T")


def load_desired(files: Mapping[str, bytes], folder: str) -> Desired:
    """`files` holds each YAML file under the name by which messages should call it."""

    def parse() -> Any:
        from reconciler.desired.parse import parse_state

        return parse_state(files, folder)

    def build(parsed: Any) -> Desired:
        return Desired.from_data(parsed[0], {key: Place(*place) for key, place in parsed[1].items()})

    return _cached([part for file in sorted(files.items()) for part in file], parse, build)


def load_lock(raw: bytes | None, file: str) -> Lock:
    def parse() -> Any:
        from reconciler.desired.parse import parse_lock

        try:
            return parse_lock(raw or b"", file)
        except InputError as error:
            if error.code == "newer_format":
                raise
            remedy = "Restore the lock from Git. After a merge, keep either side and run `reconcile lock`."
            raise InputError.of(fault._replace(remedy=remedy) for fault in error.faults) from error

    def build(pins: Any) -> Lock:
        return {name: Pin.from_data(entry) for name, entry in pins.items()}

    return {} if raw is None else _cached([raw], parse, build)


def _cached(content: list[str | bytes], parse: Callable[[], Any], build: Callable[[Any], T]) -> T:
    path = cache_root() / "states" / key_of(validator_key(), *content)
    value = recall(path, build)
    if value is None:
        parsed = parse()
        remember(path, parsed)
        value = build(parsed)
    return value


@cache
def validator_key() -> str:
    """Changes with anything that may decide what is valid: any of our modules, the schemas, and the libraries.

    Like Python with its bytecode, this knows a file by its size and its times. Reading them all would take longer.
    """
    libraries = [spec.origin for name in ("yaml", "jsonschema") if (spec := find_spec(name)) and spec.origin]
    schemas = [str(schema_file(name)) for name in ("desired-state", "lock")]
    files = [*sorted(_modules(str(Path(__file__).parents[1]))), *schemas, *libraries]
    signatures = ((file, os.stat(file)) for file in files)
    return key_of(sys.version, *(f"{file} {s.st_size} {s.st_mtime_ns} {s.st_ctime_ns}" for file, s in signatures))


def _modules(package: str) -> Iterator[str]:
    for entry in os.scandir(package):
        if entry.name.endswith(".py"):
            yield entry.path
        elif entry.is_dir() and entry.name != "__pycache__":
            yield from _modules(entry.path)
