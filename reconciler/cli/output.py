"""Terminal output and exit codes. Control characters are escaped, so that no text can drive the terminal."""

import json
import os
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from enum import IntEnum
from typing import Any, TextIO

from reconciler.model.errors import DegradedError, InputError, ReconcilerError
from reconciler.model.text import printable
from reconciler.report.lines import Line

_STYLES = {"heading": "bold", "good": "green", "change": "cyan", "bad": "red", "warning": "yellow", "quiet": "dim"}
_unwritable: set[TextIO] = set()


class Exit(IntEnum):
    OK = 0
    HELD = 1
    BAD_INPUT = 2
    DEGRADED = 3
    PENDING = 4
    BUG = 70
    INTERRUPTED = 130


def exit_for(error: ReconcilerError) -> Exit:
    if isinstance(error, InputError):
        return Exit.BAD_INPUT
    return Exit.DEGRADED if isinstance(error, DegradedError) else Exit.HELD


def exit_code(*, bad_input: bool = False, held: bool = False, degraded: bool = False, pending: bool = False) -> Exit:
    """The exit code. When several apply, the order of precedence is 2, 1, 3, 4."""
    ranked = ((bad_input, Exit.BAD_INPUT), (held, Exit.HELD), (degraded, Exit.DEGRADED), (pending, Exit.PENDING))
    return next((code for applies, code in ranked if applies), Exit.OK)


def show(lines: Iterable[Line], stream: TextIO | None = None) -> None:
    stream, listed = stream or sys.stdout, list(lines)
    with _writing(stream):
        _write_lines(listed, stream)


def _write_lines(lines: Sequence[Line], stream: TextIO) -> None:
    if not stream.isatty() or os.environ.get("NO_COLOR"):
        stream.write("".join(printable(line.text) + "\n" for line in lines))
        return
    from rich.console import Console
    from rich.text import Text

    console = Console(file=stream, soft_wrap=True)
    for line in lines:
        console.print(Text(printable(line.text), style=_STYLES.get(line.tone, "")))


def show_json(document: Mapping[str, Any]) -> None:
    # GitHub's runner obeys ##[ anywhere in a line of its log.
    text = json.dumps(document, indent=2).replace("##[", "##\\u005b")
    with _writing(sys.stdout):
        sys.stdout.write(text + "\n")


@contextmanager
def _writing(stream: TextIO) -> Iterator[None]:
    """A failure of standard output raises. A warning that cannot be shown does not stop the work."""
    try:
        yield
        stream.flush()
    except OSError as error:
        _unwritable.add(stream)
        if stream is not sys.stderr:
            error.filename = "standard output"
            raise


def flush_output() -> None:
    with _writing(sys.stdout):
        pass


def finish_output() -> bool:
    """Whether all was written. The rest is dropped, or Python would try it again at exit and print the error."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            _unwritable.add(stream)
            with open(os.devnull, "wb") as nowhere:
                os.dup2(nowhere.fileno(), stream.fileno())
    complete = not _unwritable
    _unwritable.clear()
    return complete


@contextmanager
def progress(message: str) -> Iterator[None]:
    """A spinner while slow work runs, on a terminal only."""
    if not sys.stderr.isatty():
        yield
        return
    from rich.console import Console
    from rich.text import Text

    with Console(stderr=True).status(Text(printable(message))):
        yield
