"""The table of commands. A command's module is imported only when it is used."""

import importlib
import inspect
from typing import Annotated, Any, NamedTuple

import typer
from typer.core import TyperGroup

from reconciler.model.errors import InputError, did_you_mean


class Entry(NamedTuple):
    panel: str
    module: str
    attribute: str  # a function, or a `typer.Typer` for a group of commands


COMMANDS = {
    "init": Entry("Author", "init", "init"),
    "add": Entry("Author", "author", "add"),
    "remove": Entry("Author", "author", "remove"),
    "lock": Entry("Author", "author", "lock"),
    "update": Entry("Author", "author", "update"),
    "approve": Entry("Author", "author", "approve"),
    "import": Entry("Author", "onboarding", "import_home"),
    "capture": Entry("Author", "onboarding", "capture"),
    "check": Entry("CI", "review", "check"),
    "audit": Entry("CI", "audit", "audit"),
    "sbom": Entry("CI", "review", "sbom"),
    "status": Entry("Operator", "operator", "status"),
    "history": Entry("Operator", "operator", "history"),
    "rollback": Entry("Operator", "operator", "rollback"),
    "resume": Entry("Operator", "operator", "resume"),
    "gc": Entry("Operator", "operator", "gc"),
    "doctor": Entry("Operator", "upkeep", "doctor"),
    "schedule": Entry("Operator", "upkeep", "schedule"),
    "discover": Entry("Dispatcher", "dispatch", "discover"),
    "vet": Entry("Dispatcher", "dispatch", "vet"),
    "inject": Entry("Dispatcher", "dispatch", "inject"),
    "refresh": Entry("Dispatcher", "dispatch", "refresh"),
    "run": Entry("Dispatcher", "dispatch", "run"),
    "worker": Entry("Manager", "workers", "worker"),
    "serve": Entry("Manager", "workers", "serve"),
}

# After the script's name, `run` passes every word through.
_CONTEXT_SETTINGS = {"run": {"allow_interspersed_args": False}}


class LazyCommands(TyperGroup):
    def list_commands(self, ctx: Any) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        if cmd_name in COMMANDS:
            return _build(cmd_name, COMMANDS[cmd_name])
        if ctx.resilient_parsing:
            return None
        remedy = did_you_mean(cmd_name, COMMANDS, "`reconcile --help` lists the commands.")
        if cmd_name in ("plan", "apply"):
            remedy = f"Did you mean `reconcile --{cmd_name}`?"
        raise InputError("usage", f"there is no command '{cmd_name}'", remedy)


def _build(name: str, entry: Entry) -> Any:
    target = getattr(importlib.import_module(f"reconciler.cli.{entry.module}"), entry.attribute)
    if inspect.isfunction(target):
        single = typer.Typer(add_completion=False)
        single.command(name, context_settings=_CONTEXT_SETTINGS.get(name))(target)
        command: Any = typer.main.get_command(single)
    else:
        command = typer.main.get_group(target)
    command.name, command.rich_help_panel = name, entry.panel
    for leaf in getattr(command, "commands", {name: command}).values():
        _accept_shared_options(leaf)
    return command


_spares = typer.Typer(add_completion=False)


@_spares.command()
def _spare_options(
    state: Annotated[str, typer.Option(hidden=True)] = "", home: Annotated[str, typer.Option(hidden=True)] = ""
) -> None:
    """Never run: it only lends its options."""


def _accept_shared_options(command: Any) -> None:
    """Let a wrapper pass `--state` and `--home` to every command, also where they do not apply."""
    known = {option for parameter in command.params for option in parameter.opts}
    for spare in typer.main.get_command(_spares).params:
        if spare.opts[0] not in known:
            spare.expose_value = False
            command.params.append(spare)
