"""The dispatcher's commands: `discover`, `vet`, `inject`, `refresh` and `run`."""

import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Literal, TextIO

import typer

from reconciler.cli.completion import host_skills, vettable
from reconciler.cli.given import warn_ignored
from reconciler.cli.options import HomeOption, JsonOption, RefOption
from reconciler.cli.output import Exit, exit_code, mark_as_action, progress, show, show_json, unless_quiet
from reconciler.model.errors import DegradedError, InputError

DEFAULT_TOP = 5

RulesOption = Annotated[
    str | None,
    typer.Option(
        "--state",
        envvar="RECONCILE_STATE",
        metavar="DIR|URL",
        help="Take indexes, tiers and policy from this desired state. Default: the one last applied.",
    ),
]


def discover(
    words: Annotated[
        list[str] | None, typer.Argument(metavar="WORDS...", help="What needs doing, in any words.")
    ] = None,
    task: Annotated[str | None, typer.Option(metavar="TEXT", help="The same, as one option.")] = None,
    repo: Annotated[
        Path | None,
        typer.Option(metavar="PATH", readable=False, help="Prefer skills for this project's languages and tools."),
    ] = None,
    top: Annotated[int, typer.Option(metavar="N", min=1, help="The most matches to list.")] = DEFAULT_TOP,
    kind: Annotated[
        Literal["skill", "mcp_server"], typer.Option(help="What to find: skills, or the servers of MCP registries.")
    ] = "skill",
    state: RulesOption = None,
    ref: RefOption = None,
    home: HomeOption = None,
    as_json: JsonOption = False,
) -> Exit:
    """Find the skills that suit a task, on this host and in the catalogues. Offline.

    Example: reconcile discover Lambda keeps timing out --repo .
    """
    from reconciler.app.discover import discover
    from reconciler.report.dispatch_discover import discovery_data, discovery_lines

    discovery = discover(_task_of(words, task), repo=repo, top=top, state=state, ref=ref, home_folder=home, kind=kind)
    if as_json:
        show_json(discovery_data(discovery))
    else:
        show(discovery_lines(discovery))
    return Exit.OK


def _task_of(words: list[str] | None, task: str | None) -> str:
    if words and task is not None:
        raise InputError("usage", "the task is given both as words and with --task", "Give one of them.")
    if words:
        return " ".join(words)
    if task is None:
        raise InputError("usage", "there is no task", "Say what needs doing: reconcile discover WORDS...")
    return task


def vet(
    context: typer.Context,
    task: Annotated[str | None, typer.Option(metavar="TEXT", help="Vet the best skill for this task.")] = None,
    name: Annotated[
        list[str] | None,
        typer.Option(metavar="[INDEX/]NAME", autocompletion=vettable, help="Vet this skill. Repeatable."),
    ] = None,
    every: Annotated[bool, typer.Option("--all", help="Vet every skill that discover lists.")] = False,
    confirm: Annotated[
        bool, typer.Option("--confirm", help="Admit the content that an earlier run showed as awaiting.")
    ] = False,
    digest: Annotated[
        str | None, typer.Option(metavar="SHA256", help="Confirm only the content with this digest.")
    ] = None,
    path: Annotated[
        str | None, typer.Option(metavar="DIR", help="With --name: its directory, where copies differ.")
    ] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Fetch and judge, and record nothing.")] = False,
    state: RulesOption = None,
    ref: RefOption = None,
    home: HomeOption = None,
    as_json: JsonOption = False,
) -> Exit:
    """Fetch, audit and vault a skill for this host, without installing it.

    Example: reconcile vet --task 'Redis cache on AWS'
    """
    from reconciler.app.vet import VetRequest, preview_vet, vet
    from reconciler.report.dispatch_vet import vetting_data, vetting_lines

    if name:
        warn_ignored(context, "--all", reason="with --name")
    request = VetRequest(task, name or (), every, confirm, digest, path, state, home, ref)
    with progress("Vetting"):
        vetting = (preview_vet if dry_run else vet)(request)
    if vetting.results and not dry_run:
        mark_as_action()
    if as_json:
        show_json(vetting_data(vetting))
    else:
        show(vetting_lines(vetting))
    errors = [result.error for result in vetting.results if result.status == "error"]
    # Exit 2 promises that nothing changed.
    changed = any(result.status == "approved" for result in vetting.results)
    unusable = any(isinstance(error, InputError) for error in errors)
    return exit_code(
        bad_input=unusable and not changed,
        held=unusable or any(result.held for result in vetting.results),
        degraded=any(isinstance(error, DegradedError) for error in errors),
    )


