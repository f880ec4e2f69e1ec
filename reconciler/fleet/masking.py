"""Making a report fit to leave its host. Its fields hold no value, but an error may quote anything."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from reconciler.audit.known.secrets import masked
from reconciler.fleet.view import HostReport
from reconciler.model import limits

_MASK = "****"
_SECRET_NAME = re.compile(r"KEY|TOKEN|SECRET|PASS|CREDENTIAL|AUTH", re.I)
_SHORTEST_SECRET = 8
_URL_CREDENTIALS = re.compile(r"(?<=://)(?!git@)[^/\s]+@")
_URL_QUERY = re.compile(r"(://[^\s?]*\?)[^\s'\"]+")
_QUOTED = re.compile(r"""(?<!\w)(['"])(.+?)\1(?!\w)""", re.S)


def masked_report(report: HostReport, environments: Iterable[Mapping[str, str]]) -> HostReport:
    """With no secret, and with no text or list past its limit."""
    secrets = sorted({secret for each in environments for secret in _secrets_of(each)}, key=len, reverse=True)
    names = {report.ref or "", *(each.name for each in report.resources), *(each.name for each in report.held)}

    def mask_message(text: str) -> str:
        for secret in secrets:
            text = text.replace(secret, _MASK)
        return _QUOTED.sub(lambda quote: quote[0] if quote[2] in names else f"{quote[1]}{_MASK}{quote[1]}", text)

    errors = tuple(map(mask_message, report.errors))
    if len(report.resources) > limits.REPORT_ENTRIES:
        errors = (f"the report lists only {limits.REPORT_ENTRIES:,} of {len(report.resources):,} resources", *errors)
    held = tuple(hold._replace(reason=mask_message(hold.reason)) for hold in report.held)
    result: HostReport = _each_text(report._replace(errors=errors, held=held), _mask_text)
    return result


def _secrets_of(environment: Mapping[str, str]) -> Iterable[str]:
    values = (value.strip() for name, value in environment.items() if _SECRET_NAME.search(name))
    return (value for value in values if len(value) >= _SHORTEST_SECRET)


def _mask_text(text: str) -> str:
    text = _URL_QUERY.sub(rf"\1{_MASK}", _URL_CREDENTIALS.sub(f"{_MASK}@", text))
    return masked(text.encode(errors="backslashreplace").decode())[: limits.REPORT_TEXT]


def _each_text(value: Any, change: Callable[[str], str]) -> Any:
    if isinstance(value, str):
        return change(value)
    if not isinstance(value, tuple):
        return value
    items = [_each_text(item, change) for item in value[: limits.REPORT_ENTRIES]]
    return type(value)(*items) if hasattr(value, "_fields") else tuple(items)
