"""The command `vet`."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from reconciler.cli.completion import host_skills, vettable
from reconciler.cli.given import given_options, warn_ignored
from reconciler.cli.options import HomeOption, JsonOption, RefOption, RulesOption
from reconciler.cli.output import Exit, exit_code, mark_as_action, progress, show, show_json
from reconciler.model.errors import DegradedError, InputError

_OF_VETTING = ("--task", "--name", "--repo", "--all", "--confirm", "--digest", "--path", "--dry-run")


def vet(
    context: typer.Context,
    task: Annotated[
        str | None, typer.Option(metavar="TEXT", help="Vet the best skill for this task. With --name, only record it.")
    ] = None,
    name: Annotated[
        list[str] | None,
        typer.Option(metavar="[INDEX/]NAME", autocompletion=vettable, help="Vet this skill. Repeatable."),
    ] = None,
    repo: Annotated[
        Path | None,
        typer.Option(metavar="PATH", readable=False, help="Prefer skills for this project's languages and tools."),
    ] = None,
    every: Annotated[bool, typer.Option("--all", help="Vet every sure match that discover lists.")] = False,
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
    remove: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", autocompletion=host_skills, help="Remove this ad hoc skill, offline. Repeatable."),
    ] = None,
    state: RulesOption = None,
    ref: RefOption = None,
    home: HomeOption = None,
    as_json: JsonOption = False,
) -> Exit:
    """Fetch, audit and vault a skill for this host, without installing it.

    Example: reconcile vet --task 'Redis cache on AWS'
    """
    if remove:
        return _remove(context, remove, home, as_json)
    from reconciler.app.vet import VetRequest, preview_vet, vet
    from reconciler.report.dispatch_vet import vetting_data, vetting_lines

    if name:
        warn_ignored(context, "--all", "--repo", reason="with --name")
    request = VetRequest(task, name or (), every, confirm, digest, path, state, home, ref, repo)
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


def _remove(context: typer.Context, names: Sequence[str], home: Path | None, as_json: bool) -> Exit:
    from reconciler.app.ad_hoc_removal import remove_ad_hoc
    from reconciler.report.ad_hoc_removal import ad_hoc_removal_data, ad_hoc_removal_lines

    if other := next((option for option in _OF_VETTING if option in given_options(context)), None):
        raise InputError("usage", f"--remove does not go with {other}", "Leave one of them out.")
    warn_ignored(context, "--state", "--ref", reason="with --remove")
    removal = remove_ad_hoc(names, home)
    mark_as_action()
    if as_json:
        show_json(ad_hoc_removal_data(removal))
    else:
        show(ad_hoc_removal_lines(removal))
    return Exit.OK
