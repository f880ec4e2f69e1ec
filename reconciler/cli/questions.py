"""The commands that answer a question. They change no file of the state or the home."""

from typing import Annotated

import typer

from reconciler.cli.completion import declared_names, groups
from reconciler.cli.given import warn_ignored
from reconciler.cli.options import HomeOption, JsonOption, StateOption
from reconciler.cli.output import Exit, exit_code, progress, show, show_json

Patterns = Annotated[
    list[str] | None,
    typer.Argument(
        metavar="[PATTERN]...",
        help="Such as gcloud, 'gke-*' or 'google/*'. Default: all.",
        autocompletion=declared_names,
    ),
]
AskedHost = Annotated[str | None, typer.Option("--host", metavar="NAME", help="Answer for the host of this name.")]
AskedGroup = Annotated[
    str | None, typer.Option("--group", metavar="NAME", help="Answer for a host in this group.", autocompletion=groups)
]


def list_skills(
    patterns: Patterns = None,
    host: AskedHost = None,
    group: AskedGroup = None,
    state: StateOption = None,
    as_json: JsonOption = False,
) -> None:
    """List the declared resources, offline.

    Example: reconcile list 'google/*' --host build-1
    """
    from reconciler.app.listing import list_skills
    from reconciler.report.listing import listing_data, listing_lines

    listing = list_skills(state, patterns or (), host, group=group)
    if as_json:
        show_json(listing_data(listing))
    else:
        show(listing_lines(listing))


def show_skill(
    context: typer.Context,
    what: Annotated[
        str,
        typer.Argument(metavar="WHAT", help="A declared name, or whatever `add` takes.", autocompletion=declared_names),
    ],
    file: Annotated[str | None, typer.Option(metavar="PATH", help="The file to show. Default: its main one.")] = None,
    path: Annotated[
        str | None, typer.Option(metavar="DIR", help="The skill's directory, where copies of its name differ.")
    ] = None,
    exclude: Annotated[
        list[str] | None, typer.Option(metavar="PATTERN", help="Files to leave out. Repeatable.")
    ] = None,
    ref: Annotated[str | None, typer.Option(metavar="REF", help="Look here instead of at the index's ref.")] = None,
    group: AskedGroup = None,
    on_host: Annotated[
        bool, typer.Option("--on-host", help="A skill that this host holds or may vet, with no checkout.")
    ] = False,
    state: StateOption = None,
    home: HomeOption = None,
    as_json: JsonOption = False,
) -> None:
    """Read a resource and its findings, declared or not.

    Example: reconcile show google/gcloud
    """
    from reconciler.app.show import ShowOptions, show_skill
    from reconciler.report.show import shown_data, shown_lines

    with progress("Fetching and auditing"):
        if on_host:
            from reconciler.app.show_on_host import show_on_host

            warn_ignored(context, "--state", "--ref", "--exclude", "--group", reason="with --on-host")
            shown = show_on_host(what, file, path, home)
        else:
            warn_ignored(context, "--home", reason="without --on-host")
            shown = show_skill(state, what, file, ShowOptions(path, exclude or (), ref), group=group)
    if as_json:
        show_json(shown_data(shown))
    else:
        show(shown_lines(shown))


def why(
    name: Annotated[
        str,
        typer.Argument(
            metavar="NAME", help="A skill's name or KIND/NAME, declared or revoked.", autocompletion=declared_names
        ),
    ],
    host: AskedHost = None,
    group: AskedGroup = None,
    state: StateOption = None,
    as_json: JsonOption = False,
) -> Exit:
    """Say why a resource is trusted, who gets it, and who committed it.

    Example: reconcile why gcloud --host build-1
    """
    from reconciler.app.why import why
    from reconciler.report.why import explanation_data, explanation_lines

    explanation = why(state, name, host, group=group)
    if as_json:
        show_json(explanation_data(explanation))
    else:
        show(explanation_lines(explanation))
    return exit_code(degraded=bool(explanation.errors))


def outdated(
    patterns: Patterns = None,
    signal_outdated: Annotated[bool, typer.Option("--exit-code", help="Exit 4 when something is outdated.")] = False,
    state: StateOption = None,
    as_json: JsonOption = False,
) -> Exit:
    """List the skills and plugins that have changed upstream, or have newer tags.

    Example: reconcile outdated --exit-code
    """
    from reconciler.app.outdated import outdated
    from reconciler.report.outdated import outdated_data, outdated_lines

    with progress("Fetching"):
        checks = outdated(state, patterns or ())
    if as_json:
        show_json(outdated_data(checks))
    else:
        show(outdated_lines(checks))
    return exit_code(
        bad_input=any(each.is_mistake for each in checks.unchecked),
        held=any(not each.is_outage for each in checks.unchecked),
        degraded=any(each.is_outage for each in checks.unchecked),
        pending=signal_outdated and bool(checks.outdated or checks.bases),
    )
