"""Terminal output and exit codes. Control characters are escaped, so that no text can drive the terminal."""

import json
import os
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from enum import IntEnum
from typing import TYPE_CHECKING, Any, NamedTuple, TextIO

from reconciler.model.errors import DegradedError, InputError, ReconcilerError
from reconciler.model.progress import log
from reconciler.model.text import printable
from reconciler.report.lines import Line

if TYPE_CHECKING:
    from rich.console import Console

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


class Manner(NamedTuple):
    """How this run speaks."""

    quiet: bool = False
    verbose: bool = False
    color: str | None = None  # of --color
    acting: bool = False  # the command answers no question, so --quiet keeps only its troubles


_manner = Manner()


def manner() -> Manner:
    return _manner


def set_manner(chosen: Manner) -> None:
    global _manner
    _manner = chosen


def mark_as_action() -> None:
    """From here on, what is shown is a report of work done."""
    set_manner(_manner._replace(acting=True))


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
    if _manner.acting and stream is sys.stdout:
        from reconciler.report.trouble import trouble_in

        listed = list(lines)
        show_report(listed, trouble_in(listed))
    else:
        _show_all(lines, stream)


def show_report(lines: Iterable[Line], troubles: Iterable[Line]) -> None:
    """For a report that has its own form under --quiet."""
    troubles = list(troubles)
    _show_all(troubles if _manner.quiet else lines, sys.stdout)
    pass_on(troubles)


def pass_on(troubles: Iterable[Line]) -> None:
    """To standard error, when standard output is thrown away as it is under cron and launchd."""
    try:
        is_discarded = os.path.samestat(os.fstat(sys.stdout.fileno()), os.stat(os.devnull))
    except (OSError, ValueError):
        return  # it is no file, or it is closed
    if is_discarded:
        _show_all(troubles, sys.stderr)


def unless_quiet(lines: Iterable[Line]) -> Iterable[Line]:
    """Under --quiet, only the holds, warnings and errors among them."""
    if not _manner.quiet:
        return lines
    from reconciler.report.trouble import trouble_in

    return trouble_in(lines)


def _show_all(lines: Iterable[Line], stream: TextIO) -> None:
    listed = list(lines)
    with _writing(stream):
        _write_lines(listed, stream)


def _write_lines(lines: Sequence[Line], stream: TextIO) -> None:
    if not has_color(stream):
        stream.write("".join(printable(line.text) + "\n" for line in lines))
        return
    from rich.text import Text

    console = _console(stream)
    for line in lines:
        console.print(Text(printable(line.text), style=_STYLES.get(line.tone, "")), soft_wrap=True)


def has_color(stream: TextIO) -> bool:
    choice = _manner.color or _color_of_environment()
    if choice == "auto":
        return stream.isatty() and os.environ.get("TERM") not in ("dumb", "unknown")
    return choice == "always"


def _color_of_environment() -> str:
    if os.environ.get("NO_COLOR"):
        return "never"
    return "auto" if os.environ.get("FORCE_COLOR", "") in ("", "0") else "always"


def _console(stream: TextIO) -> "Console":
    """rich is told everything, or it would read NO_COLOR and FORCE_COLOR for itself."""
    from rich.console import Console

    if has_color(stream):
        return Console(file=stream, force_terminal=True, no_color=False, color_system="standard")
    return Console(file=stream, force_terminal=True, color_system=None)


def show_json(document: Mapping[str, Any]) -> None:
    show_pieces([inert_json(json.dumps(document, indent=2)) + "\n"])


def inert_json(text: str) -> str:
    """GitHub's runner obeys ##[ anywhere in a line of its log."""
    return text.replace("##[", "##\\u005b")


def show_pieces(pieces: Iterable[str]) -> None:
    """A document that is already escaped."""
    with _writing(sys.stdout):
        for piece in pieces:
            sys.stdout.write(piece)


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
    """A bar while slow work runs, on a terminal only. Under --verbose, the log takes its place."""
    log(message)
    if _manner.quiet or _manner.verbose or not sys.stderr.isatty():
        yield
        return
    from reconciler.cli.bar import showing_bar

    with showing_bar(message, _console(sys.stderr)):
        yield
