"""Named tuples to JSON data and back, guided by their annotations."""

from functools import cache
from types import NoneType, UnionType
from typing import Any, TypeVar, Union, get_args, get_origin, get_type_hints

T = TypeVar("T")


def encoded(value: Any) -> Any:
    if hasattr(value, "_asdict"):
        return {name: encoded(field) for name, field in value._asdict().items()}
    return [encoded(item) for item in value] if isinstance(value, tuple | list) else value


def decoded(kind: type[T], data: Any) -> T:
    """A field that is missing gets its default, so adding one needs no new format version."""
    value: T = _decode(kind, data)
    return value


def _decode(kind: Any, data: Any) -> Any:
    if data is None:
        return None
    if get_origin(kind) in (Union, UnionType):
        return _decode(next(member for member in get_args(kind) if member is not NoneType), data)
    if get_origin(kind) is tuple:
        return tuple(_decode(get_args(kind)[0], item) for item in data)
    if hasattr(kind, "_fields"):
        return kind(**{name: _decode(hint, data[name]) for name, hint in _hints(kind) if name in data})
    return int(data) if kind is int else data  # JSON's 3.0 is an integer


@cache
def _hints(kind: type) -> list[tuple[str, Any]]:
    return list(get_type_hints(kind).items())
