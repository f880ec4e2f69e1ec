"""The values of a foreign lock's entries. No message repeats a value, which may hold a secret."""

import posixpath
from collections.abc import Collection, Mapping, Sequence
from typing import Any

from reconciler.app.import_lock.entries import NotBrought
from reconciler.model.errors import Fault, InputError, Place
from reconciler.model.urls import url_problem

WRITE_IT_AGAIN = "Restore the lock, or let its own tool write it again."


def malformed(message: str, place: Place | None = None) -> InputError:
    return InputError("malformed", message, WRITE_IT_AGAIN, place)


def as_mapping(entry: object) -> Mapping[str, Any]:
    if not isinstance(entry, dict):
        raise malformed("the entry is not a mapping of keys to values")
    return entry


def text_of(entry: Mapping[str, Any], key: str) -> str:
    """Empty when the key is absent."""
    value = entry.get(key)
    if value is None:
        return ""
    if not isinstance(value, str) or not value.isprintable():
        raise malformed(f"`{key}` is not one line of text")
    return value


def required_text(entry: Mapping[str, Any], key: str) -> str:
    value = text_of(entry, key)
    if not value:
        raise malformed(f"the entry has no `{key}`")
    return value


def texts_of(entry: Mapping[str, Any], key: str, place: Place | None = None) -> list[str]:
    values = entry.get(key)
    if values is None:
        return []
    if not isinstance(values, list) or not all(isinstance(value, str) for value in values):
        raise malformed(f"`{key}` is not a list of text", place)
    return values


def path_of(entry: Mapping[str, Any], key: str) -> str | None:
    given = text_of(entry, key).replace("\\", "/")
    if not given:
        return None
    if given.startswith("/") or ".." in given.split("/"):
        raise malformed(f"`{key}` is not a path inside the repository")
    return posixpath.normpath(given)


def checked_url(url: str) -> str:
    if problem := url_problem(url):
        raise InputError("bad_url", *problem)
    if url.startswith((".", "~")):
        message = "the URL is a relative path, which would mean another directory to a host"
        raise InputError("bad_url", message, "Give the repository's full address.")
    return url


def of_unknown_version(names: Sequence[str], version: object, known: Collection[str], place: Place) -> list[NotBrought]:
    """Every entry, since none can be trusted to mean what it does in a known version."""
    shown = f"version {version}" if str(version).replace(".", "").isdecimal() else "a missing or unreadable version"
    message = f"the lock has {shown}, and the versions that can be read are {', '.join(known)}"
    fault = Fault("unknown_version", message, "Upgrade hermes-reconciler, or use `reconcile add`.", place)
    if not names:
        raise InputError.of([fault])
    return [NotBrought(name, fault) for name in names]


def local_entry() -> InputError:
    message = "it is a directory of the machine that wrote the lock, so nothing can pin it"
    return InputError("local", message, "Copy it into the desired state, and declare it with `local: DIR`.")