def inject(
    name: Annotated[
        str, typer.Option("--name", metavar="NAME", autocompletion=host_skills, help="An installed or vetted skill.")
    ],
    engine: Annotated[
        str | None, typer.Option(metavar="NAME", help="claude-code, antigravity or opencode. Default: the policy's.")
    ] = None,
    state: RulesOption = None,
    ref: RefOption = None,
    home: HomeOption = None,
    as_json: JsonOption = False,
) -> Exit:
    """Print the arguments or the prompt that give a skill to a coding harness.

    Example: reconcile inject --name gcloud --engine opencode --json
    """
    from reconciler.app.inject import inject
    from reconciler.report.dispatch_use import injection_data, injection_lines, injection_notes

    injection = inject(name, engine, state=state, ref=ref, home_folder=home)
    if as_json:
        show_json(injection_data(injection))
    else:
        show(injection_lines(injection))
        show(unless_quiet(injection_notes(injection)), sys.stderr)
    return Exit.OK


def refresh(
    context: typer.Context,
    confirm: Annotated[bool, typer.Option("--confirm", help="Pull. Without this, only list the pulls.")] = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only list the pulls, even with --confirm.")] = False,
    state: RulesOption = None,
    ref: RefOption = None,
    home: HomeOption = None,
    as_json: JsonOption = False,
) -> Exit:
    """Pull the catalogue of each allowlisted index, and list the vaulted skills that changed upstream.

    Example: reconcile refresh --confirm
    """
    from reconciler.app.refresh import plan_refresh, refresh
    from reconciler.report.dispatch_refresh import refresh_data, refresh_lines

    if dry_run:
        warn_ignored(context, "--confirm", reason="with --dry-run")
    with progress("Refreshing"):
        outcome = (refresh if confirm and not dry_run else plan_refresh)(state, home, ref)
    if not outcome.dry_run:
        mark_as_action()
    if as_json:
        show_json(refresh_data(outcome))
    else:
        show(refresh_lines(outcome))
    return exit_code(degraded=outcome.degraded)


def run(
    name: Annotated[
        str, typer.Argument(metavar="NAME", autocompletion=host_skills, help="An installed or vetted skill.")
    ],
    script: Annotated[str, typer.Argument(metavar="SCRIPT", help="Its path in the skill.")],
    arguments: Annotated[list[str] | None, typer.Argument(metavar="[ARGS]...", help="For the script.")] = None,
    state: RulesOption = None,
    ref: RefOption = None,
    home: HomeOption = None,
    as_json: JsonOption = False,
) -> int:
    """Run a skill's script in a container, and exit as it does. Options go before NAME.

    Example: reconcile run pdf scripts/extract.py --pages 2 < report.pdf
    """
    from reconciler.app.run import run
    from reconciler.dispatch.sandbox import Streams
    from reconciler.report.dispatch_use import run_data, run_lines

    stdout, stderr = bytearray(), bytearray()
    sinks = (stdout.extend, stderr.extend) if as_json else (_passing_to(sys.stdout), _passing_to(sys.stderr))
    with _unwinding_on_signals():
        outcome = run(name, script, arguments or (), Streams(_stdin(), *sinks), state=state, ref=ref, home_folder=home)
    if as_json:
        show_json(run_data(outcome, bytes(stdout), bytes(stderr)))
    else:
        show(run_lines(outcome), sys.stderr)
    return outcome.ending.code


def _stdin() -> int | None:
    try:
        return sys.stdin.fileno()
    except (AttributeError, OSError, ValueError):
        return None


def _passing_to(stream: TextIO) -> Callable[[bytes], None]:
    """Write a script's output unchanged, because another program may be reading it."""

    def write(data: bytes) -> None:
        if hasattr(stream, "buffer"):
            stream.buffer.write(data)
        else:
            stream.write(data.decode("utf-8", "replace"))
        stream.flush()

    return write


@contextmanager
def _unwinding_on_signals() -> Iterator[None]:
    """Turn SIGTERM and SIGHUP into a normal exit, so that the container is removed first."""
    numbers = (signal.SIGTERM, signal.SIGHUP) if threading.current_thread() is threading.main_thread() else ()
    before = {number: signal.signal(number, lambda got, _: sys.exit(128 + got)) for number in numbers}
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
