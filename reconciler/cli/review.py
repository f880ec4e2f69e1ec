"""`check` and `sbom`."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from reconciler.cli.completion import declared_skills
from reconciler.cli.given import chosen_format
from reconciler.cli.options import JsonOption, StateOption
from reconciler.cli.output import Exit, exit_code, progress, show, show_json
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
            autocompletion=declared_skills,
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


def sbom(state: StateOption = None, _as_json: JsonOption = False) -> None:
    """Print a CycloneDX bill of materials of the declared skills.

    Example: reconcile sbom > skills.cdx.json
    """
    from reconciler.app.sbom import sbom
    from reconciler.report.sbom import cyclonedx

    show_json(cyclonedx(sbom(state)))
