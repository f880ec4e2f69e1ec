"""A report as it is stored. Whoever can write to the place can write one, so nothing in it is taken on trust."""

import json
import sys
from collections.abc import Callable, Mapping
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

from reconciler.fleet.view import HostReport, ReportedResource
from reconciler.model import limits

VERSION = 1
TOO_LARGE = f"it is larger than {limits.REPORT_BYTES // limits.MIB} MiB"

_END_OF_9999 = 253402300799
_RESOURCE_FIELDS = ReportedResource._fields
_RESOURCE_DEFAULTS = tuple(map(ReportedResource._field_defaults.get, _RESOURCE_FIELDS))

Check = Callable[[Any], Any]


class BadReportError(Exception):
    """Its text says why, and repeats nothing of the report."""


def encode_report(report: HostReport) -> bytes:
    return json.dumps({"version": VERSION, **_data_of(report)}, separators=(",", ":")).encode() + b"\n"


def _data_of(value: Any) -> Any:
    """A field that has its default is left out."""
    if hasattr(value, "_asdict"):
        defaults = value._field_defaults
        return {name: _data_of(v) for name, v in value._asdict().items() if name not in defaults or v != defaults[name]}
    return [_data_of(item) for item in value] if isinstance(value, tuple) else value


class ReportDecoder:
    """Most hosts have the same resources. Each is checked once, and all the reports that list it share it."""

    def __init__(self) -> None:
        self._resources: dict[tuple[Any, ...], ReportedResource] = {}
        self._check_resource = _check_for(ReportedResource)
        fields = {name: _check_for(hint) for name, hint in get_type_hints(HostReport).items()}
        self._check_report = _record(HostReport, {**fields, "resources": _list_of(self._resource)})

    def decode(self, content: bytes) -> HostReport:
        """A field that a later release adds is passed over."""
        if len(content) > limits.REPORT_BYTES:
            raise BadReportError(TOO_LARGE)
        try:
            data = json.loads(content)
        except (ValueError, RecursionError):
            raise BadReportError("it is not JSON") from None
        version = data.get("version") if isinstance(data, dict) else None
        if type(version) is not int or version < 1:
            raise BadReportError("it has no format version")
        if version > VERSION:
            raise BadReportError(f"its format is newer than version {VERSION}; upgrade hermes-reconciler")
        report: HostReport = self._check_report(data)
        if not report.host:
            raise BadReportError("host: it is empty")
        return report

    def _resource(self, data: Any) -> ReportedResource:
        try:
            return self._resources[tuple(map(data.get, _RESOURCE_FIELDS, _RESOURCE_DEFAULTS))]
        except (KeyError, TypeError, AttributeError):
            resource: ReportedResource = self._check_resource(data)
        self._resources[resource] = resource
        return resource


@cache
def _check_for(hint: Any) -> Check:
    origin, arguments = get_origin(hint), get_args(hint)
    if hasattr(hint, "_fields"):
        return _record(hint, {name: _check_for(each) for name, each in get_type_hints(hint).items()})
    if origin in (Union, UnionType):
        present = _check_for(next(member for member in arguments if member is not NoneType))
        return lambda data: None if data is None else present(data)
    if origin is Literal:
        return _one_of(arguments)
    if origin is tuple:
        return _list_of(_check_for(arguments[0]))
    scalars: dict[Any, Check] = {str: _text, bool: _flag, float: _time}
    return scalars[hint]


def _record(record: Any, fields: Mapping[str, Check]) -> Check:
    def check(data: Any) -> Any:
        if not isinstance(data, dict):
            raise BadReportError("it is not an object")
        values = {}
        for name, check_field in fields.items():
            if name in data:
                try:
                    values[name] = check_field(data[name])
                except BadReportError as error:
                    raise BadReportError(f"{name}: {error}") from None
            elif name not in record._field_defaults:
                raise BadReportError(f"{name}: it is missing")
        return record(**values)

    return check


def _list_of(check_item: Check) -> Check:
    def check(data: Any) -> tuple[Any, ...]:
        if not isinstance(data, list):
            raise BadReportError("it is not a list")
        if len(data) > limits.REPORT_ENTRIES:
            raise BadReportError(f"it has more than {limits.REPORT_ENTRIES:,} entries")
        return tuple(map(check_item, data))

    return check


def _one_of(words: tuple[str, ...]) -> Check:
    def check(data: Any) -> str:
        if data not in words:
            raise BadReportError(f"it is not one of {', '.join(words)}")
        return sys.intern(data)

    return check


def _text(data: Any) -> str:
    if not isinstance(data, str):
        raise BadReportError("it is not text")
    if len(data) > limits.REPORT_TEXT:
        raise BadReportError(f"it is longer than {limits.REPORT_TEXT:,} characters")
    return sys.intern(data)


def _flag(data: Any) -> bool:
    if not isinstance(data, bool):
        raise BadReportError("it is not true or false")
    return data


def _time(data: Any) -> float:
    if type(data) not in (int, float) or not 0 <= data <= _END_OF_9999:
        raise BadReportError("it is not a time")
    return float(data)
