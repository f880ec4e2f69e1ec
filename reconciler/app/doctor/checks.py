"""What one check of `doctor` found."""

from typing import Literal, NamedTuple

Cause = Literal["input", "held", "degraded"]


class Result(NamedTuple):
    level: Literal["ok", "warning", "problem"]
    message: str
    remedy: str = ""
    cause: Cause | None = None  # of a problem; it decides the exit code


class Check(NamedTuple):
    name: str
    result: Result


def ok(message: str) -> Result:
    return Result("ok", message)


def warning(message: str, remedy: str) -> Result:
    return Result("warning", message, remedy)


def problem(cause: Cause, message: str, remedy: str) -> Result:
    return Result("problem", message, remedy, cause)
