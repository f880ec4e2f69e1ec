"""What is to do after an `import` or a `capture`, in its order."""

import shlex
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from reconciler.app.capture.conversion.records import NeededVariable
from reconciler.model.address import label_of
from reconciler.report.lines import Line
from reconciler.report.parts import approve_command


class NextSteps(NamedTuple):
    variables: Sequence[NeededVariable]
    unlisted: Sequence[str]
    unapproved: Sequence[str]
    adopt: Sequence[str]


def apply_command(places: Sequence[str], adopt: Sequence[str]) -> str:
    """`places` are the --state and --home that the user gave."""
    return shlex.join(["reconcile", "--apply", *places, *(word for n in adopt for word in ("--adopt", n))])


def steps_data(steps: NextSteps, places: Sequence[str]) -> dict[str, Any]:
    return {
        "variables": [variable._asdict() for variable in steps.variables],
        "unlisted": steps.unlisted,
        "unapproved": steps.unapproved,
        "adopt": steps.adopt,
        "apply_command": apply_command(places, steps.adopt),
    }


def steps_lines(steps: NextSteps, places: Sequence[str]) -> Iterator[Line]:
    if steps.variables:
        yield from (Line(), Line("Each host must set these variables, for Hermes in its .env:"))
    for variable in steps.variables:
        today = f"its value is in {variable.place}" if variable.place else "it has no value here"
        yield Line(f"  {variable.name}, for {label_of(variable.server, variable.target)}: {today}", "warning")
    if steps.unlisted:
        yield from (Line(), Line(f"The lock lacks the tools of {', '.join(steps.unlisted)}. To list them:"))
        yield Line("  reconcile lock --run-servers", "heading")
    if steps.unapproved:
        reading = shlex.join(["reconcile", "show", steps.unapproved[0]])
        yield from (Line(), Line(f"Hosts hold what awaits approval. Read each, as with `{reading}`, then:"))
        yield Line(f"  {approve_command(steps.unapproved)}", "heading")
    why = " (--adopt keeps what it replaces in rescue/)" if steps.adopt else ""
    yield from (Line(), Line(f"To make this home follow the desired state{why}:"))
    yield Line(f"  {apply_command(places, steps.adopt)}", "heading")
