"""Options that many commands share."""

from pathlib import Path
from typing import Annotated

import typer

SIGNERS_HELP = "Follow only commits or tags signed by these SSH keys."

StateOption = Annotated[
    str | None,
    typer.Option(
        "--state",
        envvar="RECONCILE_STATE",
        metavar="DIR|URL",
        help="The desired state. Default: ./desired-state, or the current directory if it holds one.",
    ),
]
RulesOption = Annotated[
    str | None,
    typer.Option(
        "--state",
        envvar="RECONCILE_STATE",
        metavar="DIR|URL",
        help="Take indexes, tiers and policy from this desired state. Default: the one last applied.",
    ),
]
HomeOption = Annotated[
    Path | None,
    typer.Option("--home", metavar="DIR", readable=False, help="The Hermes home. Default: $HERMES_HOME, or ~/.hermes."),
]
HostOption = Annotated[
    str | None, typer.Option("--host", metavar="NAME", help="The name to match groups against. An apply remembers it.")
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print one JSON document, errors included.")]
OfflineOption = Annotated[bool, typer.Option("--offline", help="Use only the vault and the cache.")]
RefOption = Annotated[
    str | None,
    typer.Option("--ref", metavar="REF", help="The branch, tag or commit of a --state URL, or a pattern of tags."),
]
PathOption = Annotated[
    str | None, typer.Option("--path", metavar="DIR", help="The state's directory, in a repository that has several.")
]
GroupsOption = Annotated[
    list[str] | None,
    typer.Option("--group", metavar="NAME", help="Put this host in a group. Repeatable. An apply remembers it."),
]
ReportOption = Annotated[
    str | None,
    typer.Option("--report", metavar="DIR|URL", help="Send this host's status there. An apply remembers it."),
]
OnChangeOption = Annotated[
    str | None,
    typer.Option("--on-change", metavar="COMMAND", help="Run after an apply that changed something, with its JSON."),
]
SignersOption = Annotated[Path | None, typer.Option("--allowed-signers", metavar="FILE", help=SIGNERS_HELP)]
