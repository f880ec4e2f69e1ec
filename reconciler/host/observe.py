"""Looking at a host. Every owned byte is hashed on every run; nothing is written."""

import os
from collections.abc import Collection, Iterator, Mapping
from typing import Any

from reconciler.hermes import config, discovery, hub, manifest, pins
from reconciler.hermes.home import Home
from reconciler.host.registry import FILE, read_workers
from reconciler.model.errors import Fault, InputError
from reconciler.model.inventory import Installed, Inventory, Values
from reconciler.model.tree import parents_of
from reconciler.plan.inputs import UNREACHABLE, Observed
from reconciler.storage.folders import scan
from reconciler.storage.records import DamagedError


def observe(home: Home, inventory: Inventory, wanted: Collection[Installed] = ()) -> Observed:
    """The host, as far as it concerns what we own and the `wanted` skills."""
    warnings, errors = list[str](), tuple[Fault, ...]()
    try:
        settings: Mapping[str, Any] | None = config.read_config(home)
    except InputError as error:
        settings, errors = None, error.faults
    usage, installs, tags = pins.read_usage(home), hub.read_hub(home), manifest.read_manifest(home)
    if usage is None:
        warnings.append(f"{pins.usage_file(home)} is corrupt; apply rescues it and writes our pins again")
    if installs is None:
        warnings.append(f"{hub.lock_file(home)} is corrupt, so the hub's skills cannot be told from others")
    workers = registered_workers(home)
    if workers is None:
        warnings.append(f"{home.ours / FILE} is damaged; apply rescues it and writes it again")

    ours = {skill.folder for skill in inventory.skills.values()}
    names = {skill.folder: skill.name for skill in (*inventory.skills.values(), *wanted)}
    folders = {folder: live for folder in names if (live := scan(f"{home.skills}/{folder}")) is not None}
    owners = discovery.Owners(home, usage or {}, tags, installs or {})
    claims, strangers = discovery.foreign_skills(home, ours, config.external_roots(home, settings or {}), owners)
    keys = {*inventory.config, *(key for skill in wanted for key in skill.hermes_keys)}
    return Observed(
        folders=folders,
        owners={folder: owners.of(names[folder], folder) for folder in folders.keys() - ours},
        unusable=dict(_unusable_categories(home, names)),
        strangers=tuple(strangers),
        claims=tuple(claims),
        archived=discovery.archived_names(home),
        pins={name: pins.is_pinned(record) for name, record in (usage or {}).items()},
        manifest={name: tag == manifest.TAG for name, tag in tags.items()},
        config=None if settings is None else config_values(settings, keys),
        workers=workers or {},
        hook_installed=settings is not None and _hook_installed(home, inventory.hook),
        warnings=(*warnings, *_cautions(home, set(names.values()), settings or {})),
        errors=errors,
    )


def config_values(settings: Mapping[str, Any], keys: Collection[str]) -> Values:
    values = {}
    for key in keys:
        value: Any = settings
        for part in config.setting_path(key):
            value = value.get(part) if isinstance(value, dict) else None if value is None else UNREACHABLE
        if value is not None:
            values[key] = value
    return values


def registered_workers(home: Home) -> Values | None:
    """None when the registry is damaged."""
    try:
        return {name: worker.to_data() for name, worker in read_workers(home).items()}
    except DamagedError:
        return None


def _unusable_categories(home: Home, folders: Collection[str]) -> Iterator[tuple[str, str]]:
    for category in {parent for folder in folders for parent in parents_of(folder)}:
        path = home.skills / category
        if not os.path.isdir(path):
            if os.path.lexists(path):
                yield category, "a file"
        elif path.stat().st_dev != home.skills.stat().st_dev:
            yield category, "on another file system"


def _hook_installed(home: Home, command: str | None) -> bool:
    if command is None:
        return False
    from reconciler.hermes.hook import hook_is_installed

    return hook_is_installed(home, command)


def _cautions(home: Home, names: set[str], settings: Mapping[str, Any]) -> Iterator[str]:
    for name in sorted(names & config.disabled_in(settings)):
        yield f"{name} is in skills.disabled of config.yaml, so Hermes will not load it"
    for name in sorted(names & discovery.suppressed_names(home)):
        yield f"{name} is in .curator_suppressed: the Curator once archived a skill of that name"
    if os.geteuid() == 0 and home.root.exists() and home.root.stat().st_uid != 0:
        yield "this home is another user's, who may be unable to use what root writes there; run as that user"
    if profile := discovery.active_profile(home):
        folder = home.root / "profiles" / profile
        yield f"the hermes command follows the profile '{profile}'; to manage that one, use --home {folder}"
