"""`reconcile audit`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from reconciler.cli.given import chosen_format
from reconciler.cli.options import JsonOption
from reconciler.cli.output import exit_code, progress, show, show_json


class AuditFormat(StrEnum):
    TEXT = "text"
    JSON = "json"
    SARIF = "sarif"


def audit(
    context: typer.Context,
    paths: Annotated[
        list[Path], typer.Argument(metavar="PATH...", help="A skill's directory, or a directory that holds skills.")
    ],
    output: Annotated[AuditFormat, typer.Option("--format", help="How to print the results.")] = AuditFormat.TEXT,
    jobs: Annotated[int, typer.Option(min=1, metavar="N", help="Processes to share the skills among.")] = 1,
    rules: Annotated[
        str | None, typer.Option("--rules", metavar="DIR", help="Also apply the rules of this desired state.")
    ] = None,
    as_json: JsonOption = False,
) -> int:
    """Audit skills without running any of their code. Exits 1 on a FAIL.

    Example: reconcile audit skills/ --format sarif > audit.sarif
    """
    from reconciler.app.audit import audit_paths
    from reconciler.report.audit import audit_data, audit_lines, located_findings
    from reconciler.report.sarif import sarif

    chosen = chosen_format(context, output, as_json)
    with progress("Auditing"):
        results = audit_paths(paths, jobs, rules)
    if chosen == AuditFormat.SARIF:
        show_json(sarif(located_findings(results)))
    elif chosen == AuditFormat.JSON:
        show_json(audit_data(results))
    else:
        show(audit_lines(results))
    return exit_code(held=any(result.audit.verdict == "FAIL" for result in results))
