"""The hub's record of what it installed. We never add to it: the hub would then own the directory."""

import json
from pathlib import Path
from typing import Any

from reconciler.hermes.home import Home
from reconciler.model.inventory import canonical
from reconciler.plan.changes import TreeChange
from reconciler.plan.target import Rescuer, Target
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


def release(target: Target, change: TreeChange, rescue: Rescuer) -> None:
    """Otherwise the hub's `update` and `uninstall` would still own an adopted skill."""
    home = Home(target.root)
    folders, installs = {change.source, *change.displaces}, read_hub(home) or {}
    names = {name for name, entry in installs.items() if folder_of(name, entry) in folders}
    if change.action == "adopt":
        names |= installs.keys() & {change.name}
    if not names:
        return
    rescue.keep_bytes(f"hub-lock.{change.name}", canonical({name: installs[name] for name in names}).encode(), ".json")
    document = json.loads(lock_file(home).read_bytes())
    document["installed"] = {name: entry for name, entry in document["installed"].items() if name not in names}
    write_atomically(lock_file(home), json.dumps(document, indent=2).encode() + b"\n")
