"""The command that shows a whole fleet."""

import re
import sys
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from reconciler.cli.given import chosen_format, warn_ignored
from reconciler.cli.options import JsonOption, OfflineOption, PathOption, RefOption, SignersOption, StateOption
from reconciler.cli.output import Exit, exit_code, inert_json, mark_as_action, progress, show, show_json, show_pieces
from reconciler.model.errors import InputError
from reconciler.model.text import inert
from reconciler.report.errors import fault_lines
from reconciler.report.lines import Line

if TYPE_CHECKING:
    from reconciler.fleet.view import Fleet

_SECONDS = {"m": 60, "h": 3600, "d": 86400}
_OF_THE_VIEW = ("--name", "--behind", "--format", "--silent-after", "--exit-code", "--ref", "--path")


def fleet(
    context: typer.Context,
    places: Annotated[
        list[str], typer.Argument(metavar="PLACE...", help="The folder or Git URL that hosts are given with --report.")
    ],
    name: Annotated[
        str | None, typer.Option("--name", metavar="[KIND/]NAME", help="Only the hosts that have this, or this digest.")
    ] = None,
    behind: Annotated[bool, typer.Option("--behind", help="Only the hosts that are behind the state's head.")] = False,
    output: Annotated[
        Literal["text", "json", "html"], typer.Option("--format", help="html is one page that needs no other file.")
    ] = "text",
    silent_after: Annotated[
        str, typer.Option("--silent-after", metavar="TIME", help="How long a host may go without a report.")
    ] = "3h",
    strict: Annotated[
        bool, typer.Option("--exit-code", help="Exit 1 on revoked or held, 3 on failing or silent, 4 on the rest.")
    ] = False,
    forget: Annotated[
        list[str] | None, typer.Option("--forget", metavar="HOST", help="Delete the report of a retired host.")
    ] = None,
    state: StateOption = None,
    ref: RefOption = None,
    path: PathOption = None,
    allowed_signers: SignersOption = None,
    offline: OfflineOption = False,
    as_json: JsonOption = False,
) -> Exit:
    """Show what every host runs, from the hosts' reports.

    Example: reconcile fleet git@git.example.com:acme/reports --name gcloud
    """
    from reconciler.app.fleet import read_fleet
    from reconciler.app.requests import Request

    chosen = chosen_format(context, output, as_json)
    if forget:
        warn_ignored(context, *_OF_THE_VIEW, "--allowed-signers", reason="with --forget")
        return _forget(places, forget, offline=offline, as_json=as_json)
    request = Request(state=state, ref=ref, path=path, allowed_signers=allowed_signers, offline=offline)
    seconds = _seconds_of(silent_after)
    with progress("Reading the reports"):
        found = read_fleet(places, request, name=name, only_behind=behind, silent_after=seconds)
    _show(found, chosen)
    flags = {flag for host in found.hosts for flag in host.flags} if strict else set()
    return exit_code(
        held=bool(flags & {"revoked", "held"}),
        degraded=bool(found.errors or found.bad_reports or flags & {"failing", "silent"}),
        pending=bool(flags),
    )


def _seconds_of(time: str) -> int:
    if not re.fullmatch(r"[0-9]{1,6}[mhd]", time):
        raise InputError("usage", f"--silent-after {time} is not a time", "Write it as 90m, 3h or 7d.")
    return int(time[:-1]) * _SECONDS[time[-1]]


def _show(found: "Fleet", output: str) -> None:
    if output == "json":
        from reconciler.report.fleet_data import fleet_json

        show_pieces(map(inert_json, fleet_json(found)))
        return
    if output == "html":
        from reconciler.report.fleet_page import fleet_page

        show_pieces([fleet_page(found)])
    else:
        from reconciler.report.fleet import fleet_lines

        show(fleet_lines(found))
    show((line._replace(text=inert(line.text)) for line in fault_lines(found.errors)), sys.stderr)


def _forget(places: list[str], hosts: list[str], *, offline: bool, as_json: bool) -> Exit:
    from reconciler.app.fleet import forget_hosts

    mark_as_action()
    keys = forget_hosts(places, hosts, offline=offline)
    if as_json:
        show_json({"forgotten": keys})
    else:
        show(Line(inert(f"Deleted the report {key}.")) for key in keys)
    return Exit.OK
