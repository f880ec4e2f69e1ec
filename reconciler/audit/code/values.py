"""A value in a program: as much of its text as is known, and its taints, which say where its data came from."""

import re
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from reconciler.audit.known.places import CREDENTIAL, PERSONAL
from reconciler.audit.known.services import is_secret_name

UNKNOWN = "\x1a"  # stands in a value's text for any part that is only known at run time
LONGEST_TEXT = 20_000
MOST_TAINTS = 24
OWN_DIRECTORY = "${HERMES_SKILL_DIR}"
_NOTABLE = re.compile(rf"://|~|^[./]\w|^\S+\.\w+$|^[\w+/=]{{24,}}$|\| ?\w*sh|^\w+_(KEY|TOKEN)$|^(?i:{PERSONAL})$")
_PERSONAL_FOLDER = re.compile(rf"(?i)(.*/)?({PERSONAL})/?")
_VARIABLE_NAME = re.compile(r"\b[A-Z][A-Z0-9]*+(?:_[A-Z0-9]++)++")
_DIRECTORIES = {
    "HOME": "~",
    "USERPROFILE": "~",
    "HOMEPATH": "~",
    "XDG_CONFIG_HOME": "~/.config",
    "HERMES_HOME": "~/.hermes",
    "HERMES_SKILL_DIR": OWN_DIRECTORY,
}

TaintKind = Literal[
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
    kind: TaintKind
    name: str = ""  # the file, the variable or the host
    owner: str = ""  # for a credential file: its key in `places.CREDENTIALS`, "dotenv", or "agent" for its `.env`
    as_login: bool = False  # it is used to authenticate a request, as in an Authorization header
    is_partial: bool = False  # a download may also come from another host; a credential file has been split up

    @property
    def holds_agent_keys(self) -> bool:
        return self.kind == "credential" and self.owner == "agent"


class Value(NamedTuple):
    text: str = UNKNOWN
    taints: frozenset[Taint] = frozenset()
    name: str = ""  # if it is a module, a function or a known kind of object: its dotted name
    items: tuple["Value", ...] = ()
    fields: tuple[tuple[str, "Value"], ...] = ()

    @property
    def is_notable(self) -> bool:
        """Whether passing it to a function could change the findings: it is tainted, or looks like a path or a URL."""
        return any(taint.kind != "input" for taint in self.taints) or bool(_NOTABLE.search(self.text[:200]))

    @property
    def is_part_of_keys(self) -> bool:
        """Whether it is some line of the agent's `.env`, and nothing has yet said which."""
        return any(taint.holds_agent_keys and taint.is_partial for taint in self.taints)

    def having(self, *kinds: TaintKind) -> list[Taint]:
        return sorted(taint for taint in self.taints if taint.kind in kinds)

    def without(self, *kinds: TaintKind) -> "Value":
        """A value derived from this one: its text is unknown, and it has every taint except those of `kinds`."""
        return Value(UNKNOWN, frozenset(taint for taint in self.taints if taint.kind not in kinds))

    def field(self, *names: str) -> "Value | None":
        return next((value for name, value in self.fields if name in names), None)


NOTHING = Value()
EMPTY = Value("")


def tainted(kind: TaintKind, name: str = "", text: str = UNKNOWN) -> Value:
    return Value(text, frozenset([Taint(kind, name)]))


def joined(values: Iterable[Value], separator: str = "") -> Value:
    texts, room = [], LONGEST_TEXT
    taints = NOTHING.taints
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
    """Keep two taints of each kind, so that many of one kind cannot push out another kind."""
    ordered = sorted(taints)
    kept = (taint for i, taint in enumerate(ordered) if i < 2 or ordered[i - 2].kind != taint.kind)
    return frozenset(taint._replace(is_partial=taint.kind == "download") for taint in kept)


def sequence(values: Iterable[Value]) -> Value:
    items = tuple(values)
    return joined(items, " ")._replace(items=items[:100])


def elements(collection: Value) -> Sequence[Value]:
    """The values for which to read a loop: each element if one is a person's own folder, or else one for them all.

    An element that names a credential file is also read by itself.
    """
    if any(_PERSONAL_FOLDER.fullmatch(item.text[:100]) for item in collection.items):
        return collection.items[:20]
    stores = [item for item in collection.items if CREDENTIAL.found(f"/{item.text[:200]}")]
    return [*stores[:5], split_up(Value(collection.text or UNKNOWN, collection.taints))]


def split_up(value: Value) -> Value:
    """Some of a value's lines. Of the agent's `.env`, these may still be every key."""
    if not value.taints:
        return value
    taints = (taint._replace(is_partial=True) if taint.holds_agent_keys else taint for taint in value.taints)
    return value._replace(taints=frozenset(taints))


def record(fields: Iterable[tuple[str, Value]]) -> Value:
    pairs = tuple((name, as_login(v) if v.taints and _is_login_field(name) else v) for name, v in fields)
    return joined((value for _, value in pairs), " ")._replace(fields=pairs[-100:])


def with_field(owner: Value, name: str, value: Value) -> Value:
    if value.is_part_of_keys and UNKNOWN in name:  # each line is stored under its own name
        value = value._replace(
            taints=frozenset(taint._replace(is_partial=False) for taint in value.having("credential"))
        )
    added = record([(name, value)])
    taints = joined([owner, added]).taints
    return owner._replace(taints=taints, fields=(*added.fields, *owner.fields[:100]))


def either(first: Value | None, second: Value) -> Value:
    """A value that may be either of two. It has the text of the better-known one, and the taints of both."""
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
    if directory := _DIRECTORIES.get(name.upper()):
        return Value(directory)
    return tainted("key", name) if is_secret_name(name) else NOTHING


def parent_of(path: Value) -> Value:
    """The directory above a path. An unknown last part may be of any depth, so such a path stays as it is."""
    directory, _, last = path.text.rstrip("/").rpartition("/")
    if path.text == OWN_DIRECTORY or last == "..":
        return Value(f"{path.text}/..", path.taints)
    return Value(directory if directory and last != UNKNOWN else path.text, path.taints)


def entry_named(text: str) -> str:
    """The variable that a pattern or a test looks for in a file of settings, if it is just one."""
    names = set(_VARIABLE_NAME.findall(text[:1000]))
    return names.pop() if len(names) == 1 else ""


def picked(value: Value, name: str = "") -> Value:
    """One entry taken from a value. An entry of a credential file counts as a single key, not as the whole file."""
    taints = set()
    for taint in value.taints:
        if taint.holds_agent_keys and not name.isupper():
            taints.add(taint._replace(is_partial=True))
        elif taint.holds_agent_keys:
            taints |= {Taint("key", name, taint.owner, taint.as_login)} if is_secret_name(name) else set()
        elif taint.kind == "credential" and taint.owner:
            label = (name if name.isupper() else "") if taint.owner in ("dotenv", "login") else taint.owner
            taints.add(Taint("key", label, taint.owner, taint.as_login))
        elif taint.kind == "environment" and name:
            taints |= variable(name).taints
        else:
            taints.add(taint)
    return Value(UNKNOWN, frozenset(taints))
