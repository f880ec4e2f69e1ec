"""`reconcile` itself: plan and apply, with every other command beneath it."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from reconciler import __version__
from reconciler.cli.commands import SPELLINGS, LazyCommands
from reconciler.cli.given import given_options, warn_ignored, warn_repeated
from reconciler.cli.options import (
    SIGNERS_HELP,
    GroupsOption,
    HomeOption,
    HostOption,
    JsonOption,
    OfflineOption,
    OnChangeOption,
    PathOption,
    RefOption,
    ReportOption,
    StateOption,
)
from reconciler.cli.output import Exit
from reconciler.model.errors import InputError

app = typer.Typer(cls=LazyCommands, context_settings={"help_option_names": ["-h", "--help"]})


def _adoptable(context: typer.Context) -> list[str]:
    from reconciler.cli.completion import adoptable  # only now, since every run builds this option

    return adoptable(context)


@app.callback(invoke_without_command=True)
def reconcile(
    context: typer.Context,
    plan: Annotated[bool, typer.Option("--plan", help="Show what would change. This is the default.")] = False,
    apply: Annotated[bool, typer.Option("--apply", help="Make those changes.")] = False,
    state: StateOption = None,
    ref: RefOption = None,
    path: PathOption = None,
    home: HomeOption = None,
    host: HostOption = None,
    group: GroupsOption = None,
    diff: Annotated[bool, typer.Option("--diff", help="Show the changed lines.")] = False,
    exit_code: Annotated[bool, typer.Option("--exit-code", help="Exit 4 when changes are pending.")] = False,
    expect: Annotated[str | None, typer.Option(metavar="PLAN_ID", help="Stop unless the plan has this id.")] = None,
    offline: OfflineOption = False,
    adopt: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME",
            autocompletion=_adoptable,
            help="Save what has this name in rescue/, and replace it. Repeatable.",
        ),
    ] = None,
    allow_removals: Annotated[bool, typer.Option("--allow-removals", help="Lift policy.max_removals.")] = False,
    take_over: Annotated[
        bool, typer.Option("--take-over", help="Accept a state of another name, or drop the signers.")
    ] = False,
    allowed_signers: Annotated[Path | None, typer.Option(metavar="FILE", readable=False, help=SIGNERS_HELP)] = None,
    report: ReportOption = None,
    on_change: OnChangeOption = None,
    as_json: JsonOption = False,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> int | None:
    """Make this host's Hermes skills and workers match the desired state.

    Example: reconcile --plan, and then reconcile --apply
    """
    if version:
        others = [option for option in given_options(context) if option != "--version"]
        warn_ignored(context, *others, reason="with --version")
        typer.echo(f"hermes-reconciler {__version__}")
        raise typer.Exit
    if context.invoked_subcommand in SPELLINGS:
        return None  # it calls this function again, with the options from both sides of its name
    if context.invoked_subcommand:
        of_a_run = (plan, apply, diff, exit_code, expect, offline, adopt, allow_removals, take_over, allowed_signers)
        if any((*of_a_run, path, group, report, on_change)):
            remedy = "Put a command's options after its name."
            raise InputError("usage", f"those options are not for `{context.invoked_subcommand}`", remedy)
        return None
    if plan and apply:
        raise InputError("usage", "--plan and --apply exclude each other", "Give one of them.")
    if context.parent is None:  # a command has warned already
        warn_repeated(context)
    if apply:
        warn_ignored(context, "--exit-code", reason="with --apply")
    from reconciler.app.requests import Request
    from reconciler.cli.host import reconcile_host

    request = Request(
        state=state,
        home=home,
        ref=ref,
        host=host,
        offline=offline,
        adopt=adopt or (),
        allow_removals=allow_removals,
        take_over=take_over,
        expect=expect,
        allowed_signers=allowed_signers,
        diff=diff,
        path=path,
        groups=group,
        report=report,
    )
    return reconcile_host(request, apply=apply, as_json=as_json, pending_is_failure=exit_code, on_change=on_change)


def invoke(arguments: Sequence[str]) -> int:
    """Parse and run. A command returns its exit code, or None for 0."""
    command = typer.main.get_command(app)
    if os.environ.get("_RECONCILE_COMPLETE"):
        from reconciler.cli.bash import mend_bash_completion

        mend_bash_completion()
        command.main(arguments, "reconcile")  # prints the shell's completions and exits
    try:
        # `main` would turn an interrupt or a closed pipe into an exit of its own, before the boundary saw it.
        with command.make_context("reconcile", list(arguments)) as root:
            code = command.invoke(root)
    except typer.Exit as finished:
        return finished.exit_code
    except typer.TyperException as error:
        context = getattr(error, "ctx", None)
        path = context.command_path if context else "reconcile"
        raise InputError("usage", error.format_message(), f"See `{path} --help`.") from error
    return int(code or Exit.OK)
