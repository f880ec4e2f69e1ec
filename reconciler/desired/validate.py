"""Schema violations in words, each at its line."""

from collections.abc import Iterator, Mapping
from typing import Any

from jsonschema import Draft202012Validator, ValidationError

from reconciler.audit.known.secrets import masked
from reconciler.desired.convert import KeyPath, Schema, dotted
from reconciler.model.errors import Fault, Place, did_you_mean

_TYPES = {
    "string": ("text", "Write one value."),
    "integer": ("a whole number", "Write digits only, without quotes."),
    "boolean": ("true or false", "Write it without quotes."),
    "array": ("a list", "Write [one, two], or [] for none."),
    "object": ("a mapping", "Write `key: value` lines indented below it, or {} for none."),
}
_OF_A_PATTERN = 'Give it a pattern. Put one that starts with ! in quotes: "!prod".'


def violations(data: Any, schema: Schema, places: Mapping[KeyPath, Place]) -> dict[Fault, KeyPath]:
    """Each fault, with the path of the value that is wrong or missing."""
    found = {}
    mistyped = set()
    for error in Draft202012Validator(schema).iter_errors(data):
        if tuple(error.absolute_path) in mistyped:
            continue
        if error.validator == "type":
            mistyped.add(tuple(error.absolute_path))
        for path, message, remedy in _describe(error):
            found[Fault("schema", message, remedy, places.get(path) or places.get(path[:-1]))] = path
    return found


def _describe(error: ValidationError) -> Iterator[tuple[KeyPath, str, str]]:
    path: KeyPath = tuple(error.absolute_path)
    schema: Any = error.schema
    value: Any = error.instance
    subject = dotted(path) or "the file"
    match str(error.validator):
        case "additionalProperties":
            known = schema["properties"]
            for key in (key for key in value if key not in known):
                remedy = did_you_mean(key, known, f"The keys here are {', '.join(known)}.")
                yield (*path, key), f"unknown key {key!r}" + (f" in {subject}" if path else ""), remedy
        case "required":
            for key in (key for key in schema["required"] if key not in value):
                yield (*path, key), f"{subject} has no '{key}'", "Add it."
        case "type":
            wanted, remedy = _TYPES[schema["type"] if isinstance(schema["type"], str) else schema["type"][0]]
            remedy = "Write [one, two]." if schema.get("minItems") else remedy
            yield path, f"{subject} must be {wanted}, and is {_show(value)}", remedy
        case "enum":
            choices = [str(choice) for choice in schema["enum"]]
            message = f"{subject} must be {' or '.join(choices)}, and is {_show(value)}"
            yield path, message, did_you_mean(str(value), choices, "Use one of those.")
        case "pattern" if "propertyNames" in error.schema_path:
            yield (*path, value), f"{_show(value)} in {subject} must be {schema['title']}", "Rename it."
        case "pattern":
            # The value is left out: it may be a key or a password in the wrong place.
            yield path, f"{subject} must be {schema['title']}", "Correct it."
        case "minimum":
            yield path, f"{subject} must be {schema['minimum']} or more, and is {value}", "Raise it."
        case _:
            remedy = "Give it a value, or leave the key out if it is optional."
            yield path, f"{subject} is empty", _OF_A_PATTERN if path[:1] == ("groups",) else remedy


def _show(value: object) -> str:
    if isinstance(value, dict | list):
        return "a mapping" if isinstance(value, dict) else "a list"
    if isinstance(value, bool):
        return str(value).lower()
    return "empty" if value is None else masked(repr(value))[:80]
