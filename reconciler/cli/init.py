"""`init`."""

import shlex
from pathlib import Path
from typing import Annotated, Literal

import typer

from reconciler.cli.given import warn_ignored
from reconciler.cli.options import JsonOption, StateOption
from reconciler.cli.output import show, show_json
from reconciler.report.lines import Line


def init(
    context: typer.Context,
    directory: Annotated[Path | None, typer.Argument(metavar="[DIR]", help="Default: ./desired-state.")] = None,
    install_from: Annotated[
        str | None,
        typer.Option(
            metavar="GIT_URL[@REF]",
            help="Where workflows get hermes-reconciler. Default: the repository variable RECONCILER_URL.",
        ),
    ] = None,
    owner: Annotated[
        list[str] | None, typer.Option(metavar="@NAME", help="A user or team for CODEOWNERS. Repeatable.")
    ] = None,
    forge: Annotated[
        Literal["github", "gitlab", "none"], typer.Option(help="Whose pipeline and CODEOWNERS to write.")
    ] = "github",
    agent_tools: Annotated[
        bool, typer.Option("--agent-tools", help="Also declare `reconcile mcp` and the shipped skills.")
    ] = False,
    state: StateOption = None,
    as_json: JsonOption = False,
) -> None:
    """Start a desired state, with the vendors' indexes and a forge's pipeline. It overwrites nothing.

    Example: reconcile init
    """
    from reconciler.app.init import write_missing

    if directory and state and directory != Path(state):
        warn_ignored(context, "--state", reason=f"with the directory {shlex.quote(str(directory))}")
    if forge == "none":
        warn_ignored(context, "--install-from", "--owner", reason="with --forge none")
    directory, written, left, to_do = write_missing(
        directory or (Path(state) if state else None), install_from, owner or (), forge, agent_tools=agent_tools
    )
    if as_json:
        show_json({"files": [*map(str, written)], "left": [*map(str, left)], "to_do": to_do})
        return
    option = "" if str(directory) in ("desired-state", ".") else f" --state {shlex.quote(str(directory))}"
    offer = f"reconcile init --agent-tools{option}" + ("" if forge == "github" else f" --forge {forge}")
    is_new = directory / "indexes.yaml" in written  # any other state may lack that index, or have that skill
    show(
        [
            *(Line(f"+ {file}", "good") for file in written),
            *(Line(f"= {file} exists already, and was left as it is", "quiet") for file in left),
            Line(),
            *(Line(f"For pull requests: {step}") for step in to_do),
            *([] if agent_tools else [Line(f"To let agents find and run skills: {offer}")]),
            Line(f"Next: reconcile {'add google/gcloud' if is_new else '--plan'}{option}"),
        ]
    )
