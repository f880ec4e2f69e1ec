"""The table of commands. A command's module is imported only when it is used."""

import importlib
import inspect
from collections.abc import Sequence
from typing import Any, NamedTuple

import typer

from reconciler.cli.shared import (
    EditingCommand,
    SharingCommand,
    SharingGroup,
    SpellingCommand,
    find_json_flag,
    share_options,
)
from reconciler.model.errors import InputError, did_you_mean


class CommandSpec(NamedTuple):
    panel: str
    module: str
    attribute: str  # a function, or a `typer.Typer` for a group of commands
    passes_arguments: bool = False  # every word from its first argument on belongs to another program


SPELLINGS = ("plan", "apply")
_EDITING_MODULES = ("init", "author", "onboarding")
COMMANDS = {
    "plan": CommandSpec("Host", "spellings", "plan"),
    "apply": CommandSpec("Host", "spellings", "apply"),
    "proxy": CommandSpec("Host", "proxy", "proxy"),
    "mcp": CommandSpec("Host", "mcp", "mcp"),
    "init": CommandSpec("Author", "init", "init"),
    "add": CommandSpec("Author", "author", "add"),
    "remove": CommandSpec("Author", "author", "remove"),
    "revoke": CommandSpec("Author", "author", "revoke"),
    "lock": CommandSpec("Author", "author", "lock"),
    "update": CommandSpec("Author", "author", "update"),
    "promote": CommandSpec("Author", "author", "promote"),
    "approve": CommandSpec("Author", "author", "approve"),
    "vendor": CommandSpec("Author", "author", "vendor"),
    "import": CommandSpec("Author", "onboarding", "import_home"),
    "capture": CommandSpec("Author", "onboarding", "capture"),
    "list": CommandSpec("Questions", "questions", "list_skills"),
    "show": CommandSpec("Questions", "questions", "show_skill"),
    "why": CommandSpec("Questions", "questions", "why"),
    "outdated": CommandSpec("Questions", "questions", "outdated"),
    "check": CommandSpec("CI", "review", "check"),
    "audit": CommandSpec("CI", "audit", "audit"),
    "sbom": CommandSpec("CI", "review", "sbom"),
    "status": CommandSpec("Operator", "operator", "status"),
    "fleet": CommandSpec("Operator", "fleet", "fleet"),
    "history": CommandSpec("Operator", "operator", "history"),
    "rollback": CommandSpec("Operator", "operator", "rollback"),
    "resume": CommandSpec("Operator", "operator", "resume"),
    "gc": CommandSpec("Operator", "operator", "gc"),
    "doctor": CommandSpec("Operator", "upkeep", "doctor"),
    "schedule": CommandSpec("Operator", "upkeep", "schedule"),
    "discover": CommandSpec("Dispatcher", "discover", "discover"),
    "vet": CommandSpec("Dispatcher", "vet", "vet"),
    "inject": CommandSpec("Dispatcher", "inject", "inject"),
    "refresh": CommandSpec("Dispatcher", "discover", "refresh"),
    "run": CommandSpec("Dispatcher", "run", "run", passes_arguments=True),
    "ledger": CommandSpec("Dispatcher", "ledger", "ledger"),
    "worker": CommandSpec("Manager", "workers", "worker"),
    "serve": CommandSpec("Manager", "workers", "serve"),
}


class LazyCommands(SharingGroup):
    def list_commands(self, ctx: Any) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        if cmd_name in COMMANDS:
            return _build(cmd_name, COMMANDS[cmd_name])
        if ctx.resilient_parsing:
            return None
        remedy = did_you_mean(cmd_name, COMMANDS, "`reconcile --help` lists the commands.")
        raise InputError("usage", f"there is no command '{cmd_name}'", remedy)


def asks_for_json(arguments: Sequence[str]) -> bool:
    """Whether errors are to be JSON. It also answers for a command line that is invalid."""
    before_command, rest = find_json_flag(arguments, stop_at_argument=True)
    if before_command or not rest:
        return before_command
    passes_arguments = rest[0] in COMMANDS and COMMANDS[rest[0]].passes_arguments
    after_command, _ = find_json_flag(rest[1:], stop_at_argument=passes_arguments)
    return after_command


def _class_of(name: str) -> type[SharingCommand]:
    if name in SPELLINGS:
        return SpellingCommand
    if COMMANDS[name].module in _EDITING_MODULES:
        return EditingCommand
    return SharingCommand


def _build(name: str, spec: CommandSpec) -> Any:
    target = getattr(importlib.import_module(f"reconciler.cli.{spec.module}"), spec.attribute)
    if inspect.isfunction(target):
        settings = {"allow_interspersed_args": not spec.passes_arguments}
        single = typer.Typer(add_completion=False)
        single.command(name, cls=_class_of(name), context_settings=settings)(target)
        command: Any = typer.main.get_command(single)
    else:
        share_options(target)
        command = typer.main.get_group(target)
    command.name = name
    command.rich_help_panel = spec.panel
    return command
