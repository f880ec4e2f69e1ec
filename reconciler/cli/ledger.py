"""The command `ledger`."""

from typing import Annotated, Literal

import typer

from reconciler.cli.completion import host_skills
from reconciler.cli.durations import seconds_of
from reconciler.cli.options import HomeOption, JsonOption
from reconciler.cli.output import show, show_json

DEFAULT_LIMIT = 50


def ledger(
    name: Annotated[
        list[str] | None,
        typer.Option("--name", metavar="NAME", autocompletion=host_skills, help="Only this skill. Repeatable."),
    ] = None,
    action: Annotated[Literal["vet", "inject", "run", "remove"] | None, typer.Option(help="Only this action.")] = None,
    since: Annotated[str | None, typer.Option(metavar="TIME", help="Only the last 90m, 3h or 7d.")] = None,
    limit: Annotated[
        int, typer.Option(min=0, metavar="N", help="Only the newest N entries. 0 shows all.")
    ] = DEFAULT_LIMIT,
    home: HomeOption = None,
    as_json: JsonOption = False,
) -> None:
    """Show which skills were vetted, injected, run and removed here, when and for which task.

    Example: reconcile ledger --action run --since 7d
    """
    from reconciler.app.ledger import ledger
    from reconciler.report.ledger import ledger_data, ledger_lines

    seconds = None if since is None else seconds_of("--since", since)
    extract = ledger(home, names=name or (), actions=[action] if action else (), since=seconds, limit=limit)
    if as_json:
        show_json(ledger_data(extract))
    else:
        show(ledger_lines(extract))
