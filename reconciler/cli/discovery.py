"""Running a discovery, and reporting it."""

from pathlib import Path

from reconciler.app.discover import discover
from reconciler.cli.output import Exit, show, show_json
from reconciler.report.dispatch_discover import discovery_data, discovery_lines


def show_discovery(
    task: str, *, repo: Path | None, top: int, state: str | None, ref: str | None, home: Path | None, as_json: bool
) -> Exit:
    discovery = discover(task, repo=repo, top=top, state=state, ref=ref, home_folder=home)
    if as_json:
        show_json(discovery_data(discovery))
    else:
        show(discovery_lines(discovery))
    return Exit.OK
