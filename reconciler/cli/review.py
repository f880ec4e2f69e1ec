"""`check` and `sbom`."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from reconciler.cli.options import JsonOption, StateOption
from reconciler.cli.output import Exit, exit_code, progress, show, show_json
from reconciler.report.lines import Line


def check(
    base: Annotated[
        str | None, typer.Option(metavar="REF", help="Also report what changed since HEAD parted from this.")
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
            metavar="NAME", help="Show only this skill's diff, whole; without --base, all its text. Repeatable."
        ),
    ] = None,
    state: StateOption = None,
    as_json: JsonOption = False,
) -> Exit:
    """Judge the desired state as submitted, against upstream. It changes nothing.

    Example: reconcile check --base origin/main --format markdown
    """
    from reconciler.app.check import check
    from reconciler.report.check_data import review_data, review_sarif
    from reconciler.report.check_text import review_lines
    from reconciler.report.github import github_lines
    from reconciler.report.markdown import review_markdown

    with progress("Fetching and auditing"):
        review = check(state, base, diff_of or ())
    if summary:
        with summary.open("a", encoding="utf-8") as file:
            file.write(review_markdown(review))
    if output == "sarif":
        show_json(review_sarif(review))
    elif as_json or output == "json":
        show_json(review_data(review))
    elif output == "markdown":
        show(map(Line, review_markdown(review).splitlines()))
    else:
        show(github_lines(review) if output == "github" else review_lines(review))
    return exit_code(bad_input=bool(review.errors), held=bool(review.held), degraded=bool(review.unchecked))


def sbom(state: StateOption = None, _as_json: JsonOption = False) -> None:
    """Print a CycloneDX bill of materials of the declared skills.

    Example: reconcile sbom > skills.cdx.json
    """
    from reconciler.app.sbom import sbom
    from reconciler.report.sbom import cyclonedx

    show_json(cyclonedx(sbom(state)))
