"""Secrets that a configuration spells out, where it should name a variable."""

import json
import re
import shlex
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple
from urllib.parse import parse_qsl

from reconciler.audit.known.secrets import masked, secrets_in
from reconciler.model.server import VARIABLE, Server

_SECRET_NAME = re.compile(
    r"(^|_)(api_key|(access|secret|private|license|subscription|functions|auth|app)_key|token|"
    r"pass|pwd|pat|credentials?|authorization|cookie)_?\d*$|^key$|"
    r"(passw(or)?d|passphrase|sshpass|secret|apikey|(auth|access|api)token)_?\d*$"  # also run on, as in PGPASSWORD
)
_SCRIPT_OPTION = re.compile(r"-[a-z]{0,3}c|/c|-Command")
_SCHEME = re.compile(r"(?i)^(bearer|basic|token|apikey) +")
_NO_SECRET = re.compile(r"(?i:true|false|yes|no|on|off|none)|\d{0,6}|(~|\.|/[a-z._-]+|/Users)(/.*)?|\$[A-Z_]+")
_PASSWORD_IN_URL = re.compile(r"://[^\s/:@]*:([^\s/@]+)@")


class WrittenSecret(NamedTuple):
    key: str  # of the entry, such as `env`
    name: str  # of the variable, header, option or parameter, where it has one
    value: str


def secrets_of(server: Server) -> Iterator[WrittenSecret]:
    for key, mapping in (("env", server.env), ("headers", server.headers)):
        for name, text in mapping.items():
            yield from (WrittenSecret(key, name, value) for value in secrets_at(name, text))
    yield from secrets_in_words(server.args)
    yield from (WrittenSecret("url", "", value) for value in secrets_at("", server.url or ""))


def secrets_in_words(args: Sequence[str]) -> Iterator[WrittenSecret]:
    for previous, argument in zip(("", *args), args, strict=False):
        if _SCRIPT_OPTION.fullmatch(previous) and " " in argument:
            yield from secrets_in_words(_words_of(argument))
        else:
            name, text = _as_option(previous, argument)
            yield from (WrittenSecret("args", name, value) for value in secrets_at(name, text))


def _words_of(script: str) -> list[str]:
    try:
        return shlex.split(script)
    except ValueError:  # an open quotation mark
        return script.split()


def secrets_in_data(name: object, value: Any) -> Iterator[str]:
    """At any depth of a configuration's value."""
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from secrets_in_data(key, inner)
    elif isinstance(value, list):
        yield from (secret.value for secret in secrets_in_words([item for item in value if isinstance(item, str)]))
        yield from (secret for item in value if not isinstance(item, str) for secret in secrets_in_data("", item))
    elif isinstance(value, str) and value:
        yield from secrets_at(str(name), value)


def without(secrets: Iterable[str], text: str) -> str:
    """For display. The text may be JSON."""
    for secret in secrets:
        text = text.replace(secret, "****").replace(json.dumps(secret, ensure_ascii=False)[1:-1], "****")
    return masked(text)


def secrets_at(name: str, text: str) -> list[str]:
    """The secrets in the value of something called `name`."""
    found = [hit.text for hit in secrets_in(text)]
    found += [password for password in _PASSWORD_IN_URL.findall(text) if not VARIABLE.search(password)]
    query = text.partition("?")[2] if "://" in text else ""
    for key, value in [(name, text), *parse_qsl(query.replace("%", "%25").replace("+", "%2B"))]:
        value = _SCHEME.sub("", value)
        if _is_secret_name(key) and not VARIABLE.search(value) and not _NO_SECRET.fullmatch(value):
            found.append(value)
    return [value for value in dict.fromkeys(found) if not any(value in other != value for other in found)]


def _as_option(previous: str, argument: str) -> tuple[str, str]:
    """From `--token X`, `--token=X`, `TOKEN=X` and `Authorization: X`."""
    if named := re.fullmatch(r"([\w-]+)(?:=|:(?!//) ?)(.+)", argument, re.S):
        return named[1], named[2]
    is_value = previous.startswith("--") and "=" not in previous and not argument.startswith("-")
    return previous if is_value else "", argument


def _is_secret_name(name: str) -> bool:
    words = re.sub(r"(?<=[a-z])(?=[A-Z])|[-.]", "_", name).strip("_").lower()
    return _SECRET_NAME.search(words) is not None
