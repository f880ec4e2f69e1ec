"""A value in a program: its text as far as it is written out, and where it came from."""

import re
from collections.abc import Iterable
from typing import Literal, NamedTuple

from reconciler.audit.known.services import is_secret_name

UNKNOWN = "\x1a"  # stands in a value's text for any part that is only known at run time
LONGEST_TEXT = 20_000
MOST_TAINTS = 24
_TELLING = re.compile(r"://|~|^[./]\w|^\S+\.\w+$|^[\w+/=]{24,}$|\| ?\w*sh|^\w+_(KEY|TOKEN)$")

Kind = Literal[
    "credential",  # the whole of a credential file
    "environment",  # every variable
    "key",  # one secret
    "private",  # the user's own data
    "identity",  # facts about the host
    "download",
    "socket",
    "decoded",
    "input",  # the program's arguments and standard input
]


class Taint(NamedTuple):
    kind: Kind
    name: str = ""  # the file, the variable or the host
    owner: str = ""  # of a credential file: its key in `places.CREDENTIALS`, or "dotenv"
    as_login: bool = False  # it sits where a request says who is calling


class Value(NamedTuple):
    text: str = UNKNOWN
    taints: frozenset[Taint] = frozenset()
    name: str = ""  # the dotted name of the module, function or kind of object that it is
    items: tuple["Value", ...] = ()
    fields: tuple[tuple[str, "Value"], ...] = ()

    @property
    def is_telling(self) -> bool:
        """Whether a function could do something of note with it that it would not do with any value."""
        return any(taint.kind != "input" for taint in self.taints) or bool(_TELLING.search(self.text[:200]))

    def having(self, *kinds: Kind) -> list[Taint]:
        return sorted(taint for taint in self.taints if taint.kind in kinds)

    def without(self, *kinds: Kind) -> "Value":
        """A value computed from this one, which keeps nothing of these kinds."""
        return Value(UNKNOWN, frozenset(taint for taint in self.taints if taint.kind not in kinds))

    def field(self, *names: str) -> "Value | None":
        return next((value for name, value in self.fields if name in names), None)


NOTHING = Value()
EMPTY = Value("")


def tainted(kind: Kind, name: str = "", text: str = UNKNOWN) -> Value:
    return Value(text, frozenset([Taint(kind, name)]))


def joined(values: Iterable[Value], separator: str = "") -> Value:
    texts, room = [], LONGEST_TEXT
    taints: frozenset[Taint] = frozenset()
    for value in values:
        if room > 0:
            texts.append(value.text[:room])
            room -= len(value.text) + len(separator)
        if value.taints:
            taints |= value.taints
            if len(taints) > MOST_TAINTS:
                taints = _thinned(taints)
    return Value(separator.join(texts), taints)


def _thinned(taints: frozenset[Taint]) -> frozenset[Taint]:
    """Two of each kind, so that a flood of one kind cannot push out another."""
    ordered = sorted(taints)
    return frozenset(t for i, t in enumerate(ordered) if i < 2 or ordered[i - 2].kind != t.kind)


def sequence(values: Iterable[Value]) -> Value:
    items = tuple(values)
    return joined(items, " ")._replace(items=items[:100])


def record(fields: Iterable[tuple[str, Value]]) -> Value:
    pairs = tuple((name, as_login(v) if v.taints and _is_login_field(name) else v) for name, v in fields)
    return joined((value for _, value in pairs), " ")._replace(fields=pairs[-100:])


def with_field(owner: Value, name: str, value: Value) -> Value:
    added = record([(name, value)])
    taints = joined([owner, added]).taints
    return owner._replace(taints=taints, fields=(*added.fields, *owner.fields[:100]))


def either(first: Value | None, second: Value) -> Value:
    """One of two values: the one of which more is known, with the taints of both."""
    if first is None:
        return second
    known = second if first.text in (UNKNOWN, "", "None") and second.text not in ("", "None") else first
    return known._replace(taints=joined([first, second]).taints) if first.taints or second.taints else known


def _is_login_field(name: str) -> bool:
    return name.lower() in ("authorization", "headers", "auth", "cookie") or name.lower().startswith("x-")


def as_login(value: Value) -> Value:
    return value._replace(taints=frozenset(taint._replace(as_login=True) for taint in value.taints))


def variable(name: str) -> Value:
    """The value of an environment variable."""
    if name.upper() in ("HOME", "USERPROFILE"):
        return Value("~")
    if name == "HERMES_HOME":
        return Value("~/.hermes")
    return tainted("key", name) if is_secret_name(name) else NOTHING


def picked(value: Value, name: str = "") -> Value:
    """One entry of a value. An entry of a file of logins is a key, and no longer the whole file."""
    taints = set()
    for taint in value.taints:
        if taint.kind == "credential" and taint.owner:
            label = (name if name.isupper() else "") if taint.owner in ("dotenv", "login") else taint.owner
            taints.add(Taint("key", label, taint.owner, taint.as_login))
        elif taint.kind == "environment" and name:
            taints |= variable(name).taints
        else:
            taints.add(taint)
    return Value(UNKNOWN, frozenset(taints))
