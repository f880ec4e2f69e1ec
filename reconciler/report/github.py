"""A review for the log of GitHub Actions: the text report, then annotations."""

from collections.abc import Iterator

from reconciler.model.errors import Fault, Place
from reconciler.model.text import inert
from reconciler.report.check import from_root, held_faults, placed, widening_faults
from reconciler.report.check_text import review_lines
from reconciler.report.lines import Line
from reconciler.review.results import Review

_MOST_OF_A_LEVEL = 10  # GitHub drops a step's further annotations without a word


def github_lines(review: Review) -> Iterator[Line]:
    yield from review_lines(review)
    errors = [_of_fault("error", review, fault) for fault in (*review.errors, *review.unchecked, *held_faults(review))]
    yield from _within_the_limit("error", [*errors, *_of_findings("error", "FAIL", review)])
    warnings = [_of_fault("warning", review, fault) for fault in (*widening_faults(review), *review.warnings)]
    yield from _within_the_limit("warning", [*_of_findings("warning", "WARN", review), *warnings])


def _within_the_limit(level: str, annotations: list[Line]) -> list[Line]:
    if len(annotations) <= _MOST_OF_A_LEVEL:
        return annotations
    shown = annotations[: _MOST_OF_A_LEVEL - 1]
    rest = f"{len(annotations) - len(shown):,} more {level}s are in the log and the summary of this run."
    return [*shown, _annotation(level, "more", None, rest)]


def _of_findings(level: str, severity: str, review: Review) -> Iterator[Line]:
    for change in review.changes:
        for finding in change.findings:
            if finding.severity == severity:
                judged = review.judged_in(change.group)[change.name]
                yield _annotation(level, finding.rule, *placed(review, judged, finding))


def _of_fault(level: str, review: Review, fault: Fault) -> Line:
    return _annotation(level, fault.code, from_root(review, fault.place), fault.message, fault.remedy)


def _annotation(level: str, title: str, place: Place | None, *lines: str) -> Line:
    file, line, column = place or (None, None, None)
    fields = {"file": file, "line": line, "col": column, "title": title}
    properties = ",".join(f"{key}={_property(str(value))}" for key, value in fields.items() if value)
    return Line(f"::{level} {properties}::{'%0A'.join(_data(line) for line in lines if line)}")


def _data(text: str) -> str:
    return inert(text).replace("%", "%25")


def _property(text: str) -> str:
    return _data(text).replace(":", "%3A").replace(",", "%2C")
