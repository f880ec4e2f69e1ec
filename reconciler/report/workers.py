"""Workers and their tasks as text."""

from collections.abc import Iterable, Iterator, Sequence

from reconciler.model.text import count
from reconciler.report.lines import Line, Tone
from reconciler.report.parts import section, table
from reconciler.workers.documents import uncertain
from reconciler.workers.replies import without_markers
from reconciler.workers.roster import WorkerState
from reconciler.workers.task import LogEntry, Task, TaskOutcome, ToolUse, Violation, WorkspaceChange

_MOST_LINES, _MOST_IGNORED = 50, 5
_LONGEST_LINE = 200
_DIFF_TONES: dict[str, Tone] = {"+": "good", "-": "bad", "@": "change"}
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
    yield from columns([("WORKER", "STATUS", "SOURCE", "LAST TASK", "ROLE"), *map(_worker_row, states)])


def _worker_row(state: WorkerState) -> tuple[str, ...]:
    worker, source = state.member
    status = f"{state.status} ({state.queued} in the queue)" if state.queued else state.status
    last = f"{state.last.status} {state.last.ended_at}" if state.last else "-"
    return worker.id, status, source, last, gist(worker.role)


def columns(rows: Sequence[tuple[str, ...]]) -> Iterator[Line]:
    """The first row has the headings."""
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
    tasks = [(task.id, f"{task.status:<17}  {gist(task.brief.request.task)}") for task in state.tasks]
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
        yield Line(f"  {'' if number else entry.event:<11}{gist(line, 200)}", tone)


def log_lines(task: Task, entries: Iterable[LogEntry]) -> Iterator[Line]:
    yield Line(f"Task {task.id} of {task.brief.worker.id}: {task.status}", "heading")
    for entry in entries:
        yield from entry_lines(entry)


def entry_lines(entry: LogEntry) -> Iterator[Line]:
    start = f"{entry.at}  {entry.event:<11}"
    for number, line in enumerate(entry.text.split("\n")):
        yield Line((" " * len(start) if number else start) + line, _EVENT_TONES.get(entry.event, "plain"))


def outcome_lines(outcome: TaskOutcome) -> Iterator[Line]:
    task = outcome.task
    if outcome.answered or any(outcome.manifest) or outcome.tool_calls or (outcome.turns and task.warnings):
        result = without_markers(outcome.result)
        yield from _section("Result", [Line(line) for line in result.split("\n") if result])
        yield from _section("Changes", _some([_change_line(c) for c in outcome.manifest.artifacts]))
        if violations := outcome.manifest.violations:
            yield from _section("Out of scope", _some([_violation_line(v) for v in violations]))
        yield from _record_lines(outcome)
        yield from _section("Verification", list(_verification_lines(outcome)))
        yield from _section("Uncertain", [Line(text) for text in (*uncertain(outcome), *task.warnings)])
        yield Line()
    if task.failure:
        yield Line(f"error: {task.failure.message}", "bad")
        yield Line(f"  {task.failure.remedy}")
    yield Line(f"Task {task.id}: {task.status} ({_spent(outcome)})", "good" if task.status == "complete" else "warning")
    if outcome.is_stopping:
        yield Line("Hermes is still on its last turn, which is audited when it ends.", "warning")
        yield Line(f"Next: reconcile worker wait {task.id}")
    elif task.status == "scope_violation" and outcome.manifest.is_reverted:
        yield Line(f"Next: reconcile worker continue {task.brief.worker.id}")
    elif task.status in _NEXT_STEPS:
        yield Line(f"Next: {_NEXT_STEPS[task.status].format(task.brief.worker.id)}")


def _record_lines(outcome: TaskOutcome) -> Iterator[Line]:
    manifest = outcome.manifest
    if manifest.ignored:
        yield from _section("Ignored", _some([Line(path, "quiet") for path in manifest.ignored], _MOST_IGNORED))
    if manifest.diff:
        yield from _section("Diff", _some([_diff_line(line) for line in manifest.diff.splitlines()]))
    if outcome.tool_calls:
        yield from _section("Tool calls", _some([_call_line(call) for call in outcome.tool_calls]))


def _diff_line(line: str) -> Line:
    return Line(line[:_LONGEST_LINE], _DIFF_TONES.get(line[:1], "plain"))


def _call_line(call: ToolUse) -> Line:
    arguments = gist(" ".join(f"{name}={value}" for name, value in call.arguments.items()), 100)
    ending = {True: "", False: " (failed)", None: " (no result)"}[call.ok]
    return Line(f"{call.turn}  {call.tool} {arguments}{ending}", "plain" if call.ok else "warning")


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


def _some(lines: list[Line], most: int = _MOST_LINES) -> list[Line]:
    rest = len(lines) - most
    return lines if rest <= 0 else [*lines[:most], Line(f"and {rest:,} more; --json lists them all")]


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


def gist(text: str, most: int = 70) -> str:
    line = " ".join(text.split())
    return line if len(line) <= most else line[: most - 1] + "…"
