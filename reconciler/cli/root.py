"""`reconcile` itself: plan and apply, with every other command beneath it."""

import typer

from reconciler.cli.commands import LazyCommands
from reconciler.cli.output import Exit
from reconciler.model.errors import InputError

app = typer.Typer(cls=LazyCommands, context_settings={"help_option_names": ["-h", "--help"]})


@app.callback(invoke_without_command=True)
def reconcile() -> None:
    """Make this host's Hermes skills and workers match the desired state."""


def invoke(arguments: list[str]) -> int:
    """Parse and run. A command returns its exit code, or None for 0."""
    try:
        code = typer.main.get_command(app).main(arguments, "reconcile", standalone_mode=False)
    except typer.Abort:
        raise KeyboardInterrupt from None
    except typer.TyperException as error:
        context = getattr(error, "ctx", None)
        path = context.command_path if context else "reconcile"
        raise InputError("usage", error.format_message(), f"See `{path} --help`.") from error
    return int(code or Exit.OK)
