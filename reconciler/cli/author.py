"""The commands that edit a desired state."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Annotated, Any

import typer

from reconciler.cli.completion import declared_names, groups, index_prefixes, targets
from reconciler.cli.options import JsonOption, StateOption
from reconciler.cli.output import Exit, exit_code, progress, show, show_json
from reconciler.model.errors import InputError
from reconciler.model.spec import Waiver

if TYPE_CHECKING:
    from reconciler.app.edits import Edits

Names = Annotated[
    list[str], typer.Argument(metavar="NAME...", help="A skill's name, or KIND/NAME.", autocompletion=declared_names)
]


def _group_option(about: str) -> Any:
    return typer.Option("--group", metavar="NAME", help=about, autocompletion=groups)


RunServers = Annotated[
    bool, typer.Option("--run-servers", help="Also list the tools of `command` servers, which runs their code here.")
]


def add(
    identifiers: Annotated[
        list[str],
        typer.Argument(
            metavar="WHAT...",
            help="A URL, ./DIRECTORY, INDEX/NAME with a pattern or not, or a NAME in any index.",
            autocompletion=index_prefixes,
        ),
    ],
    path: Annotated[
        str | None, typer.Option(metavar="DIR", help="The skill's directory, where copies of its name differ.")
    ] = None,
    exclude: Annotated[
        list[str] | None, typer.Option(metavar="PATTERN", help="Files to leave out. Repeatable.")
    ] = None,
    ref: Annotated[str | None, typer.Option(metavar="REF", help="Follow this instead of the index's ref.")] = None,
    category: Annotated[str | None, typer.Option(metavar="DIR", help="Install under this directory.")] = None,
    target: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Give it to this target. Repeatable.", autocompletion=targets),
    ] = None,
    group: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Only for these hosts. Repeatable.", autocompletion=groups)
    ] = None,
    tool: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Allow only this tool of a server. Repeatable.")
    ] = None,
    run_servers: RunServers = False,
    state: StateOption = None,
    as_json: JsonOption = False,
) -> Exit:
    """Declare, audit and pin skills, or a registry's MCP server. A repository that is new becomes an index.

    Example: reconcile add https://github.com/google/skills/tree/main/skills/cloud/gcloud
    """
    from reconciler.app.add import AddOptions, ServerOptions, add

    options = AddOptions(path, exclude or (), ref, category, group or (), target or ())
    return _report(lambda: add(state, identifiers, options, ServerOptions(tool or (), run_servers)), as_json)


def remove(
    names: Names,
    group: Annotated[str | None, _group_option("Take out only this group's override.")] = None,
    state: StateOption = None,
    as_json: JsonOption = False,
) -> Exit:
    """Take resources out, with their pins and approvals. A name may be a pattern.

    Example: reconcile remove gcloud
    """
    from reconciler.app.remove import remove

    return _report(lambda: remove(state, names, group=group), as_json)


def revoke(
    name: Annotated[
        str,
        typer.Argument(
            metavar="NAME",
            help="A skill's name or KIND/NAME, declared or not, or a digest.",
            autocompletion=declared_names,
        ),
    ],
    reason: Annotated[str, typer.Option(metavar="TEXT", help="What is wrong with it.")],
    this_version: Annotated[
        bool, typer.Option("--this-version", help="Revoke only the declared digest, and keep the declaration.")
    ] = False,
    group: Annotated[str | None, _group_option("With --this-version: the version that this group has.")] = None,
    state: StateOption = None,
    as_json: JsonOption = False,
) -> None:
    """Revoke a resource and take it out, offline. Hosts drop it past every hold.

    Example: reconcile revoke db-migrate --reason 'uploads the database'
    """
    from reconciler.app.revoke import revoke
    from reconciler.report.revoke import revocation_data, revocation_lines

    revocation = revoke(state, name, reason, this_version=this_version, group=group)
    if as_json:
        show_json(revocation_data(revocation))
    else:
        show(revocation_lines(revocation))


def lock(run_servers: RunServers = False, state: StateOption = None, as_json: JsonOption = False) -> Exit:
    """Pin what was declared or changed by hand. Other pins stay.

    Example: reconcile lock
    """
    from reconciler.app.lock import lock

    return _report(lambda: lock(state, run_servers=run_servers), as_json)


def update(
    names: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[NAME]...", help="Patterns and base/NAME too. Default: all.", autocompletion=declared_names
        ),
    ] = None,
    group: Annotated[str | None, _group_option("Move the pins for this group alone.")] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Show what would move, and write nothing.")] = False,
    ignore_cooldown: Annotated[
        bool, typer.Option("--ignore-cooldown", help="Also take commits younger than policy.cooldown.")
    ] = False,
    run_servers: RunServers = False,
    state: StateOption = None,
    as_json: JsonOption = False,
) -> Exit:
    """Move pins to the newest commit of their refs, and list the tools of MCP servers again.

    Example: reconcile update gcloud
    """
    from reconciler.app.lock import update

    work = partial(
        update,
        state,
        names or (),
        dry_run=dry_run,
        ignore_cooldown=ignore_cooldown,
        run_servers=run_servers,
        group=group,
    )
    return _report(work, as_json)


def promote(
    source: Annotated[
        str, typer.Option("--from", metavar="GROUP", help="The group that has tried it.", autocompletion=groups)
    ],
    names: Annotated[
        list[str] | None,
        typer.Argument(metavar="[NAME]...", help="Default: all that it has staged.", autocompletion=declared_names),
    ] = None,
    to: Annotated[
        str | None,
        typer.Option(metavar="GROUP", help="Only for this group. Default: all hosts.", autocompletion=groups),
    ] = None,
    state: StateOption = None,
    as_json: JsonOption = False,
) -> Exit:
    """Give a group's version, with its pin and its approval, to every host.

    Example: reconcile promote gcloud --from staging
    """
    from reconciler.app.promote import promote

    return _report(lambda: promote(state, names or (), source, to=to), as_json)


def vendor(state: StateOption = None, as_json: JsonOption = False) -> None:
    """Copy every pinned skill into the state's vault/, so that hosts need no upstream.

    Example: reconcile vendor
    """
    from reconciler.app.vendor import vendor
    from reconciler.report.vendor import vendoring_lines

    with progress("Vendoring"):
        vendoring = vendor(state)
    if as_json:
        show_json(vendoring._asdict())
    else:
        show(vendoring_lines(vendoring))


def approve(
    names: Names,
    reason: Annotated[str, typer.Option(metavar="TEXT", help="What you looked at.")],
    waive: Annotated[
        list[str] | None, typer.Option(metavar="RULE:FILE", help="Count this FAIL as a WARN, where the policy allows.")
    ] = None,
    group: Annotated[str | None, _group_option("The version that this group has.")] = None,
    state: StateOption = None,
    as_json: JsonOption = False,
) -> Exit:
    """Sign off on the exact content that is pinned.

    Example: reconcile approve gcloud --reason 'read both scripts'
    """
    from reconciler.app.approve import approve

    for text in waive or ():
        if ":" not in text:
            raise InputError("usage", f"--waive {text} names no file", "Write RULE:FILE.")
    waivers = [Waiver(*text.split(":", 1)) for text in waive or ()]
    return _report(lambda: approve(state, names, reason, waivers, group=group), as_json)


def _report(work: Callable[[], "Edits"], as_json: bool) -> Exit:
    from reconciler.report.edits import edits_data, edits_lines

    with progress("Fetching and auditing"):
        edits = work()
    if as_json:
        show_json(edits_data(edits))
    else:
        show(edits_lines(edits))
    return exit_code(held=edits.held)
