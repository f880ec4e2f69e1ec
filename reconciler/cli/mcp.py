"""`mcp`."""

from pathlib import Path
from typing import Annotated

import typer

from reconciler.cli.given import warn_ignored
from reconciler.cli.options import HomeOption
from reconciler.model.address import HOME


def mcp(
    context: typer.Context,
    tool: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Offer this tool. Repeatable. Default: all.")
    ] = None,
    project: Annotated[
        list[Path] | None,
        typer.Option(metavar="DIR", readable=False, help="A root, for an agent that gives none. Repeatable."),
    ] = None,
    entry: Annotated[
        str | None, typer.Option(metavar="NAME", help="Serve only while this host has that entry of mcp_servers.")
    ] = None,
    target: Annotated[str, typer.Option(metavar="NAME", help="With --entry: the target whose agent asks.")] = HOME,
    home: HomeOption = None,
) -> None:
    """Serve dispatch and the workers to an agent, as MCP tools on standard input and output.

    Example: reconcile mcp --project ~/src/billing
    """
    from reconciler.app.mcp import serve_tools

    if entry is None:
        warn_ignored(context, "--target", reason="without --entry")
    serve_tools(home, tools=tool or (), projects=project or (), entry=entry, target=target)
