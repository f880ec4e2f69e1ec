"""`proxy`."""

from typing import Annotated

import typer

from reconciler.cli.options import HomeOption
from reconciler.model.address import HOME


def proxy(
    name: Annotated[str, typer.Argument(metavar="NAME", help="An MCP server that this host has applied.")],
    target: Annotated[str, typer.Option(metavar="NAME", help="The target whose agent asks.")] = HOME,
    home: HomeOption = None,
) -> None:
    """Serve an MCP server's approved tools on standard input and output. An apply writes this into each agent.

    Example: reconcile proxy files
    """
    from reconciler.app.proxy import proxy

    proxy(name, home, target)
