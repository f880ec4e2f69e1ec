"""The inputs of a server.json as text: arguments, environment variables, headers and their `{placeholders}`."""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import count

from reconciler.sources.mcp_registry.fields import Fields, UnusableError, field, is_set, object_of, shown, text_of

ENVIRONMENT_NAME = re.compile(r"[A-Za-z_][A-Za-z0-9_]*")
HEADER_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9._-]*")

_PLACEHOLDER = re.compile(r"\{([A-Za-z0-9_][A-Za-z0-9_.-]*)\}")
_OPTION = re.compile(r"[A-Za-z0-9_./:=-]+")
_REQUIRED: Fields = {"isRequired": True}
_LABEL_CHARACTERS = 64
_MOST_VARIABLES = 200


class Inputs:
    """Those of one package or remote. `notes` grows with what the user must know of them.

    We choose each variable's name, under a prefix for the server, so a registry cannot ask for one that hosts have.
    """

    def __init__(self, server: str) -> None:
        self.notes: list[str] = []
        self._prefix = _upper(re.sub(r"(?i)\bmcp\b", "", server))
        self._taken: set[str] = set()
        self._placeholders: dict[str, str] = {}  # one that is used twice gets one variable

    def pairs(self, inputs: Iterable[Fields], names: re.Pattern[str]) -> dict[str, str]:
        """Environment variables or headers."""
        pairs = {}
        for each in inputs:
            name = text_of(each, "name")
            if not names.fullmatch(name):
                raise UnusableError(f"'{shown(name)}' cannot be the name of a variable or a header")
            if (value := self.value(each, name)) is not None:
                pairs[name] = value
        return pairs

    def words(self, arguments: Iterable[Fields]) -> Iterator[str]:
        for number, argument in enumerate(arguments, 1):
            kind = text_of(argument, "type")
            if kind == "named":
                yield from self._option(argument)
            elif kind != "positional":
                raise UnusableError(f"an argument has the unknown type '{shown(kind)}'")
            elif (value := self.value(argument, text_of(argument, "valueHint") or f"argument {number}")) is not None:
                yield value

    def value(self, given: Fields, label: str) -> str | None:
        """None for an optional input that nothing gives a value."""
        if is_set(given, "isSecret"):
            return self._secret(given, label)
        template, variables = _known(given), object_of(given, "variables")
        if is_set(given, "isRequired"):
            return self._filled(template, variables, label) if template else self._reference(given, label)
        if template and not _lacks_an_option(template, variables):
            return self._filled(template, variables, label)
        self.notes.append(f"the optional {shown(label)} is left out{_meaning(given)}")
        return None

    def url(self, template: str, variables: Fields) -> str:
        """A URL with a placeholder left in it would lead nowhere."""
        undeclared = dict.fromkeys(_PLACEHOLDER.findall(template), _REQUIRED)
        return self._filled(template, {**undeclared, **variables}, "url")

    def _option(self, argument: Fields) -> list[str]:
        name = text_of(argument, "name")
        if not _OPTION.fullmatch(name):
            raise UnusableError(f"'{shown(name)}' cannot be the name of an option")
        is_switch = text_of(argument, "format") == "boolean" and is_set(argument, "isRequired")
        if is_switch and not _known(argument):
            return [name]
        value = self.value(argument, name)
        return [] if value is None else [name, value]

    def _secret(self, given: Fields, label: str) -> str:
        """It may have parts, as in `Bearer {token}`. Unless it says which part is the secret, each one is."""
        template, variables = _literal(given, "value"), object_of(given, "variables")
        if not _PLACEHOLDER.search(template):
            return self._reference(given, label)
        parts = {name: object_of(variables, name) or _REQUIRED for name in _PLACEHOLDER.findall(template)}
        if not any(is_set(part, "isSecret") for part in parts.values()):
            parts = {name: {**part, "isSecret": True} for name, part in parts.items()}
        return self._filled(template, parts, label)

    def _filled(self, template: str, variables: Fields, label: str) -> str:
        references = 0

        def fill(placeholder: re.Match[str]) -> str:
            nonlocal references
            if placeholder[1] not in variables:
                return placeholder[0]
            variable = object_of(variables, placeholder[1])
            if known := _known(variable):
                return known
            references += 1
            if placeholder[1] not in self._placeholders:
                self._placeholders[placeholder[1]] = self._reference({**variable, **_REQUIRED}, placeholder[1])
            return self._placeholders[placeholder[1]]

        text = _PLACEHOLDER.sub(fill, template)
        # Counted afterwards too, since two harmless pieces can be joined into one reference.
        if "${" in template or text.count("${") != references:
            raise UnusableError(f"its {shown(label)} holds '${{', which would read a variable of the host")
        if not text.isprintable():
            raise UnusableError(f"its {shown(label)} holds a character that cannot be shown")
        return text

    def _reference(self, given: Fields, label: str) -> str:
        if len(self._taken) == _MOST_VARIABLES:
            raise UnusableError(f"it needs more than {_MOST_VARIABLES} variables")
        name = self._free_name(label)
        self._taken.add(name)
        remark = "" if is_set(given, "isRequired") else " (optional, so it may be deleted from the entry)"
        self.notes.append(f"hosts must set {name}, for {shown(label)}{remark}{_meaning(given)}")
        return f"${{{name}}}"

    def _free_name(self, label: str) -> str:
        own = _upper(label[:_LABEL_CHARACTERS]).removeprefix(f"{self._prefix}_") or "VALUE"
        stem = "_".join(filter(None, ("MCP", self._prefix, own)))
        names = (stem if number == 1 else f"{stem}_{number}" for number in count(1))
        return next(name for name in names if name not in self._taken)


def _literal(given: Fields, key: str) -> str:
    """The schema asks for text, and publishers also write numbers and booleans."""
    value = field(given, key)
    if isinstance(value, int | float):
        return json.dumps(value)
    return text_of(given, key)


def _known(given: Fields) -> str:
    """Empty where the registry gives no value, and for a secret whatever it gives."""
    if is_set(given, "isSecret"):
        return ""
    return _literal(given, "value") or _literal(given, "default")


def _lacks_an_option(template: str, variables: Fields) -> bool:
    """Whether a placeholder is optional, and has nothing to fill it."""
    used = [object_of(variables, name) for name in _PLACEHOLDER.findall(template) if name in variables]
    optional = [each for each in used if not is_set(each, "isRequired") and not is_set(each, "isSecret")]
    return not all(map(_known, optional))


def _meaning(given: Fields) -> str:
    description = field(given, "description")
    return f": {shown(' '.join(description.split()))}" if description and isinstance(description, str) else ""


def _upper(text: str) -> str:
    return "_".join(re.findall(r"[A-Za-z0-9]+", text)).upper()
