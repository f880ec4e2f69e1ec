"""The commands that copy what a host has, or the skills of another tool's lock, into a desired state."""

from pathlib import Path
from typing import Annotated

import typer

from reconciler.cli.author import RunServers
from reconciler.cli.completion import capturable, targets
from reconciler.cli.given import warn_ignored
from reconciler.cli.options import HomeOption, JsonOption, StateOption
from reconciler.cli.output import Exit, exit_code, progress, show, show_json


def import_home(
    context: typer.Context,
    lock_file: Annotated[
        Path | None,
        typer.Option("--from", metavar="FILE", readable=False, help="Read this APM or Vercel `skills` lock instead."),
    ] = None,
    target: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME", help="Read only this target, agent or Hermes profile. Repeatable.", autocompletion=targets
        ),
    ] = None,
    run_servers: RunServers = False,
    state: StateOption = None,
    home: HomeOption = None,
    as_json: JsonOption = False,
) -> Exit:
    """Declare what the home and the other targets already have, or the skills that another tool's lock names.

    Example: reconcile import --home ~/.hermes
    """
    if lock_file is not None:
        warn_ignored(context, "--target", "--run-servers", reason="with --from")
        return _import_lock(lock_file, state, home, as_json=as_json)

    from reconciler.app.import_home import import_home
    from reconciler.report.onboarding import imported_data, imported_lines

    with progress("Reading, fetching and auditing"):
        imported = import_home(state, home, target or (), run_servers=run_servers)
    if as_json:
        show_json(imported_data(imported, _places(state, home)))
    else:
        show(imported_lines(imported, _places(state, home)))
    return exit_code(held=imported.edits.held, degraded=bool(imported.errors))


def _import_lock(lock_file: Path, state: str | None, home: Path | None, *, as_json: bool) -> Exit:
    from reconciler.app.import_lock import import_lock
    from reconciler.report.import_lock import imported_lock_data, imported_lock_lines

    with progress("Reading, fetching and auditing"):
        imported = import_lock(state, lock_file, home)
    if as_json:
        show_json(imported_lock_data(imported))
    else:
        show(imported_lock_lines(imported))
    return exit_code(held=imported.held, degraded=bool(imported.errors))


def capture(
    name: Annotated[
        str,
        typer.Argument(
            metavar="NAME",
            help="A skill of this host, or plugin/NAME, mcp_server/NAME, cron_job/NAME or persona/NAME.",
            autocompletion=capturable,
        ),
    ],
    rescued: Annotated[
        str | None, typer.Option(metavar="TIME", help="Take this rescued edit: its directory in rescue/, or `newest`.")
    ] = None,
    target: Annotated[
        str | None, typer.Option(metavar="NAME", help="Look only on this target.", autocompletion=targets)
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Overwrite uncommitted work on it in the state.")] = False,
    run_servers: RunServers = False,
    state: StateOption = None,
    home: HomeOption = None,
    as_json: JsonOption = False,
) -> Exit:
    """Take a live or rescued edit, or something unmanaged, into the desired state.

    Example: reconcile capture gcloud
    """
    from reconciler.app.capture import capture
    from reconciler.report.onboarding import captured_data, captured_lines

    captured = capture(state, home, name, rescued=rescued, force=force, target=target, run_servers=run_servers)
    if as_json:
        show_json(captured_data(captured, _places(state, home)))
    else:
        show(captured_lines(captured, _places(state, home)))
    return exit_code(held=captured.candidate.decision.outcome != "admitted")


def _places(state: str | None, home: Path | None) -> list[str]:
    """The --state and --home options to repeat in a suggested command."""
    return [*(("--state", state) if state else ()), *(("--home", str(home)) if home else ())]
