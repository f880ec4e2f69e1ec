"""The commands that copy skills from a host into a desired state."""

from pathlib import Path
from typing import Annotated

import typer

from reconciler.cli.options import HomeOption, JsonOption, StateOption
from reconciler.cli.output import Exit, exit_code, progress, show, show_json


def import_home(
    target: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Read only this target, agent or Hermes profile. Repeatable."),
    ] = None,
    state: StateOption = None,
    home: HomeOption = None,
    as_json: JsonOption = False,
) -> Exit:
    """Declare the skills that the home and the other targets already have. They are only read.

    Example: reconcile import --home ~/.hermes
    """
    from reconciler.app.import_home import import_home
    from reconciler.report.onboarding import imported_data, imported_lines

    with progress("Reading, fetching and auditing"):
        imported = import_home(state, home, target or ())
    if as_json:
        show_json(imported_data(imported, _places(state, home)))
    else:
        show(imported_lines(imported, _places(state, home)))
    return exit_code(held=imported.edits.held, degraded=bool(imported.errors))


def capture(
    name: Annotated[str, typer.Argument(metavar="NAME", help="A skill of this host.")],
    rescued: Annotated[
        str | None, typer.Option(metavar="TIME", help="Take this rescued edit: its directory in rescue/, or `newest`.")
    ] = None,
    target: Annotated[str | None, typer.Option(metavar="NAME", help="Look only on this target.")] = None,
    force: Annotated[
        bool, typer.Option("--force", help="Overwrite uncommitted work in the skill's directory of the state.")
    ] = False,
    state: StateOption = None,
    home: HomeOption = None,
    as_json: JsonOption = False,
) -> Exit:
    """Turn a live or rescued edit, or an unmanaged skill, into a local skill.

    Example: reconcile capture gcloud
    """
    from reconciler.app.capture import capture
    from reconciler.report.onboarding import captured_data, captured_lines

    captured = capture(state, home, name, rescued=rescued, force=force, target=target)
    if as_json:
        show_json(captured_data(captured, _places(state, home)))
    else:
        show(captured_lines(captured, _places(state, home)))
    return exit_code(held=captured.candidate.decision.outcome == "blocked")


def _places(state: str | None, home: Path | None) -> list[str]:
    """The --state and --home options to repeat in a suggested command."""
    return [*(("--state", state) if state else ()), *(("--home", str(home)) if home else ())]
