"""The command `vet`."""

from typing import Annotated

import typer

from reconciler.cli.completion import vettable
from reconciler.cli.given import warn_ignored
from reconciler.cli.options import HomeOption, JsonOption, RefOption, RulesOption
from reconciler.cli.output import Exit, exit_code, mark_as_action, progress, show, show_json
from reconciler.model.errors import DegradedError, InputError


def vet(
    context: typer.Context,
    task: Annotated[str | None, typer.Option(metavar="TEXT", help="Vet the best skill for this task.")] = None,
    name: Annotated[
        list[str] | None,
        typer.Option(metavar="[INDEX/]NAME", autocompletion=vettable, help="Vet this skill. Repeatable."),
    ] = None,
    every: Annotated[bool, typer.Option("--all", help="Vet every skill that discover lists.")] = False,
    confirm: Annotated[
        bool, typer.Option("--confirm", help="Admit the content that an earlier run showed as awaiting.")
    ] = False,
    digest: Annotated[
        str | None, typer.Option(metavar="SHA256", help="Confirm only the content with this digest.")
    ] = None,
    path: Annotated[
        str | None, typer.Option(metavar="DIR", help="With --name: its directory, where copies differ.")
    ] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Fetch and judge, and record nothing.")] = False,
    state: RulesOption = None,
    ref: RefOption = None,
    home: HomeOption = None,
    as_json: JsonOption = False,
) -> Exit:
    """Fetch, audit and vault a skill for this host, without installing it.

    Example: reconcile vet --task 'Redis cache on AWS'
    """
    from reconciler.app.vet import VetRequest, preview_vet, vet
    from reconciler.report.dispatch_vet import vetting_data, vetting_lines

    if name:
        warn_ignored(context, "--all", reason="with --name")
    request = VetRequest(task, name or (), every, confirm, digest, path, state, home, ref)
    with progress("Vetting"):
        vetting = (preview_vet if dry_run else vet)(request)
    if vetting.results and not dry_run:
        mark_as_action()
    if as_json:
        show_json(vetting_data(vetting))
    else:
        show(vetting_lines(vetting))
    errors = [result.error for result in vetting.results if result.status == "error"]
    # Exit 2 promises that nothing changed.
    changed = any(result.status == "approved" for result in vetting.results)
    unusable = any(isinstance(error, InputError) for error in errors)
    return exit_code(
        bad_input=unusable and not changed,
        held=unusable or any(result.held for result in vetting.results),
        degraded=any(isinstance(error, DegradedError) for error in errors),
    )
