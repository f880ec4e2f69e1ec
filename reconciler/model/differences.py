"""How two versions of a file, or of some fields, differ."""

import json
from typing import Any, NamedTuple

from reconciler.model.tree import File

_MOST_LINES = 20_000  # difflib's time grows with the square of the length


class FieldChange(NamedTuple):
    field: str  # dotted
    before: Any  # None when it was absent
    after: Any


def field_changes(before: Any, after: Any) -> list[FieldChange]:
    """The fields that differ between two pieces of plain data. A list is one field."""
    from deepdiff import DeepDiff

    paths = set()
    for levels in DeepDiff(before, after, view="tree", threshold_to_diff_deeper=0).values():
        for level in levels:
            path = level.path(output_format="list")
            paths.add(tuple(path[: next((i for i, key in enumerate(path) if isinstance(key, int)), len(path))]))
    return [FieldChange(".".join(path), _at(before, path), _at(after, path)) for path in sorted(paths)]


def shown_field_changes(before: Any, after: Any) -> str:
    """In full: these are changes of trust, and the part that was cut off could be the part that differs."""
    return ", ".join(f"{field} {_json(then)} -> {_json(now)}" for field, then, now in field_changes(before, after))


def shown_value(value: object) -> str:
    text = _json(value)
    return text if len(text) <= 80 else f"{text[:77]}..."


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, default=str)


def _at(data: Any, path: tuple[str, ...]) -> Any:
    for key in path:
        data = data.get(key) if isinstance(data, dict) else None
    return data


def file_diff(path: str, old: File | None, new: File | None) -> list[str]:
    """A unified diff, as lines without their ends."""
    from difflib import unified_diff

    lines = [f"--- {f'a/{path}' if old else '/dev/null'}", f"+++ {f'b/{path}' if new else '/dev/null'}"]
    if new and new.executable != (old is not None and old.executable):
        lines.append("\\ now executable" if new.executable else "\\ no longer executable")
    before, after = (file.data if file else b"" for file in (old, new))
    if before == after:
        return lines
    if b"\0" in before or b"\0" in after:
        return [*lines, f"\\ binary: {len(before):,} bytes, then {len(after):,}"]
    old_lines, new_lines = _lines(before), _lines(after)
    if len(old_lines) + len(new_lines) > _MOST_LINES:
        whole = f"@@ -1,{len(old_lines)} +1,{len(new_lines)} @@"
        return [*lines, whole, *(f"-{line}" for line in old_lines), *(f"+{line}" for line in new_lines)]
    return lines + list(unified_diff(old_lines, new_lines, lineterm=""))[2:]


def _lines(data: bytes) -> list[str]:
    *lines, last = data.decode("utf-8", "backslashreplace").split("\n")
    return [*lines, last, "\\ no newline at the end"] if last else lines
