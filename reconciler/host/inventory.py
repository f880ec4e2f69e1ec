"""The inventory on disk, kept twice so that one damaged file costs nothing."""

from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any

from reconciler.hermes.home import Home
from reconciler.model.inventory import Installed, Intent, Inventory
from reconciler.model.lock import Pin
from reconciler.model.spec import Approval, SandboxGrant, Waiver
from reconciler.storage.files import write_if_changed
from reconciler.storage.locks import locked
from reconciler.storage.records import DamagedError, encode_record, read_record

VERSION = 1
FILE, SPARE = "inventory.json", "inventory.spare.json"
_LOCK_SECONDS = 15


def home_lock(home: Home) -> AbstractContextManager[None]:
    """Held by whatever writes the skills, the vault or our records."""
    return locked(home.ours / "lock", str(home.root), _LOCK_SECONDS)


def read_inventory(home: Home) -> Inventory:
    return read_inventory_checked(home)[0]


def read_inventory_checked(home: Home) -> tuple[Inventory, bool]:
    """The inventory, and whether it had to be taken from a copy: the spare, or the newest generation."""
    damage = None
    for path in _copies(home):
        try:
            inventory = read_record(path, VERSION, lambda data: decode_inventory(data.get("inventory", data)))
        except DamagedError as error:
            damage = damage or error
            continue
        if inventory is not None:
            return inventory, path.name != FILE
    if damage:
        raise damage
    return Inventory(), False


def _copies(home: Home) -> Iterator[Path]:
    yield from (home.ours / FILE, home.ours / SPARE)
    yield from sorted(home.ours.glob("generations/[0-9]*.json"))[-1:]


def write_inventory(home: Home, inventory: Inventory) -> None:
    encoded = encode_record(VERSION, encode_inventory(inventory))
    write_if_changed(home.ours / FILE, encoded)
    write_if_changed(home.ours / SPARE, encoded)


def encode_inventory(inventory: Inventory) -> dict[str, Any]:
    intent = inventory.intent
    return inventory._asdict() | {
        "skills": _encode_skills(inventory.skills),
        "intent": intent and intent._asdict() | {"skills": _encode_skills(intent.skills)},
    }


def decode_inventory(data: Mapping[str, Any]) -> Inventory:
    fields = {name: data[name] for name in Inventory._fields}
    fields |= {name: dict(data[name]) for name in ("config", "workers", "pins", "rules")}
    fields |= {"skills": _decode_skills(data["skills"]), "manifest": tuple(data["manifest"])}
    if intent := data["intent"]:
        fields["intent"] = Intent(**intent | {"skills": _decode_skills(intent["skills"])})
    return Inventory(**fields)


def _encode_skills(skills: Mapping[str, Installed]) -> dict[str, Any]:
    return {
        name: {
            "folder": skill.folder,
            "digest": skill.digest,
            "projection": skill.projection,
            "files": skill.files,
            "pin": skill.pin and skill.pin.to_data(),
            "tier": skill.tier,
            "sandbox": skill.sandbox and skill.sandbox._asdict(),
            "config": skill.config,
            "hermes_keys": skill.hermes_keys,
            "approval": skill.approval and skill.approval._asdict(),
        }
        for name, skill in skills.items()
    }


def _decode_skills(entries: Mapping[str, Any]) -> dict[str, Installed]:
    return {name: _decode_skill(name, entry) for name, entry in entries.items()}


def _decode_skill(name: str, entry: Mapping[str, Any]) -> Installed:
    approval = entry["approval"]
    skill = Installed(
        name=name,
        folder=entry["folder"],
        digest=entry["digest"],
        files=entry["files"],
        pin=entry["pin"] and Pin.from_data(entry["pin"]),
        tier=entry["tier"],
        sandbox=entry["sandbox"] and SandboxGrant(**entry["sandbox"]),
        config=dict(entry["config"]),
        hermes_keys=tuple(entry["hermes_keys"]),
        approval=approval
        and Approval(approval["digest"], approval["reason"], tuple(Waiver(*w) for w in approval["waive"])),
    )
    # The folder is what a removal deletes, so it must be this skill's and under the root.
    parts = skill.folder.split("/")
    if parts[-1] != name or {"", ".", ".."} & set(parts) or skill.projection != entry["projection"]:
        raise ValueError(f"the record of {name} contradicts itself")
    return skill
