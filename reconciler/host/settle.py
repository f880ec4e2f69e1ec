"""Reading an interrupted apply: which of its intended changes reached the host."""

import os

from reconciler.hermes.config import read_config
from reconciler.hermes.home import Home
from reconciler.host.inventory import write_inventory
from reconciler.host.observe import config_values, registered_workers
from reconciler.host.rescue import Rescue
from reconciler.host.staging import Staging
from reconciler.model.errors import InputError
from reconciler.model.inventory import Installed, Inventory, Values, canonical
from reconciler.model.litter import matches
from reconciler.storage.folders import scan


def settle(home: Home, inventory: Inventory) -> Inventory:
    """The inventory as it would be had the apply stopped cleanly where it did. Writes nothing."""
    intent = inventory.intent
    if intent is None:
        return inventory
    skills = dict(inventory.skills)
    for name, new in intent.skills.items():
        if version := _version_on_host(home, skills.get(name), new, intent.inodes.get(name)):
            skills[name] = version
    try:
        config = config_values(read_config(home), intent.config)
    except InputError:
        config = {}
    return inventory._replace(
        skills=skills,
        config={**inventory.config, **_landed(intent.config, config)},
        workers={**inventory.workers, **_landed(intent.workers, registered_workers(home) or {})},
        intent=None,
    )


def finish_interrupted(home: Home, stored: Inventory, rescue: Rescue) -> Inventory:
    """Take over what a killed apply achieved, and rescue what it had displaced."""
    inventory, staging = settle(home, stored), Staging(home, rescue)
    staging.rescue_displaced(stored)
    # Before the staged folders go: the intent's inodes mean something only while they hold them.
    if stored.intent:
        write_inventory(home, inventory)
    staging.clear()
    return inventory


def _version_on_host(home: Home, old: Installed | None, new: Installed, inode: int | None) -> Installed | None:
    path = home.skills / new.folder
    if not os.path.lexists(path):
        return old
    if os.lstat(path).st_ino == inode or matches(scan(path), new.files):
        left_behind = old and old.folder != new.folder and (home.skills / old.folder / "SKILL.md").exists()
        return old if left_behind else new
    if old and not os.path.lexists(home.skills / old.folder):
        return old._replace(folder=new.folder)  # moved, and not yet swapped
    return old


def _landed(intended: Values, live: Values) -> Values:
    return {name: value for name, value in intended.items() if canonical(live.get(name)) == canonical(value)}
