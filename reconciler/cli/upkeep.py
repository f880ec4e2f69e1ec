"""The commands that keep a host running."""

import sys
from pathlib import Path
from typing import Annotated, Literal

import typer

from reconciler.cli.given import warn_ignored
from reconciler.cli.options import (
    GroupsOption,
    HomeOption,
    HostOption,
    JsonOption,
    OnChangeOption,
    PathOption,
    RefOption,
    ReportOption,
    SignersOption,
    StateOption,
)
from reconciler.cli.output import Exit, exit_code, mark_as_action, progress, show, show_json, unless_quiet
from reconciler.model.errors import InputError
from reconciler.report.lines import Line


def doctor(
    home: HomeOption = None,
    state: StateOption = None,
    ref: RefOption = None,
    path: PathOption = None,
    allowed_signers: SignersOption = None,
    as_json: JsonOption = False,
) -> Exit:
    """Check this host, and say how to fix what is wrong. It changes nothing.

    Example: reconcile doctor
    """
    from reconciler.app.doctor import doctor
    from reconciler.app.requests import Request
    from reconciler.report.doctor import checks_data, checks_lines

    with progress("Checking"):
        checks = doctor(Request(state, home, ref, allowed_signers=allowed_signers, path=path))
    if as_json:
        show_json(checks_data(checks))
    else:
        show(checks_lines(checks))
    causes = {check.result.cause for check in checks}
    return exit_code(bad_input="input" in causes, held="held" in causes, degraded="degraded" in causes)


def schedule(
    context: typer.Context,
    kind: Annotated[
        Literal["systemd", "launchd", "cron"] | None,
        typer.Option("--kind", "--format", help="Default: launchd on macOS, else systemd, else cron."),
    ] = None,
    every: Annotated[
        str, typer.Option("--every", "--interval", metavar="TIME", help="Between applies: 5m, 1h, 1d.")
    ] = "15m",
    install: Annotated[bool, typer.Option("--install", help="Register it, for this user.")] = False,
    uninstall: Annotated[bool, typer.Option("--uninstall", help="Remove this home's schedule.")] = False,
    metrics: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write Prometheus metrics here after each apply.")
    ] = None,
    state: StateOption = None,
    ref: RefOption = None,
    path: PathOption = None,
    home: HomeOption = None,
    host: HostOption = None,
    group: GroupsOption = None,
    allowed_signers: SignersOption = None,
    report: ReportOption = None,
    on_change: OnChangeOption = None,
    serve: Annotated[bool, typer.Option("--serve", help="A unit that keeps `serve` running, and no timers.")] = False,
    port: Annotated[int, typer.Option(min=1, max=65535, help="With --serve.")] = 8770,
    bind: Annotated[str, typer.Option(metavar="ADDRESS", help="With --serve.")] = "127.0.0.1",
    as_json: JsonOption = False,
) -> None:
    """Print, or install, a timer for the apply, the weekly refresh and the daily gc; or a unit for `serve`.

    Example: reconcile schedule --state git@github.com:acme/skills --ref main --install
    """
    from reconciler.app.schedule import (
        describe_schedule,
        describe_service,
        install_schedule,
        install_service,
        uninstall_schedule,
        uninstall_service,
    )
    from reconciler.app.schedule.jobs import ScheduleOptions
    from reconciler.hermes.home import Home
    from reconciler.report.schedule import schedule_data, schedule_lines

    if install and uninstall:
        raise InputError("usage", "--install and --uninstall exclude each other", "Give one of them.")
    if install or uninstall:
        mark_as_action()
    options = ScheduleOptions(state, home, ref, host, allowed_signers, metrics, every, path, group, report, on_change)
    if uninstall or serve:
        unused = ("--every", "--metrics", "--state", "--ref", "--host", "--allowed-signers")
        reason = "with --uninstall" if uninstall else "with --serve"
        warn_ignored(context, *unused, "--path", "--group", "--report", "--on-change", reason=reason)
    if uninstall or not serve:
        warn_ignored(context, "--port", "--bind", reason="with --uninstall" if uninstall else "without --serve")
    if uninstall:
        result = uninstall_service(Home.locate(home), kind) if serve else uninstall_schedule(home, kind)
    elif serve:
        result = (install_service if install else describe_service)(Home.locate(home), bind, port, kind)
    else:
        result = (install_schedule if install else describe_schedule)(options, kind)
    if result.warning:
        show([Line(f"warning: {result.warning}", "warning")], sys.stderr)
    if as_json:
        show_json(schedule_data(result))
        return
    show(schedule_lines(result))
    if result.action == "print":
        show(unless_quiet([Line("Nothing was installed. To install this, add --install.", "quiet")]), sys.stderr)
