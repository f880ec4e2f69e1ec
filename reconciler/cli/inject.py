"""The command `inject`."""

import sys
from typing import Annotated

import typer

from reconciler.cli.completion import host_skills
from reconciler.cli.options import HomeOption, JsonOption, RefOption, RulesOption
from reconciler.cli.output import Exit, show, show_json, unless_quiet


def inject(
    name: Annotated[
        list[str],
        typer.Option(
            "--name", metavar="NAME", autocompletion=host_skills, help="An installed or vetted skill. Repeatable."
        ),
    ],
    engine: Annotated[
        str | None,
        typer.Option(
            metavar="NAME", help="claude-code, codex, hermes, antigravity, opencode or text. Default: the policy's."
        ),
    ] = None,
    task: Annotated[
        str | None, typer.Option(metavar="TEXT", help="The task, for a skill's $ARGUMENTS and for the ledger.")
    ] = None,
    state: RulesOption = None,
    ref: RefOption = None,
    home: HomeOption = None,
    as_json: JsonOption = False,
) -> Exit:
    """Print the arguments or the prompt that give skills to a coding harness.

    Example: reconcile inject --name gcloud --engine opencode --json
    """
    from reconciler.app.inject import inject
    from reconciler.report.dispatch_inject import injection_data, injection_lines, injection_notes

    injection = inject(name, engine, state=state, ref=ref, home_folder=home, task=task)
    if as_json:
        show_json(injection_data(injection))
    else:
        show(injection_lines(injection))
        show(unless_quiet(injection_notes(injection)), sys.stderr)
    return Exit.OK
