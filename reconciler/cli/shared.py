"""Shared options may come before a command's name, and then count as the command's own.

Each group records its options in the context. The command at the end takes the last value of each.
"""

import os
import sys
from collections.abc import Iterable, Sequence
from typing import Any

import typer
from typer.core import TyperCommand, TyperGroup, TyperOption

from reconciler.cli.given import OUTPUT_OPTIONS, given_options, warn_ignored, warn_repeated
from reconciler.cli.output import Manner, has_color, manner, mark_as_action, set_manner

SHARED_OPTIONS = ("--state", "--home", "--host", "--ref", "--json")
# A wrapper script may append these to any command.
_ALWAYS_ACCEPTED = ("--state", "--home")
_COLORS = ("auto", "always", "never")
_ONLY_IN_THE_MAIN_HELP = ("--plan", "--apply", "--version")


class SharingGroup(TyperGroup):
    """A group that accepts every shared option on behalf of its commands."""

    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        _accept(self, SHARED_OPTIONS)
        self.params.extend(_output_options())

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        _take_options(ctx, args)
        return super().parse_args(ctx, list(args))

    def format_help(self, ctx: Any, formatter: Any) -> None:
        _color_help()
        super().format_help(ctx, formatter)

    def invoke(self, ctx: Any) -> Any:
        _log_if_verbose(ctx)
        return super().invoke(ctx)


class SharingCommand(TyperCommand):
    """A command that also takes the shared options given to the groups above it."""

    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        _accept(self, _ALWAYS_ACCEPTED)
        self.params.extend(_output_options())

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        _take_options(ctx, args)
        return super().parse_args(ctx, list(args))

    def format_help(self, ctx: Any, formatter: Any) -> None:
        _color_help()
        super().format_help(ctx, formatter)

    def invoke(self, ctx: Any) -> Any:
        given = given_options(ctx)
        used = {option.opts[0]: option for option in _options_of(self) if option.expose_value}
        # Not through `default_map`, which would let RECONCILE_STATE win over a --state before the command.
        for name, option in used.items():
            if self.inherits(name) and name in given:
                ctx.params[option.name] = option.process_value(ctx, _value_of(option, given[name]))
        unused = [name for name in given if name not in (*used, *OUTPUT_OPTIONS)]
        warn_ignored(ctx, *unused, reason=f"on `{ctx.command_path}`")
        warn_repeated(ctx)
        _log_if_verbose(ctx)
        return super().invoke(ctx)

    def inherits(self, option: str) -> bool:
        return option in SHARED_OPTIONS


class SpellingCommand(SharingCommand):
    """Another spelling of `reconcile` itself, so that every option may come before its name."""

    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        for option in _options_of(self):
            if option.opts[0] in _ONLY_IN_THE_MAIN_HELP:
                option.hidden = True

    def inherits(self, option: str) -> bool:
        return True


class EditingCommand(SharingCommand):
    """A command that edits the desired state. A dry run of it is a question."""

    def invoke(self, ctx: Any) -> Any:
        if not ctx.params.get("dry_run"):
            mark_as_action()
        return super().invoke(ctx)


def share_options(app: typer.Typer) -> None:
    """Make every command and group of `app` take the shared options."""
    app.info.cls = SharingGroup
    for command in app.registered_commands:
        command.cls = SharingCommand
    for group in app.registered_groups:
        if group.typer_instance:
            share_options(group.typer_instance)


def find_json_flag(arguments: Sequence[str], *, stop_at_argument: bool) -> tuple[bool, list[str]]:
    """Whether `--json` is given, and the words that are not shared options. No mistake makes it fail."""
    command = TyperCommand(name=None, add_help_option=False)
    _accept(command, SHARED_OPTIONS)
    command.params.extend(_output_options())
    context = typer.Context(
        command, resilient_parsing=True, ignore_unknown_options=True, allow_interspersed_args=not stop_at_argument
    )
    values, rest, _ = command.make_parser(context).parse_args(list(arguments))
    return "json" in values, rest


def _options_of(command: TyperCommand | TyperGroup) -> list[TyperOption]:
    return [parameter for parameter in command.params if isinstance(parameter, TyperOption)]


def _value_of(option: TyperOption, values: Sequence[str]) -> bool | str | Sequence[str]:
    if option.is_flag:
        return True
    return values if option.multiple else values[-1]


def _accept(command: TyperCommand | TyperGroup, names: Iterable[str]) -> None:
    """Add those of the options that the command lacks. Neither its help nor its function sees them."""
    declared = {name for option in _options_of(command) for name in option.opts}
    for name in names:
        if name not in declared:
            is_flag = name == "--json"
            command.params.append(TyperOption(param_decls=[name], is_flag=is_flag, hidden=True, expose_value=False))


def _output_options() -> list[TyperOption]:
    def option(*names: str, **settings: Any) -> TyperOption:
        return TyperOption(param_decls=list(names), expose_value=False, rich_help_panel="Output", **settings)

    return [
        option("--quiet", "-q", is_flag=True, help="Print only answers, holds, warnings and errors."),
        option("--verbose", "-v", is_flag=True, help="Say on standard error what is being done."),
        option(
            "--color",
            metavar="|".join(_COLORS),
            callback=_check_color,
            autocompletion=lambda *_: _COLORS,
            help="Wins over NO_COLOR and FORCE_COLOR.",
        ),
    ]


def _check_color(_context: Any, _option: Any, value: str | None) -> None:
    if value not in (None, *_COLORS):
        raise typer.BadParameter(f"'{value}' is not one of {', '.join(_COLORS)}.")


def _color_help() -> None:
    from typer import rich_utils

    colored = has_color(sys.stdout)
    rich_utils.FORCE_TERMINAL = colored
    rich_utils.COLOR_SYSTEM = "standard" if colored else None
    if colored:
        os.environ.pop("NO_COLOR", None)  # typer has no setting that wins over it, and the run ends with the help


def _take_options(context: Any, arguments: Sequence[str]) -> None:
    """Ahead of typer's own reading, so that the help and a usage error obey the output options too."""
    _record_options(context, arguments)
    if context.resilient_parsing:
        return
    given = given_options(context)
    color = given["--color"][-1] if "--color" in given else None
    set_manner(Manner(quiet="--quiet" in given, verbose="--verbose" in given, color=color))


def _log_if_verbose(context: typer.Context) -> None:
    if manner().verbose:
        from reconciler.cli.verbose import showing_log

        context.with_resource(showing_log())


def _record_options(context: Any, arguments: Sequence[str]) -> None:
    """typer keeps only the last value of an option, so its parser runs again and collects them all."""
    options = _options_of(context.command)
    parser = context.command.make_parser(context)
    for option in options:
        if not option.is_flag:
            parser.add_option(option, option.opts, option.name, action="append")
    values, _, _ = parser.parse_args(list(arguments))
    given = given_options(context)
    for option in options:
        if option.name in values:
            recorded = given.setdefault(option.opts[0], [])
            if not option.is_flag:
                recorded.extend(values[option.name])
