"""What the server asks of a tool, and the parts that tools are made of."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, Literal, NamedTuple

from jsonschema import Draft202012Validator

from reconciler.model.errors import Fault, InputError

Answer = dict[str, Any]
"""The JSON of a command."""

Schema = dict[str, Any]

_LONGEST_MESSAGE = 300  # one may quote a whole value


class ToolCall(NamedTuple):
    arguments: Mapping[str, Any]  # they have passed the schema
    home: Path
    project: Path | None = None

    def options(self, **keys: str) -> list[str]:
        """Each option with the argument of that key. It is one word, so that no text can pass for another option."""
        words = []
        for option, key in keys.items():
            given = self.arguments.get(key, [])
            words += [f"--{option}={value}" for value in (given if isinstance(given, list) else [given])]
        return words


class Invocation(NamedTuple):
    command: Sequence[str]
    options: Sequence[str] = ()
    operands: Sequence[str] = ()
    stdin: str = ""
    directory: Path | None = None
    variables: Mapping[str, str] = {}  # over the server's own


class Tool(NamedTuple):
    description: str  # Hermes gives its model none of a server's instructions, so each names the next step
    parameters: Mapping[str, Schema]
    required: Sequence[str]
    invocation: Callable[[ToolCall], Invocation]
    when_cut: str  # how to get the rest
    finish: Callable[[Answer, ToolCall], Answer] = lambda answer, _: answer
    """For an answer that is no error."""
    preparation: Callable[[ToolCall], Invocation | None] = lambda _: None
    """Runs first. Only its errors are told."""
    project: Literal["unused", "optional", "required"] = "unused"
    read_only: bool = False  # but for the cache and the ledger. Codex asks its user before any other tool

    @property
    def schema(self) -> Schema:
        properties = dict(self.parameters) | ({} if self.project == "unused" else {"project": _PROJECT})
        return {"type": "object", "properties": properties, "required": [*self.required], "additionalProperties": False}

    def checked(self, arguments: Mapping[str, Any]) -> dict[str, Any]:
        """Some models fill in every parameter, with nothing where they mean none."""
        given = {key: value for key, value in arguments.items() if value not in (None, "")}
        remedy = f"Its parameters are {', '.join(self.schema['properties']) or 'none'}."
        faults = [
            Fault("usage", ": ".join([*map(str, error.path), error.message])[:_LONGEST_MESSAGE], remedy)
            for error in Draft202012Validator(self.schema).iter_errors(given)
        ]
        if faults:
            raise InputError.of(faults)
        return {key: self._typed(key, value) for key, value in given.items()}

    def _typed(self, key: str, value: Any) -> Any:
        """For JSON Schema 2.0 is an integer, and for a command it is none."""
        return int(value) if self.schema["properties"][key].get("type") == "integer" else value


def text(description: str) -> Schema:
    return {"type": "string", "description": description}


def texts(description: str) -> Schema:
    return {"type": "array", "items": {"type": "string"}, "description": description}


_PROJECT = text("The absolute path of the project's directory. Default: the first root that your client gives.")
