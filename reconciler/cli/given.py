"""The options given on the command line, and warnings about those that go unused."""

import shlex
import sys

import typer

from reconciler.cli.output import show
from reconciler.model.progress import without_credentials
from reconciler.report.lines import Line

# Every command obeys these, though no command's function sees them.
OUTPUT_OPTIONS = ("--quiet", "--verbose", "--color")


class GivenOptions(dict[str, list[str]]):
    """Each option's values in the order given, from before and after the command. A flag has none.

    It is the `obj` of typer's context. Defaults and environment variables are not in it.
    """


def given_options(context: typer.Context) -> GivenOptions:
    return context.ensure_object(GivenOptions)


def warn_ignored(context: typer.Context, *options: str, reason: str) -> None:
    """Warn about each of these options that was given. `reason` completes "has no effect"."""
    given = given_options(context)
    for option in options:
        if option in given:
            words = [option, *given[option][-1:]]
            _warn(f"{shlex.join(words)} has no effect {reason}")


def warn_repeated(context: typer.Context) -> None:
    """Warn about each single-valued option of the command that was given different values."""
    given = given_options(context)
    for parameter in context.command.params:
        option = parameter.opts[0]
        values = given.get(option, [])
        is_used = parameter.expose_value or option in OUTPUT_OPTIONS
        if is_used and not parameter.multiple and len(set(values)) > 1:
            _warn(f"{option} was given more than once; using {shlex.quote(values[-1])}")


def chosen_format(context: typer.Context, output: str, as_json: bool) -> str:
    """Choose between `--format` and `--json`. `--json` wins, except over SARIF, which is JSON too."""
    if not as_json or output == "json":
        return output
    if output == "sarif":
        warn_ignored(context, "--json", reason="on the report with --format sarif")
        return output
    warn_ignored(context, "--format", reason="with --json")
    return "json"


def _warn(message: str) -> None:
    show([Line(f"warning: {without_credentials(message)}", "warning")], sys.stderr)
