"""`worker tasks` as text."""

from collections.abc import Iterator

from reconciler.report.lines import Line
from reconciler.report.workers import columns, dollars, gist
from reconciler.workers.listing import ListedTask, TaskPage, TaskTotal, by_worker, total_cost


def page_lines(page: TaskPage) -> Iterator[Line]:
    if not page.totals:
        yield Line("No such tasks.")
        return
    yield from columns([("TASK", "WORKER", "STATUS", "TOKENS", "COST", "GOAL"), *map(_task_row, page.tasks)])
    if page.next_before:
        yield Line(f"For older ones, add: --before {page.next_before}", "quiet")
    yield Line()
    rows = [_total_row(worker_id, totals) for worker_id, totals in by_worker(page.totals).items()]
    if len(rows) > 1:
        rows.append((*_total_row("(all)", list(page.totals))[:-1], ""))
    yield from columns([("WORKER", "TASKS", "TOKENS", "COST", "BY STATUS"), *rows])


def _task_row(listed: ListedTask) -> tuple[str, ...]:
    task = listed.task
    status = f"{task.status} ({task.failure.code})" if task.failure else task.status
    goal = gist(task.brief.request.task, 50)
    return task.id, task.brief.worker.id, status, f"{listed.tokens:,}", _cost(listed.cost_usd), goal


def _total_row(name: str, totals: list[TaskTotal]) -> tuple[str, ...]:
    tasks, tokens = sum(total.tasks for total in totals), sum(total.tokens for total in totals)
    statuses = ", ".join(f"{total.tasks:,} {total.status}" for total in totals)
    return name, f"{tasks:,}", f"{tokens:,}", _cost(total_cost(totals)), statuses


def _cost(amount: float | None) -> str:
    return "-" if amount is None else dollars(amount)
