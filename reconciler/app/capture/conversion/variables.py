"""Putting a variable's name in place of each secret of a server, and finding the values that a host has."""

import contextlib
import os
import re
from collections.abc import Mapping
from itertools import count
from typing import NamedTuple

from reconciler.app.capture.conversion.records import NeededVariable, Original
from reconciler.app.capture.conversion.secrets import secrets_in_argument, secrets_in_value
from reconciler.model.address import HOME, MCP_SERVER, full_name
from reconciler.model.server import Server
from reconciler.plan.target import Target

_WITH_DEFAULT = re.compile(r"\$\{([A-Za-z_]\w*):-([^}]*)\}", re.ASCII)  # as Claude Code allows
_SHORTEST_UNMISTAKABLE = 12  # a password such as `postgres` is also a part of other words


class WithVariables(NamedTuple):
    server: Server
    secrets: Mapping[str, str]  # that it had written out, by their variables
    values: Mapping[str, str]  # of all its variables that have one here
    needed: list[NeededVariable]

    def is_told_in(self, text: str) -> bool:
        hidden = [v for name, v in self.values.items() if name in self.secrets or secrets_in_value(name, v)]
        return any(len(value) >= _SHORTEST_UNMISTAKABLE and value in text for value in hidden)


def with_variables(server: Server, original: Original, earlier: Mapping[str, str]) -> WithVariables:
    """`earlier` has the secrets of the target's other servers, whose variables must stay theirs."""
    saved = _saved_values(original.target)
    known = {**os.environ, **saved}
    replacer = _Replacer(server, {**earlier, **known})
    server = replacer.replaced()
    places = dict.fromkeys(os.environ, "this shell's environment")
    places |= dict.fromkeys(saved, str(original.target.root / ".env"))
    for name, place in replacer.places.items():
        places.setdefault(name, f"{original.path}, in {place} of {original.name}")
    values = {**replacer.defaults, **known, **replacer.secrets}
    title, target = full_name(MCP_SERVER, server.name), original.target.name
    return WithVariables(
        server=server,
        secrets=replacer.secrets,
        values={name: values[name] for name in server.variables if name in values},
        needed=[NeededVariable(name, title, target, places.get(name, "")) for name in server.variables],
    )


def _saved_values(target: Target) -> dict[str, str]:
    from dotenv import dotenv_values

    saved: Mapping[str, str | None] = {}
    if target.agent.name == HOME:
        with contextlib.suppress(OSError, UnicodeError):  # they are then reported as unset
            saved = dotenv_values(target.root / ".env", encoding="utf-8-sig")
    return {name: value for name, value in saved.items() if value}


class _Replacer:
    def __init__(self, server: Server, known: Mapping[str, str]) -> None:
        self._server, self._known = server, known
        self.secrets: dict[str, str] = {}
        self.defaults: dict[str, str] = {}
        self.places: dict[str, str] = {}

    def replaced(self) -> Server:
        server = self._server
        server = server._replace(
            env={name: self._value(text, name, f"env.{name}") for name, text in server.env.items()},
            headers={name: self._value(text, name, f"headers.{name}") for name, text in server.headers.items()},
            args=tuple(map(self._argument, ("", *server.args), server.args)),
            url=server.url and self._value(server.url, "", "the url"),
        )
        return server._replace(
            env={name: self._repeats(text) for name, text in server.env.items()},
            headers={name: self._repeats(text) for name, text in server.headers.items()},
            args=tuple(map(self._repeats, server.args)),
            url=server.url and self._repeats(server.url),
        )

    def _value(self, text: str, name: str, place: str) -> str:
        text = self._without_defaults(text, place)
        word = "TOKEN" if name.lower() in ("", "authorization") else name
        return self._put(text, secrets_in_value(name, text), word, place)

    def _argument(self, previous: str, text: str) -> str:
        text = self._without_defaults(text, "the args")
        secrets = secrets_in_argument(previous, text)
        named = re.match(r"([\w-]+)=", text) or re.fullmatch(r"--([\w-]+)", previous)
        is_safe = named and not secrets_in_value("", named[1])
        return self._put(text, secrets, named[1] if named and is_safe else "TOKEN", "the args")

    def _without_defaults(self, text: str, place: str) -> str:
        for name, default in _WITH_DEFAULT.findall(text):
            self.defaults[name], self.places[name] = default, place
        return _WITH_DEFAULT.sub(r"${\1}", text)

    def _put(self, text: str, secrets: list[str], word: str, place: str) -> str:
        for secret in secrets:
            name = self._name_for(secret, word)
            self.secrets[name] = secret
            self.places.setdefault(name, place)
            if f":{secret}@" in text:
                text = text.replace(f":{secret}@", f":${{{name}}}@")
            else:
                text = f"${{{name}}}".join(text.rsplit(secret, 1))
        return text

    def _repeats(self, text: str) -> str:
        for name, secret in self.secrets.items():
            if len(secret) >= _SHORTEST_UNMISTAKABLE:
                text = text.replace(secret, f"${{{name}}}")
        return text

    def _name_for(self, secret: str, word: str) -> str:
        """It starts with the server's name, since all servers of an agent share one environment."""
        for name, value in self.secrets.items():
            if value == secret:
                return name
        prefix, word = _shouted(self._server.name), _shouted(word)
        stem = word if f"{word}_".startswith(f"{prefix}_") else f"{prefix}_{word}"
        stem = f"MCP_{stem}" if stem[0].isdigit() else stem
        taken = {**dict.fromkeys(self._server.variables, ""), **self._known, **self.secrets}
        names = (f"{stem}_{number}" if number > 1 else stem for number in count(1))
        return next(name for name in names if taken.get(name, secret) == secret)


def _shouted(text: str) -> str:
    return "_".join(re.findall("[A-Za-z0-9]+", text)).upper()
