"""Hermes's `config.yaml`: read, and edited without touching what is not ours."""

import os
from collections.abc import Callable, Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any

from reconciler.hermes.home import Home
from reconciler.model.errors import InputError, Place
from reconciler.plan.target import Rescuer
from reconciler.storage.cache import cache_root, code_key, is_json, key_of, recall, remember
from reconciler.storage.files import read_if_present, real
from reconciler.storage.shared_files import edit_shared

KeyEdits = Mapping[tuple[str, ...], Any]

_MANAGED_SCOPE = "/etc/hermes"


def read_config(home: Home) -> Mapping[str, Any]:
    """The file is long, so it is cached for as long as it stays the same, unless it holds a secret."""
    return config_in(home, read_if_present(home.config) or b"")


def config_in(home: Home, raw: bytes) -> Mapping[str, Any]:
    """One version of the file."""
    return _cached(raw, str(home.config)) if raw else {}


def managed_scope() -> Home:
    """An administrator's directory. The keys of its config.yaml win over those of every home."""
    return Home(Path(os.environ.get("HERMES_MANAGED_DIR", "").strip() or _MANAGED_SCOPE))


def read_managed_config() -> Mapping[str, Any]:
    """Hermes passes over one that it cannot read."""
    try:
        return read_config(managed_scope())
    except (InputError, OSError):
        return {}


@lru_cache(maxsize=8)
def _cached(raw: bytes, file: str) -> Mapping[str, Any]:
    entry, content = cache_root() / "configs" / key_of(file), key_of(code_key(), raw)
    cached = recall(entry, lambda data: dict(data[content]))
    if cached is not None:
        return cached
    from reconciler.audit.known.written_secrets import secrets_in_data

    config = _parse(raw, file)
    if is_json(config) and not any(secrets_in_data("", config)):
        remember(entry, {content: config}, mode=0o600)  # a secret may have gone unrecognised
    return config


def _parse(raw: bytes, file: str) -> Mapping[str, Any]:
    import yaml

    from reconciler.model.yaml_nodes import Loader
    from reconciler.storage.yaml_files import read_yaml

    if read_yaml(raw, file) is None:
        return {}
    try:
        config = yaml.load(raw, Loader)
    except (yaml.YAMLError, ValueError) as error:
        message = f"Hermes's configuration does not load: {getattr(error, 'problem', error)}"
        raise InputError("yaml_syntax", message, "Correct it; Hermes cannot read it either.", Place(file)) from error
    if not isinstance(config, dict):
        raise InputError("yaml_syntax", "Hermes's configuration is not a mapping", "Correct it.", Place(file))
    return config


def edit_config(home: Home, edit: Callable[[bytes], bytes], rescue: Rescuer) -> None:
    """Hermes takes no lock on this file, so `edit` is called again whenever it saves in the meantime."""
    edit_shared(home.config, edit, lambda version: rescue.keep_bytes(home.config.name, version, ""), mode=0o600)


def edit_keys(home: Home, edits_for: Callable[[Mapping[str, Any]], KeyEdits], rescue: Rescuer) -> None:
    """`edits_for` gets the file as it is, and gives a new value, or None, for each path of keys."""
    from reconciler.storage.yaml_edit import DELETE, edit_yaml

    def edit(raw: bytes) -> bytes:
        edits = {path: DELETE if value is None else value for path, value in edits_for(config_in(home, raw)).items()}
        return edit_yaml(raw, edits, str(home.config), prune=True) if edits else raw

    edit_config(home, edit, rescue)


def value_at(config: Any, key: str) -> Any:
    """By its dotted key, and None where it is not set."""
    for part in key.split("."):
        config = config.get(part) if isinstance(config, dict) else None
    return config


def disabled_in(config: Mapping[str, Any]) -> frozenset[str]:
    return frozenset(_strings(_skills_section(config).get("disabled")))


def disabled_by_platform(config: Mapping[str, Any]) -> dict[str, frozenset[str]]:
    platforms = _skills_section(config).get("platform_disabled")
    if not isinstance(platforms, dict):
        return {}
    return {str(platform): frozenset(_strings(names)) for platform, names in platforms.items()}


def external_roots(home: Home, config: Mapping[str, Any]) -> list[Path]:
    """The other directories in which Hermes looks for skills."""
    entries = _strings(_skills_section(config).get("external_dirs"))
    roots = dict.fromkeys(real(home.root / os.path.expanduser(os.path.expandvars(e))) for e in entries if "\0" not in e)
    return [root for root in roots if root != real(home.skills)]


def _skills_section(config: Mapping[str, Any]) -> Mapping[str, Any]:
    section = config.get("skills")
    return section if isinstance(section, dict) else {}


def _strings(value: object) -> list[str]:
    items = value if isinstance(value, list) else [value] if isinstance(value, str) else []
    return [text for item in items if (text := str(item).strip())]
