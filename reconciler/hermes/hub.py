"""The hub's record of what it installed. We never add to it: the hub would then own the folder."""

import json
from collections.abc import Collection
from pathlib import Path
from typing import Any

from reconciler.hermes.home import Home
from reconciler.storage.files import read_if_present, write_atomically
from reconciler.storage.records import MALFORMED


def lock_file(home: Home) -> Path:
    return home.skills / ".hub" / "lock.json"


def read_hub(home: Home) -> dict[str, dict[str, Any]] | None:
    """Each install by name, or None when the file is corrupt."""
    raw = read_if_present(lock_file(home))
    try:
        return {} if raw is None else {name: dict(e) for name, e in json.loads(raw)["installed"].items()}
    except MALFORMED:
        return None


def folder_of(name: str, entry: dict[str, Any]) -> str:
    return str(entry.get("install_path") or name).strip("/")


def forget(home: Home, names: Collection[str]) -> None:
    document = json.loads(lock_file(home).read_bytes())
    document["installed"] = {name: e for name, e in document["installed"].items() if name not in names}
    write_atomically(lock_file(home), json.dumps(document, indent=2).encode() + b"\n")
