"""Workers and their tasks as text."""

from collections.abc import Iterable, Iterator, Sequence

from reconciler.model.text import count
from reconciler.report.lines import Line, Tone
from reconciler.report.parts import section, table
from reconciler.workers.documents import uncertain
from reconciler.workers.replies import without_markers
from reconciler.workers.roster import WorkerState
from reconciler.workers.task import LogEntry, Task, TaskOutcome, Violation, WorkspaceChange

_MOST_CHANGES = 50
_LIVE_LINES = 4
_SIGNS = {"created": "+", "modified": "~", "deleted": "-"}
_EVENT_TONES: dict[str, Tone] = {
    "turn": "heading",
    "changed": "change",
    "verified": "good",
    "granted": "good",
    "unverified": "bad",
    "violation": "bad",
    "error": "bad",
    "denied": "warning",
    "refused": "warning",
    "warning": "warning",
}
_NEXT_STEPS = {
    "awaiting_judgment": "reconcile worker judge {} --verdict complete|continue|blocked",
    "blocked": "reconcile worker continue {} --message TEXT",
    "budget_exhausted": "reconcile worker continue {}",
    "interrupted": "reconcile worker continue {}",
    "error": "reconcile worker continue {}",
}


def list_lines(states: Sequence[WorkerState]) -> Iterator[Line]:
    if not states:
        yield Line("No workers. Declare one under `workers`, and run `reconcile --apply`.")
        return
    rows = [("WORKER", "STATUS", "SOURCE", "ROLE")]
    rows += [(s.member.worker.id, s.status, s.member.source, _gist(s.member.worker.role)) for s in states]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for number, row in enumerate(rows):
        yield Line("  ".join(map(str.ljust, row, widths)).rstrip(), "plain" if number else "heading")


def state_lines(state: WorkerState) -> Iterator[Line]:
    worker = state.member.worker
    yield Line(f"{worker.id}: {state.status} ({state.member.source})", "heading")
    fields = {**worker.to_data(), "conversation": state.conversation}
    if worker.write_roots == ():
        fields["write_roots"] = "none"
    yield from table([(name, ", ".join(v) if isinstance(v, list) else str(v)) for name, v in fields.items() if v])
    tasks = [(task.id, f"{task.status:<17}  {_gist(task.brief.request.task)}") for task in state.tasks]
    yield from section("Tasks", table(tasks))


def live_lines(entry: LogEntry) -> Iterator[Line]:
    """A short form of a log entry, shown while the task runs. The status and errors are left to the final report."""
    if entry.event in ("status", "error"):
        return
    lines = [line for line in entry.text.split("\n") if line.strip()] or [""]
    if entry.event == "verified":
        lines = lines[:1]
    elif len(lines) > _LIVE_LINES:
        lines = [lines[0], f"… {count(len(lines) - _LIVE_LINES + 1, 'line')} more", *lines[2 - _LIVE_LINES :]]
    tone = _EVENT_TONES.get(entry.event, "quiet")
    if entry.event == "turn":
        yield Line(entry.text.capitalize(), tone)
        return
    for number, line in enumerate(lines):
        yield Line(f"  {'' if number else entry.event:<11}{_gist(line, 200)}", tone)


def log_lines(task: Task, entries: Iterable[LogEntry]) -> Iterator[Line]:
    yield Line(f"Task {task.id} of {task.brief.worker.id}: {task.status}", "heading")
    for entry in entries:
        for number, line in enumerate(entry.text.split("\n")):
            start = f"{entry.at}  {entry.event:<11}"
            yield Line((" " * len(start) if number else start) + line, _EVENT_TONES.get(entry.event, "plain"))


def outcome_lines(outcome: TaskOutcome) -> Iterator[Line]:
    task = outcome.task
    if outcome.answered or any(outcome.manifest) or (outcome.turns and task.warnings):
        result = without_markers(outcome.result)
        yield from _section("Result", [Line(line) for line in result.split("\n") if result])
        yield from _section("Changes", _some([_change_line(c) for c in outcome.manifest.artifacts]))
        if violations := outcome.manifest.violations:
            yield from _section("Out of scope", _some([_violation_line(v) for v in violations]))
        yield from _section("Verification", list(_verification_lines(outcome)))
        yield from _section("Uncertain", [Line(text) for text in (*uncertain(outcome), *task.warnings)])
        yield Line()
    if task.failure:
        yield Line(f"error: {task.failure.message}", "bad")
        yield Line(f"  {task.failure.remedy}")
    yield Line(f"Task {task.id}: {task.status} ({_spent(outcome)})", "good" if task.status == "complete" else "warning")
    if task.status in _NEXT_STEPS:
        yield Line(f"Next: {_NEXT_STEPS[task.status].format(task.brief.worker.id)}")


def under_way_lines(outcome: TaskOutcome) -> Iterator[Line]:
    task = outcome.task
    status = "stopping" if outcome.is_stopping else task.status
    yield Line(f"Task {task.id} is still {status} ({_spent(outcome)} so far).", "warning")
    yield Line(f"Next: reconcile worker wait {task.id}")


def _spent(outcome: TaskOutcome) -> str:
    parts = [count(len(outcome.answered), "turn"), count(outcome.usage.total_tokens, "token")]
    if outcome.cost_usd is not None:
        parts.append(dollars(outcome.cost_usd))
    return ", ".join(parts)


def dollars(amount: float) -> str:
    return f"${amount:,.2f}" if amount >= 1 else f"${amount:.4f}"


def _section(title: str, lines: list[Line]) -> list[Line]:
    """A section whose lines are indented, so that a model's text cannot be mistaken for the report's own."""
    return section(title, (line._replace(text=f"  {line.text}") for line in lines or [Line("none", "quiet")]))


def _some(lines: list[Line]) -> list[Line]:
    rest = len(lines) - _MOST_CHANGES
    return lines if rest <= 0 else [*lines[:_MOST_CHANGES], Line(f"and {rest:,} more; --json lists them all")]


def _change_line(change: WorkspaceChange) -> Line:
    target = f" -> {change.target}" if change.target else ""
    return Line(f"{_SIGNS[change.change]} {change.path}{target}", "change")


def _violation_line(violation: Violation) -> Line:
    facts = [
        "reverted" if violation.reverted else "still there",
        violation.copy and f"kept in {violation.copy}",
        violation.note,
    ]
    return Line(f"{_SIGNS[violation.change]} {violation.path} ({'; '.join(filter(None, facts))})", "bad")


def _verification_lines(outcome: TaskOutcome) -> Iterator[Line]:
    for check in outcome.verifications:
        yield Line(f"{'passed' if check.passed else 'FAILED'}: {check.command}", "good" if check.passed else "bad")
        if not check.passed:
            yield from (Line(f"  {line}") for line in check.output.splitlines()[-10:])
    if not outcome.verifications:
        yield from (Line(f"not run: {command}", "warning") for command in outcome.task.brief.verify_commands)


def _gist(text: str, most: int = 70) -> str:
    line = " ".join(text.split())
    return line if len(line) <= most else line[: most - 1] + "…"
