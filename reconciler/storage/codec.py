"""Named tuples to JSON data and back, guided by their annotations. Every stored record goes through here."""

from collections.abc import Callable, Hashable, Mapping
from functools import cache
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, Literal, TypeVar, Union, cast, get_args, get_origin, get_type_hints

from reconciler.model.address import Address
from reconciler.model.lock import Pin
from reconciler.model.spec import Desired

T = TypeVar("T")
Decoder = Callable[[Any], Any]

# These are stored as people know them from the lock and the desired state, or as text.
_OWN_FORMS: dict[Any, tuple[Callable[[Any], Any], Decoder]] = {
    Pin: (Pin.to_data, Pin.from_data),
    Desired: (lambda desired: desired.data, Desired.from_data),
    Address: (str, Address.parse),
    Path: (str, Path),
    type(Path()): (str, Path),
}
_SCALARS = (str, int, float, bool, NoneType)
_SCALAR_DECODERS: dict[Any, Decoder] = {
    str: str.__str__,  # a TypeError for anything but text
    int: int,  # JSON's 3.0 is an integer
    float: lambda data: _checked(data, int | float),
    bool: lambda data: _checked(data, bool),
}


def encoded(value: Any) -> Any:
    if type(value) in _SCALARS:
        return value
    if type(value) in _OWN_FORMS:
        return _OWN_FORMS[type(value)][0](value)
    if hasattr(value, "_asdict"):
        value = value._asdict()
    if isinstance(value, Mapping):
        return dict(zip(map(encoded, value.keys()), map(encoded, value.values()), strict=True))
    if isinstance(value, frozenset):
        value = sorted(value)
    return [encoded(item) for item in value] if isinstance(value, tuple | list) else value


def decoded(hint: type[T], data: Any, *, complete: bool = False) -> T:
    """Raises one of `records.MALFORMED` when the data has another shape.

    A missing field gets its default, so adding one needs no new format. With `complete`, none may be missing.
    """
    value: T = _decoder(cast("Hashable", hint), complete)(data)
    return value


@cache
def _decoder(hint: Any, complete: bool) -> Decoder:
    origin, arguments = get_origin(hint), get_args(hint)
    if hint in _OWN_FORMS:
        return _OWN_FORMS[hint][1]
    if hasattr(hint, "_fields"):
        return _record_decoder(hint, complete)
    if origin is Literal:
        return dict(zip(arguments, arguments, strict=True)).__getitem__
    if origin in (Union, UnionType):
        present = _decoder(next(member for member in arguments if member is not NoneType), complete)
        return lambda data: None if data is None else present(data)
    if origin in (tuple, frozenset):
        item = _decoder(arguments[0], complete)
        return lambda data: origin(map(item, _checked(data, list)))
    if origin in (Mapping, dict):
        key, value = (_decoder(argument, complete) for argument in arguments)
        return lambda data: dict(zip(map(key, data.keys()), map(value, data.values()), strict=True))
    return _SCALAR_DECODERS.get(hint, _unchanged)


def _record_decoder(record: Any, complete: bool) -> Decoder:
    fields = {name: _decoder(hint, complete) for name, hint in get_type_hints(record).items()}

    def decode(data: Any) -> Any:
        names = fields.keys() if complete else fields.keys() & data.keys()
        return record(**{name: fields[name](data[name]) for name in names})

    return decode


def _checked(data: Any, expected: Any) -> Any:
    if not isinstance(data, expected):
        raise TypeError(f"a {type(data).__name__} stands where {expected} belongs")
    return data


def _unchanged(data: Any) -> Any:
    return data
