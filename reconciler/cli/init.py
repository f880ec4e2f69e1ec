"""`init`."""

from pathlib import Path
from typing import Annotated

import typer

from reconciler.cli.options import JsonOption, StateOption
from reconciler.cli.output import show, show_json
from reconciler.report.lines import Line


def init(
    folder: Annotated[Path | None, typer.Argument(metavar="[DIR]", help="Default: ./desired-state.")] = None,
    state: StateOption = None,
    as_json: JsonOption = False,
) -> None:
    """Start a desired state, with the vendors' indexes and no skill.

    Example: reconcile init
    """
    from reconciler.app.init import init

    files = init(folder or (Path(state) if state else None))
    if as_json:
        show_json({"files": [str(file) for file in files]})
    else:
        show(
            [
                *(Line(f"+ {file}", "good") for file in files),
                Line(),
                Line("Next: reconcile add google/gcloud"),
            ]
        )
