"""What `doctor` found, as text and as JSON."""

from collections.abc import Iterator, Sequence
from typing import Any

from reconciler.app.doctor.checks import Check
from reconciler.model.text import count
from reconciler.report.lines import Line, Tone, column_width

_TONES: dict[str, Tone] = {"ok": "good", "warning": "warning", "problem": "bad"}


def checks_data(checks: Sequence[Check]) -> dict[str, Any]:
    return {
        "ok": all(result.level != "problem" for _, result in checks),
        "checks": [
            {"name": name, "status": result.level, "message": result.message, "remedy": result.remedy}
            for name, result in checks
        ],
    }


def checks_lines(checks: Sequence[Check]) -> Iterator[Line]:
    width = column_width(check.name for check in checks)
    for name, result in checks:
        head = f"{result.level:<7}  {name:<{width}}  "
        yield Line(head + result.message, _TONES[result.level])
        yield from (Line(" " * len(head) + line) for line in result.remedy.splitlines())
    levels = [check.result.level for check in checks]
    tally = (count(levels.count(level), level) for level in ("problem", "warning"))
    yield from (Line(), Line(f"{', '.join(tally)}.", "heading"))
