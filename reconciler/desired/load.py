"""Loading the desired state and its lock. What passed validation is cached by its bytes."""

import json
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any, TypeVar

from reconciler.desired.shipped import schema_file
from reconciler.model.bases import BasePin, BaseSpec
from reconciler.model.errors import InputError, Place
from reconciler.model.lock import LockFile, Pin, Pins
from reconciler.model.server import ServerPin
from reconciler.model.spec import Desired
from reconciler.storage.cache import cache_root, code_key, key_of, recall, remember
from reconciler.storage.codec import decoded

T = TypeVar("T")


def load_desired(files: Mapping[str, bytes], folder: str, bases: Mapping[str, Desired] | None = None) -> Desired:
    """`files` holds each YAML file under the name by which messages should call it. `bases` are by location."""

    def parse() -> Any:
        from reconciler.desired.parse import parse_state

        return parse_state(files, folder, bases)

    def build(parsed: Any) -> Desired:
        return Desired.from_data(parsed[0], {key: Place(*place) for key, place in parsed[1].items()})

    content: list[str | bytes] = [part for file in sorted(files.items()) for part in file]
    content += [json.dumps([location, base.data, base.places]) for location, base in (bases or {}).items()]
    return _cached(content, parse, build)


def load_lock(raw: bytes | None, file: str) -> LockFile:
    def parse() -> Any:
        from reconciler.desired.parse import parse_lock

        try:
            return parse_lock(raw or b"", file)
        except InputError as error:
            if error.code == "newer_format":
                raise
            remedy = "Restore the lock from Git. After a merge, keep either side and run `reconcile lock`."
            raise InputError.of(fault._replace(remedy=remedy) for fault in error.faults) from error

    def build(parsed: Any) -> LockFile:
        groups = {group: _pins(own) for group, own in parsed["groups"].items()}
        bases = (BasePin(decoded(BaseSpec, entry), entry["commit"]) for entry in parsed["bases"])
        return LockFile(_pins(parsed), groups, tuple(bases))

    return LockFile() if raw is None else _cached([raw], parse, build)


def _pins(parsed: Any) -> Pins:
    pins = {name: Pin.from_data(entry) for name, entry in parsed["pins"].items()}
    return Pins(pins, {name: decoded(ServerPin, entry) for name, entry in parsed["servers"].items()})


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
    """Changes with anything that may decide what is valid, so that an upgrade validates again."""
    return key_of(code_key(), *(schema_file(name).read_bytes() for name in ("desired-state", "lock")))
