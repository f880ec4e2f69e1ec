"""From YAML nodes to plain data, led by the schema.

Left to itself YAML reads `ref: 1.10` as 1.1, a commit of digits as a number and the region `no` as false.
Here a scalar is text wherever the schema wants text, and a number only where that loses nothing.
"""

import re
from collections.abc import Mapping
from typing import Any

from reconciler.model.errors import Fault, Place
from reconciler.model.yaml_nodes import Node

Schema = Mapping[str, Any]
KeyPath = tuple[str | int, ...]

_WORDS = {"true": True, "false": False}
_OLD_WORDS = {**_WORDS, "yes": True, "on": True, "no": False, "off": False}
_AS_HERMES_READS = "yaml-1.1"  # written to its config.yaml as text, `no` would count as true
_NUMBER = re.compile(r"-?[0-9]{1,30}(\.[0-9]{1,30})?")


class Converter:
    """Converts the files of one state, and gathers the place of every value and the faults on the way."""

    def __init__(self, schema: Schema) -> None:
        self._root = schema
        self.places: dict[KeyPath, Place] = {}
        self.faults: list[Fault] = []

    def convert(self, node: Node, file: str) -> Any:
        self.places.setdefault((), node.place(file))
        return self._value(node, self._root, (), file)

    def _value(self, node: Node, schema: Schema, path: KeyPath, file: str) -> Any:
        if "$ref" in schema:
            schema = self._root["$defs"][schema["$ref"].rpartition("/")[2]]
        if node.kind == "scalar":
            return _scalar(node, schema)
        if node.kind == "sequence":
            children: list[tuple[str | int, Node, Node, Schema]] = [
                (index, child, child, schema.get("items") or _free_form(schema))
                for index, child in enumerate(node.children)
            ]
        else:
            self._check_keys(node, path, file)
            children = [(name, key, value, _schema_of(name, schema)) for name, (key, value) in node.entries.items()]
        values = {}
        for name, key, value, inner in children:
            self.places.setdefault((*path, name), key.place(file))
            values[name] = self._value(value, inner, (*path, name), file)
        return list(values.values()) if node.kind == "sequence" else values

    def _check_keys(self, node: Node, path: KeyPath, file: str) -> None:
        seen: dict[str, Node] = {}
        for key, _ in node.pairs:
            if key.kind != "scalar":
                self.faults.append(Fault("schema", "a key must be plain text", "Put it in quotes.", key.place(file)))
            elif seen.setdefault(key.text, key) is not key:
                self.faults.append(given_twice((*path, key.text), seen[key.text].place(file), key.place(file)))


def dotted(path: KeyPath) -> str:
    return "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in path).removeprefix(".")


def given_twice(path: KeyPath, first: Place, second: Place) -> Fault:
    return Fault("duplicate", f"{dotted(path)} is given twice, here and at {first}", "Keep one of them.", second)


def _schema_of(key: str, schema: Schema) -> Schema:
    inner = schema.get("properties", {}).get(key) or schema.get("additionalProperties")
    return inner if isinstance(inner, dict) else _free_form(schema)


def _free_form(schema: Schema) -> Schema:
    """For the inside of a value that the schema does not describe."""
    return {"format": _AS_HERMES_READS} if schema.get("format") == _AS_HERMES_READS else {}


def _scalar(node: Node, schema: Schema) -> Any:
    text, wanted = node.text, schema.get("type", ())
    if node.is_null:
        return None
    if not node.plain or "string" in wanted:
        return text
    words = _OLD_WORDS if "boolean" in wanted or schema.get("format") == _AS_HERMES_READS else _WORDS
    if text.lower() in words:
        return words[text.lower()]
    if _NUMBER.fullmatch(text):
        number = float(text) if "." in text else int(text)
        if str(number) == text or ("." in text and schema.get("format") == _AS_HERMES_READS):
            return number
    return text
