"""Reading a foreign lock, and telling from its content whose it is."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from reconciler.app.import_lock.apm import read_apm_lock
from reconciler.app.import_lock.entries import ForeignLock
from reconciler.app.import_lock.fields import WRITE_IT_AGAIN, malformed
from reconciler.app.import_lock.vercel import read_skills_lock
from reconciler.desired.convert import Converter
from reconciler.model import limits
from reconciler.model.errors import InputError, Place
from reconciler.storage.encodings import decode
from reconciler.storage.yaml_files import parse_yaml

_NAME_A_LOCK = "Name an apm.lock.yaml, an apm.lock, a skills-lock.json or a .skill-lock.json."
# Left to itself, YAML would read the ref `1.0` and a commit of digits as numbers.
_TEXT = {"type": "string"}
_VALUES_AS_TEXT = {"additionalProperties": {**_TEXT, "items": _TEXT}}
_APM_TYPES = {**_VALUES_AS_TEXT, "properties": {"dependencies": {"items": _VALUES_AS_TEXT}}}


def read_foreign_lock(path: Path) -> ForeignLock:
    file = str(path)
    text = decode(_bytes_of(path), file).text
    if text.lstrip().startswith("{"):
        data = _json(text, file)
        if isinstance(data.get("skills"), dict):
            return read_skills_lock(data, file)
    return _from_yaml(text, file)


def _bytes_of(path: Path) -> bytes:
    try:
        with path.open("rb") as stream:
            raw = stream.read(limits.YAML_BYTES + 1)
    except OSError as error:
        raise InputError(
            "unreadable", f"it cannot be read: {error.strerror}", _NAME_A_LOCK, Place(str(path))
        ) from error
    if len(raw) > limits.YAML_BYTES:
        message = f"the file is larger than {limits.YAML_BYTES // limits.MIB} MiB"
        raise InputError("limit", message, _NAME_A_LOCK, Place(str(path)))
    return raw


def _json(text: str, file: str) -> Mapping[str, Any]:
    def without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        mapping: dict[str, Any] = {}
        for key, value in pairs:
            if key in mapping:
                raise InputError("duplicate", f"the key '{key}' is given twice", "Keep one of them.", Place(file))
            mapping[key] = value
        return mapping

    try:
        data: Mapping[str, Any] = json.loads(text, object_pairs_hook=without_repeats)
    except json.JSONDecodeError as error:
        place = Place(file, error.lineno, error.colno)
        raise InputError("json_syntax", f"not valid JSON: {error.msg}", WRITE_IT_AGAIN, place) from error
    except (RecursionError, ValueError) as error:
        raise malformed("the JSON is nested too deeply, or holds a huge number", Place(file)) from error
    return data


def _from_yaml(text: str, file: str) -> ForeignLock:
    node = parse_yaml(text, file)
    if node is None:
        raise malformed("the file is empty", Place(file))
    converter = Converter(_APM_TYPES)
    data = converter.convert(node, file)
    if converter.faults:
        raise InputError.of(converter.faults)
    if isinstance(data, dict) and _is_apm_lock(data):
        return read_apm_lock(data, converter.places)
    raise InputError("unknown_format", "it is neither APM's lock nor that of `skills`", _NAME_A_LOCK, Place(file))


def _is_apm_lock(data: Mapping[str, Any]) -> bool:
    if "lockfile_version" in data:
        return True
    dependencies = data.get("dependencies")
    if not isinstance(dependencies, list):
        return False
    return any(isinstance(entry, dict) and "repo_url" in entry for entry in dependencies)
