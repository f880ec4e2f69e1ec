"""`worker tasks`: which tasks there were, and what they cost."""

import re
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from typing import get_args

from reconciler.app.workers import open_store
from reconciler.hermes.home import Home
from reconciler.model.errors import InputError, did_you_mean
from reconciler.workers.listing import LARGEST_PAGE, USUAL_PAGE, TaskFilter, TaskPage, task_page
from reconciler.workers.request import comma_separated
from reconciler.workers.roster import member
from reconciler.workers.store import time_text
from reconciler.workers.task import Status

FAILED: tuple[Status, ...] = ("blocked", "budget_exhausted", "scope_violation", "error")
_UNITS = {"m": "minutes", "h": "hours", "d": "days"}


def list_tasks(
    home: Home,
    workers: Sequence[str] = (),
    statuses: Sequence[str] = (),
    since: str | None = None,
    until: str | None = None,
    limit: int = USUAL_PAGE,
    before: str | None = None,
) -> TaskPage:
    """`since` and `until` are ages such as `12h`, or ISO dates or times. The status `failed` stands for `FAILED`."""
    if not 1 <= limit <= LARGEST_PAGE:
        raise InputError("usage", f"a page cannot have {limit} tasks", f"Give a limit from 1 to {LARGEST_PAGE}.")
    store = open_store(home)
    ids = tuple(member(store, name).worker.id for name in comma_separated(workers))
    wanted = TaskFilter(ids, _statuses(comma_separated(statuses)), _moment(since), _moment(until))
    return task_page(store, wanted, limit, before)


def _statuses(names: list[str]) -> tuple[str, ...]:
    known = (*get_args(Status), "failed")
    for name in names:
        if name not in known:
            remedy = did_you_mean(name, known, f"Choose from {', '.join(known)}.")
            raise InputError("usage", f"there is no status '{name}'", remedy)
    return (*names, *FAILED) if "failed" in names else tuple(names)


def _moment(text: str | None) -> str | None:
    if text is None:
        return None
    try:
        if re.fullmatch(r"[0-9]{1,6}[mhd]", text):
            return time_text(datetime.now(UTC) - timedelta(**{_UNITS[text[-1]]: int(text[:-1])}))
        return time_text(datetime.fromisoformat(text))
    except (ValueError, OverflowError, OSError):
        remedy = "Write an age such as 90m, 12h or 7d, or a time such as 2026-03-01 or 2026-03-01T18:00Z."
        raise InputError("usage", f"'{text}' is not a time", remedy) from None
