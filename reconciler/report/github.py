"""A review for the log of GitHub Actions: the text report, then annotations."""

from collections.abc import Iterator

from reconciler.model.errors import Fault, Place
from reconciler.model.text import inert
from reconciler.report.check import from_root, held_faults, placed, widening_faults
from reconciler.report.check_text import review_lines
from reconciler.report.lines import Line
from reconciler.review.results import Review


def github_lines(review: Review) -> Iterator[Line]:
    yield from review_lines(review)
    for fault in (*review.errors, *review.unchecked, *held_faults(review)):
        yield _of_fault("error", review, fault)
    for fault in widening_faults(review):
        yield _of_fault("warning", review, fault)
    for change in review.changes:
        for finding in change.findings:
            place, message = placed(review, review.judged[change.name], finding)
            yield _annotation("error" if finding.severity == "FAIL" else "warning", finding.rule, place, message)
    for fault in review.warnings:
        yield _of_fault("warning", review, fault)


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
