"""A JSON file that another program owns: read with a clear error, and edited with all its other keys kept."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

from reconciler.model.errors import InputError, Place
from reconciler.storage.files import read_if_present
from reconciler.storage.shared_files import edit_shared

CORRECT_IT = "Correct it, or restore it from a backup. Until then nothing is written to it."


def read_json(path: Path) -> Any:
    """A file that is not there is an empty object."""
    raw = read_if_present(path)
    return {} if raw is None else _parse(raw, path)


def mapping_at(document: Any, path: Path, *keys: str) -> dict[str, Any]:
    """The object at `keys`, which is empty where there is none. It serves for YAML and TOML too."""
    for depth in range(len(keys) + 1):
        if not isinstance(document, dict):
            subject = f"`{'.'.join(keys[:depth])}`" if depth else "the file"
            raise InputError("bad_config", f"{subject} must be a mapping", CORRECT_IT, Place(str(path)))
        if depth < len(keys):
            document = {} if document.get(keys[depth]) is None else document[keys[depth]]
    return dict(document)


def edit_json(path: Path, edit: Callable[[Any], Any], keep: Callable[[bytes], None]) -> None:
    """`edit` gets the document, and returns the new one. `keep` is as for `edit_shared`."""

    def edited(raw: bytes) -> bytes:
        document = edit(_parse(raw or b"{}", path))
        if document == _parse(raw or b"{}", path):
            return raw
        # Half of a surrogate pair has no UTF-8, and its backslash form is JSON's own.
        return json.dumps(document, indent=2, ensure_ascii=False).encode(errors="backslashreplace") + b"\n"

    edit_shared(path, edited, keep, mode=0o600)


def _parse(raw: bytes, path: Path) -> Any:
    try:
        return json.loads(raw, strict=False)
    except json.JSONDecodeError as error:
        message = f"the file is not JSON: {error.msg}" if raw.strip() else "the file is empty"
        raise InputError("json_syntax", message, CORRECT_IT, Place(str(path), error.lineno, error.colno)) from error
    except (ValueError, RecursionError) as error:
        raise InputError("json_syntax", "the file cannot be read as JSON", CORRECT_IT, Place(str(path))) from error
