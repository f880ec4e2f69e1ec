"""The commands `discover` and `refresh`."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from reconciler.cli.given import warn_ignored
from reconciler.cli.options import HomeOption, JsonOption, RefOption, RulesOption
from reconciler.cli.output import Exit, exit_code, mark_as_action, progress, show, show_json
from reconciler.model.errors import InputError

DEFAULT_TOP = 5


def discover(
    words: Annotated[
        list[str] | None, typer.Argument(metavar="WORDS...", help="What needs doing, in any words.")
    ] = None,
    task: Annotated[str | None, typer.Option(metavar="TEXT", help="The same, as one option.")] = None,
    repo: Annotated[
        Path | None,
        typer.Option(metavar="PATH", readable=False, help="Prefer skills for this project's languages and tools."),
    ] = None,
    top: Annotated[
        int, typer.Option(metavar="N", min=1, help="The most matches to list, sure and related.")
    ] = DEFAULT_TOP,
    kind: Annotated[
        Literal["skill", "mcp_server"], typer.Option(help="What to find: skills, or the servers of MCP registries.")
    ] = "skill",
    state: RulesOption = None,
    ref: RefOption = None,
    home: HomeOption = None,
    as_json: JsonOption = False,
) -> Exit:
    """Find the skills that suit a task, on this host and in the catalogues. Offline.

    Example: reconcile discover Lambda keeps timing out --repo .
    """
    from reconciler.app.discover import discover
    from reconciler.report.dispatch_discover import discovery_data, discovery_lines

    discovery = discover(_task_of(words, task), repo=repo, top=top, state=state, ref=ref, home_folder=home, kind=kind)
    if as_json:
        show_json(discovery_data(discovery))
    else:
        show(discovery_lines(discovery))
    return Exit.OK


def _task_of(words: list[str] | None, task: str | None) -> str:
    if words and task is not None:
        raise InputError("usage", "the task is given both as words and with --task", "Give one of them.")
    if words:
        return " ".join(words)
    if task is None:
        raise InputError("usage", "there is no task", "Say what needs doing: reconcile discover WORDS...")
    return task


def refresh(
    context: typer.Context,
    confirm: Annotated[bool, typer.Option("--confirm", help="Pull. Without this, only list the pulls.")] = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only list the pulls, even with --confirm.")] = False,
    model: Annotated[
        str | None,
        typer.Option(metavar="OWNER/NAME|DIR", help="The embedding model from now on; also `default` or `none`."),
    ] = None,
    state: RulesOption = None,
    ref: RefOption = None,
    home: HomeOption = None,
    as_json: JsonOption = False,
) -> Exit:
    """Pull the catalogue of each allowlisted index, and list the vaulted skills that changed upstream.

    Example: reconcile refresh --confirm
    """
    from reconciler.app.refresh import plan_refresh, refresh
    from reconciler.report.dispatch_refresh import refresh_data, refresh_lines

    if dry_run:
        warn_ignored(context, "--confirm", reason="with --dry-run")
    with progress("Refreshing"):
        outcome = (refresh if confirm and not dry_run else plan_refresh)(state, home, ref, model)
    if not outcome.dry_run:
        mark_as_action()
    if as_json:
        show_json(refresh_data(outcome))
    else:
        show(refresh_lines(outcome))
    return exit_code(degraded=outcome.degraded)
