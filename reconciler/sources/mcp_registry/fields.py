"""Reading the fields of a registry's JSON, in today's camel case or the earlier snake case."""

import re
from collections.abc import Mapping
from typing import Any

from reconciler.model.text import printable

Fields = Mapping[str, Any]

_HUMP = re.compile(r"[A-Z]")
_SHOWN_CHARACTERS = 200


class UnusableError(Exception):
    """Its text is the reason."""


def field(fields: Fields, key: str) -> Any:
    if key in fields:
        return fields[key]
    return fields.get(_HUMP.sub(lambda hump: f"_{hump[0].lower()}", key))


def text_of(fields: Fields, key: str) -> str:
    """Empty when it is absent."""
    value = field(fields, key)
    if value is not None and not isinstance(value, str):
        raise UnusableError(f"its `{key}` is not text")
    return value or ""


def object_of(fields: Fields, key: str) -> Fields:
    value = field(fields, key)
    if value is not None and not isinstance(value, dict):
        raise UnusableError(f"its `{key}` is not an object")
    return value or {}


def objects_of(fields: Fields, key: str) -> list[Fields]:
    value = field(fields, key)
    if value is None:
        return []
    if not isinstance(value, list) or not all(isinstance(item, dict) for item in value):
        raise UnusableError(f"its `{key}` is not a list of objects")
    return value


def is_set(fields: Fields, key: str) -> bool:
    return field(fields, key) is True


def shown(text: str) -> str:
    return printable(text[:_SHOWN_CHARACTERS])
