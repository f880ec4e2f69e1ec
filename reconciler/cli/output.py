"""Terminal output and exit codes. Control characters are escaped, so that no text can drive the terminal."""

import json
import os
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from enum import IntEnum
from typing import Any, TextIO

from reconciler.model.errors import DegradedError, InputError, ReconcilerError
from reconciler.model.text import printable
from reconciler.report.lines import Line

_STYLES = {"heading": "bold", "good": "green", "change": "cyan", "bad": "red", "warning": "yellow", "quiet": "dim"}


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
    stream = stream or sys.stdout
    if not stream.isatty() or os.environ.get("NO_COLOR"):
        stream.write("".join(printable(line.text) + "\n" for line in lines))
        stream.flush()
        return
    from rich.console import Console
    from rich.text import Text

    console = Console(file=stream, soft_wrap=True)
    for line in lines:
        console.print(Text(printable(line.text), style=_STYLES.get(line.tone, "")))


def show_json(document: Mapping[str, Any]) -> None:
    # GitHub's runner obeys ##[ anywhere in a line of its log.
    sys.stdout.write(json.dumps(document, indent=2).replace("##[", "##\\u005b") + "\n")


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
