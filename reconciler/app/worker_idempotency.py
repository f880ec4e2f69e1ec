"""`Idempotency-Key`: a request that is sent again takes effect once."""

import hashlib
import json
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from typing import Any, NamedTuple

from reconciler.hermes.home import Home
from reconciler.model.errors import InputError
from reconciler.storage.locks import locked
from reconciler.workers.database import reading, transaction
from reconciler.workers.store import TaskStore, now, time_text

_REMEMBERED = timedelta(days=1)


class Attempt(NamedTuple):
    key: str | None
    action: str
    worker_id: str | None
    body: Any


def once(home: Home, attempt: Attempt, act: Callable[[], str]) -> str:
    """Call `act`, which returns the id of a task or a worker, or return that id from the first such attempt.

    An attempt that raises is not remembered, so it can be repeated.
    """
    if not attempt.key:
        return act()
    path, key = TaskStore(home).path, _digest(attempt.key)
    body = attempt.body
    if isinstance(body, dict):  # a client whose wait timed out may ask again without waiting
        body = {name: value for name, value in body.items() if name != "wait"}
    digest, expired = _digest([attempt.action, attempt.worker_id, body]), time_text(datetime.now(UTC) - _REMEMBERED)
    with locked(path.with_name("locks") / f"request-{key[:2]}", "this Idempotency-Key", timeout=60):
        with reading(path) as connection:
            query = "SELECT digest, subject FROM requests WHERE key = ? AND at >= ?"
            known = connection.execute(query, (key, expired)).fetchone() if connection else None
        if known and known[0] != digest:
            message = "this Idempotency-Key was used for a different request"
            raise InputError("idempotency_key", message, "Send a new key with each new request.")
        if known:
            return str(known[1])
        subject = act()
        with transaction(path) as connection:
            connection.execute("DELETE FROM requests WHERE at < ?", (expired,))
            connection.execute("REPLACE INTO requests VALUES (?, ?, ?, ?)", (key, digest, subject, now()))
        return subject


def _digest(data: Any) -> str:
    return hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()
