"""A TOML file that another program owns: read with a clear error, and edited with its comments kept."""

import contextlib
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from reconciler.model.errors import InputError, Place
from reconciler.storage.encodings import decode
from reconciler.storage.files import read_if_present
from reconciler.storage.json_files import CORRECT_IT

_POSITION = re.compile(r" \(at line (\d+), column (\d+)\)")


def read_toml(path: Path) -> dict[str, Any]:
    raw = read_if_present(path)
    return parse_toml(raw, path) if raw else {}


def parse_toml(raw: bytes, path: Path) -> dict[str, Any]:
    import tomllib

    try:
        return tomllib.loads(decode(raw, str(path)).text)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        position = _POSITION.search(str(error))
        place = Place(str(path), int(position[1]), int(position[2])) if position else Place(str(path))
        message = f"the file is not TOML: {_POSITION.sub('', str(error))}"
        raise InputError("toml_syntax", message, CORRECT_IT, place) from error


def with_entries(raw: bytes, path: Path, table: str, entries: Mapping[str, Any]) -> bytes:
    """The file with these entries of one table set, or deleted where they are None."""
    from tomlkit.exceptions import TOMLKitError

    source, expected = decode(raw, str(path)), parse_toml(raw, path)
    kept = {name: entry for name, entry in {**expected.pop(table, {}), **entries}.items() if entry is not None}
    for inline in (False, True):  # among dotted keys, a header would take in the keys below it
        with contextlib.suppress(TOMLKitError, ValueError, InputError):
            edited = source.encode(_edited(source.text, table, entries, inline=inline))
            result = parse_toml(edited, path)
            if (result.pop(table, {}), result) == (kept, expected):
                return edited
    remedy = f"Write each of its entries under a header of its own, such as [{table}.NAME]."
    raise InputError(
        "cannot_edit", f"`{table}` cannot be changed without changing other keys", remedy, Place(str(path))
    )


def _edited(text: str, table: str, entries: Mapping[str, Any], *, inline: bool) -> str:
    import tomlkit

    document: Any = tomlkit.parse(text)
    if table not in document:
        document[table] = tomlkit.table(is_super_table=True)
    for name, entry in entries.items():
        if entry is None:
            document[table].pop(name, None)
        elif inline:
            one_line = tomlkit.inline_table()
            one_line.update(entry)
            document[table][name] = one_line
        else:
            document[table][name] = entry
    return _with_comments_of(text, tomlkit.dumps(document))


def _with_comments_of(before: str, after: str) -> str:
    """tomlkit drops the comments below a table with that table, though they may introduce the next one."""
    from difflib import SequenceMatcher

    old, new = before.splitlines(keepends=True), after.splitlines(keepends=True)
    lines: list[str] = []
    for tag, start, end, new_start, new_end in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        lines += new[new_start:new_end]
        if tag != "equal":
            lost = [line for line in old[start:end] if line.lstrip().startswith("#") and line not in new]
            lines += [line if line.endswith("\n") else f"{line}\n" for line in lost]
    return "".join(lines)
