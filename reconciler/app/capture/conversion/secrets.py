"""What is taken for a secret. It is more than the audit reports, since a wrong guess here costs only a variable."""

import re
from collections.abc import Iterator

from reconciler.audit.known.secrets import secrets_in
from reconciler.audit.known.written_secrets import secrets_at, secrets_in_words
from reconciler.model.errors import InputError, Place
from reconciler.model.server import VARIABLE

_SHORTEST_RANDOM = 20
_RUN = re.compile(rf"[A-Za-z0-9+/_-]{{{_SHORTEST_RANDOM},}}")
_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+")
_HEX = re.compile(r"(?i)[0-9a-f]{24}|[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")
_PIN = re.compile(r"sha256[:=][0-9a-f]{64}|[@#][0-9a-f]{40}\b")
_PATH = re.compile(r"~|\.\.?/|/(\.?[A-Z]?[a-z_-]+\d*)/")
_URL = re.compile(r"[a-z][a-z0-9+.-]*://(?:([^\s/@]*)@)?([^\s/?#\"']*)([^\s\"']*)")
_LITERAL = re.compile(r"[^\s\"',;=(){}\[\]]+=*(?![^\s\"',;)}\]])")
_ASSIGNMENT = re.compile(r"([\w-]{1,80})[\"']? ?[=:] ?[\"']?((?:Bearer |Basic )?[^\s\"',;&}]+)")


def secrets_in_value(name: str, text: str) -> list[str]:
    """In the value of a variable, a header or a setting that is called `name`."""
    return _outermost([*secrets_at(name, text), *_guesses(text)], text)


def secrets_in_argument(previous: str, argument: str) -> list[str]:
    written = [secret.value for secret in secrets_in_words((previous, argument))]
    return _outermost([*written, *_guesses(argument)], argument)


def command_has_secret(command: str) -> bool:
    words = command.split()
    return any(map(secrets_in_argument, ("", *words), words)) or any(_assigned(command))


def refuse_secrets(text: str, what: str, place: Place) -> None:
    """For prose and code, which have no place for a variable. There a random word alone is more often an id."""
    found = [hit.text for hit in secrets_in(text)]
    found += [secret for url in _URL.finditer(text) for secret in secrets_at("", url[0]) if _is_literal(secret)]
    found += [secret for secret in _assigned(text) if _is_literal(secret) and _is_random(secret)]
    if found:
        line = text.count("\n", 0, max(text.find(found[0]), 0)) + 1
        remedy = "Have it read a variable instead, then run this again."
        raise InputError("secret", f"{what} has a secret written out, on line {line}", remedy, place)


def _guesses(text: str) -> Iterator[str]:
    text = _PIN.sub(" ", VARIABLE.sub(" ", text))
    yield from _assigned(_URL.sub(" ", text))
    for user, host, rest in _URL.findall(text):
        yield from filter(_is_random, [*user.split(":"), *re.split("[.:]", host), *rest.partition("?")[0].split("/")])
        yield from filter(_is_random, (pair.split("=", 1)[-1] for pair in rest.partition("?")[2].split("&")))
    for literal in _LITERAL.findall(_URL.sub(" ", text)):
        if _is_random(literal) and not _PATH.match(literal):
            yield literal


def _assigned(text: str) -> Iterator[str]:
    """As in JSON, in a connection string and in code."""
    for name, value in _ASSIGNMENT.findall(text):
        yield from (secret for secret in secrets_at(name, value) if secret not in ("Bearer", "Basic"))


def _is_literal(text: str) -> bool:
    """Not code or a template that stands for a secret."""
    return not re.search(r"[$({<\[%]", text) and any(map(str.isdigit, text))


def _is_random(text: str) -> bool:
    """Words run for a while in one kind of character, and a key keeps changing."""
    for run in _RUN.findall(text):
        words = _WORD.findall(run)
        changes = len(words) - len(re.findall("[A-Za-z0-9]+", run))
        is_unbroken = any(len(word) >= _SHORTEST_RANDOM + 4 for word in words)
        if _HEX.search(run) or is_unbroken or changes >= max(5, len(run) / 6):
            return True
    return False


def _outermost(found: list[str], text: str) -> list[str]:
    found = [secret for secret in dict.fromkeys(found) if secret in text]
    return [secret for secret in found if not any(secret in other != secret for other in found)]
