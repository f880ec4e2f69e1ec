"""Faults as text and as JSON."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from reconciler.model.errors import Fault
from reconciler.report.lines import Line


def fault_lines(faults: Iterable[Fault]) -> Iterator[Line]:
    for fault in faults:
        yield Line(f"error: {fault}", "bad")
        for line in fault.remedy.splitlines():
            yield Line(f"  {line}")


def fault_data(fault: Fault) -> dict[str, Any]:
    file, line, column = fault.place or (None, None, None)
    return {
        "code": fault.code,
        "message": fault.message,
        "remedy": fault.remedy,
        "file": file,
        "line": line,
        "column": column,
    }


def errors_data(faults: Sequence[Fault]) -> dict[str, Any]:
    return {"errors": [fault_data(fault) for fault in faults]}
