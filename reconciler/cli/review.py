"""`check` and `sbom`."""

import sys
from pathlib import Path
from typing import Annotated, Literal

import typer

from reconciler.cli.completion import declared_names
from reconciler.cli.given import chosen_format, given_options, warn_ignored
from reconciler.cli.options import JsonOption, StateOption
from reconciler.cli.output import Exit, exit_code, progress, show, show_json
from reconciler.model.errors import InputError, Place
from reconciler.report.lines import Line


def check(
    context: typer.Context,
    base: Annotated[
        str | None, typer.Option(metavar="REF", help="Also report what changed since HEAD branched from this ref.")
    ] = None,
    output: Annotated[
        Literal["text", "markdown", "sarif", "github", "json"],
        typer.Option("--format", help="github is the text report with annotations for Actions."),
    ] = "text",
    summary: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Also append the Markdown report to this file.")
    ] = None,
    diff_of: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME",
            autocompletion=declared_names,
            help="Show only this skill's full diff, or its full text without --base. Repeatable.",
        ),
    ] = None,
    everything: Annotated[
        bool, typer.Option("--all", help="With --base, also fetch and audit the pins that did not change.")
    ] = False,
    state: StateOption = None,
    as_json: JsonOption = False,
) -> Exit:
    """Validate and audit the desired state, and verify its pins upstream. It changes nothing.

    Example: reconcile check --base origin/main --format markdown
    """
    from reconciler.app.check import check
    from reconciler.report.check_data import review_data, review_sarif
    from reconciler.report.check_text import review_lines
    from reconciler.report.github import github_lines
    from reconciler.report.markdown import review_markdown

    chosen = chosen_format(context, output, as_json)
    with progress("Fetching and auditing"):
        # Code scanning would take a finding that is not reported for one that was fixed.
        review = check(state, base, diff_of or (), everything=everything or chosen == "sarif")
    if summary:
        with summary.open("a", encoding="utf-8") as file:
            file.write(review_markdown(review))
    if chosen == "sarif":
        show_json(review_sarif(review))
    elif chosen == "json":
        show_json(review_data(review))
    elif chosen == "markdown":
        show(map(Line, review_markdown(review).splitlines()))
    else:
        show(github_lines(review) if chosen == "github" else review_lines(review))
    return exit_code(bad_input=bool(review.errors), held=bool(review.held), degraded=bool(review.unchecked))


def sbom(
    context: typer.Context,
    state: StateOption = None,
    home: Annotated[
        Path | None, typer.Option("--home", metavar="DIR", help="List all that this host has instead, ours or not.")
    ] = None,
    _as_json: JsonOption = False,
) -> Exit:
    """Print a CycloneDX bill of materials of the desired state, or of a host.

    Example: reconcile sbom --home ~/.hermes > host.cdx.json
    """
    from reconciler.app.sbom import sbom
    from reconciler.report.sbom import cyclonedx

    if home is not None and "--state" not in given_options(context):
        return _host_sbom(home)
    warn_ignored(context, "--home", reason="with --state")
    show_json(cyclonedx(sbom(state)))
    return Exit.OK


def _host_sbom(home: Path) -> Exit:
    from reconciler.app.host_resources import host_resources
    from reconciler.app.status import status
    from reconciler.report.sbom import host_cyclonedx

    found = status(home)
    if not found.home.root.exists():
        raise InputError("not_found", "there is no home here", "Correct --home.", Place(str(found.home.root)))
    show_json(host_cyclonedx(found.host, host_resources(found)))
    show([Line(f"error: the bill may be incomplete: {error}", "bad") for error in found.errors], sys.stderr)
    return exit_code(degraded=bool(found.errors))
