"""Hermes's Curator archives idle skills, but for those that are pinned in `skills/.usage.json`."""

import json
import os
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any

from reconciler.hermes.home import Home
from reconciler.storage.files import read_if_present, write_atomically
from reconciler.storage.locks import locked

_PIN = {"pinned": True, "created_by": None, "state": "active"}
_FIELDS = (*_PIN, "agent_created")
_LOCK_SECONDS = 30

Records = dict[str, Any]
Earlier = Mapping[str, Any] | None


def usage_file(home: Home) -> Path:
    return home.skills / ".usage.json"


def read_usage(home: Home) -> Records | None:
    """Each skill's record, or None when the file is corrupt."""
    raw = read_if_present(usage_file(home))
    try:
        records = {} if raw is None else json.loads(raw.decode())
    except (ValueError, RecursionError):
        return None
    return records if isinstance(records, dict) else None


def is_pinned(record: Any) -> bool:
    """Hermes's counters move all the time, so only our own fields count."""
    return (
        isinstance(record, dict)
        and record.get("pinned") is True
        and not made_by_agent(record)
        and record.get("state", "active") == "active"
    )


def made_by_agent(record: Any) -> bool:
    return isinstance(record, dict) and (record.get("created_by") == "agent" or record.get("agent_created") is True)


def earlier_fields(record: Any) -> Earlier:
    """What a pin would replace in `record`."""
    return {field: record[field] for field in _FIELDS if field in record} if isinstance(record, dict) else None


def pin(home: Home, names: Iterable[str], rescue: Callable[[Path], object]) -> None:
    _update(home, dict.fromkeys(names, _PIN), rescue)


def unpin(home: Home, earlier: Mapping[str, Earlier], rescue: Callable[[Path], object]) -> None:
    _update(home, {name: fields or {} for name, fields in earlier.items()}, rescue)


def _update(home: Home, fields: Mapping[str, Mapping[str, Any]], rescue: Callable[[Path], object]) -> None:
    if not fields:
        return
    with locked(home.skills / ".usage.json.lock", "Hermes's usage records", _LOCK_SECONDS):
        records = read_usage(home)
        if records is None:
            rescue(usage_file(home))
            records = {}
        for name, ours in fields.items():
            record = records.pop(name, None)
            theirs = {k: v for k, v in record.items() if k not in _FIELDS} if isinstance(record, dict) else {}
            if theirs or ours:
                records[name] = {**theirs, **ours}
        write_atomically(usage_file(home), json.dumps(records, indent=2, sort_keys=True).encode())


def archived_names(home: Home) -> frozenset[str]:
    archive = home.skills / ".archive"
    return frozenset(os.listdir(archive) if archive.is_dir() else ())


def suppressed_names(home: Home) -> frozenset[str]:
    return frozenset((read_if_present(home.skills / ".curator_suppressed") or b"").decode("utf-8", "replace").split())
