"""Changing one item of a YAML list, so that the comments on the other items stay."""

from collections.abc import Mapping
from typing import Any

import yaml

from reconciler.storage.encodings import decode
from reconciler.storage.yaml_files import parse_yaml, split_lines


def spliced(
    raw: bytes, file: str, keys: tuple[str, str], dropped: list[int], added: Mapping[str, Any] | str | None
) -> bytes | None:
    """The file without the items at `dropped` and with `added` last, or None when its layout is unusual."""
    source = decode(raw, file)
    node = parse_yaml(source.text, file)
    for key in keys:
        node = node.entries[key][1] if node and key in node.entries else None
    if node is None or not node.plain:
        return None
    newline = "\r\n" if "\r\n" in source.text else "\n"
    lines = split_lines(source.text if source.text.endswith("\n") else source.text + newline)
    if added:
        for line in split_lines(yaml.safe_dump([added], width=1_000_000, line_break=newline)):
            lines[node.last_line] += " " * node.column + line
    for item in (node.children[position] for position in dropped):
        lines[item.line : item.last_line + 1] = [""] * (item.last_line + 1 - item.line)
    text = "".join(lines)
    expected = yaml.safe_load(source.text)
    kept = [item for position, item in enumerate(expected[keys[0]][keys[1]]) if position not in dropped]
    expected[keys[0]][keys[1]] = [*kept, added] if added else kept
    try:
        return source.encode(text) if yaml.safe_load(text) == expected else None
    except yaml.YAMLError:
        return None
