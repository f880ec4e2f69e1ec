"""The task database's file: its tables, its version and its transactions."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from reconciler.model.errors import DegradedError, Place
from reconciler.storage.records import refuse_newer

VERSION = 1
_TABLES = (
    """tasks (number INTEGER PRIMARY KEY, id TEXT UNIQUE NOT NULL, worker TEXT NOT NULL,
        status TEXT NOT NULL, cancelling INTEGER NOT NULL DEFAULT 0, data TEXT NOT NULL)""",
    "turns (task TEXT, number INTEGER, open INTEGER, data TEXT NOT NULL, PRIMARY KEY (task, number))",
    "manifests (task TEXT PRIMARY KEY, data TEXT NOT NULL)",
    "log (number INTEGER PRIMARY KEY, task TEXT NOT NULL, data TEXT NOT NULL)",
    "conversations (worker TEXT, declared TEXT, current TEXT NOT NULL, PRIMARY KEY (worker, declared))",
    "sessions (conversation TEXT, transport TEXT, id TEXT NOT NULL, PRIMARY KEY (conversation, transport))",
    "ad_hoc_workers (id TEXT PRIMARY KEY, data TEXT NOT NULL)",
)
_INDEXES = ("tasks_by_worker ON tasks (worker)", "open_turns ON turns (task) WHERE open", "log_by_task ON log (task)")


@contextmanager
def transaction(path: Path) -> Iterator[sqlite3.Connection]:
    """A write transaction. It opens its own connection, so any thread or process may call it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with _connected(path) as connection:
        connection.execute("BEGIN IMMEDIATE")
        if _version(connection, path) == 0:
            path.chmod(0o600)
            for table in _TABLES:
                connection.execute(f"CREATE TABLE {table}")
            for index in _INDEXES:
                connection.execute(f"CREATE INDEX {index}")
            connection.execute(f"PRAGMA user_version = {VERSION}")
        yield connection
        connection.execute("COMMIT")


@contextmanager
def reading(path: Path) -> Iterator[sqlite3.Connection | None]:
    """A read transaction. Yields None if nothing has been written yet, so that reading never creates the file."""
    if not path.exists():
        yield None
        return
    with _connected(path) as connection:
        connection.execute("BEGIN")
        yield connection if _version(connection, path) else None


@contextmanager
def _connected(path: Path) -> Iterator[sqlite3.Connection]:
    try:
        with closing(sqlite3.connect(path, timeout=60, isolation_level=None)) as connection:
            yield connection
    except sqlite3.DatabaseError as error:
        remedy = "Check the disk. If the file is damaged, restore it or move it aside."
        raise DegradedError("database", f"the task database failed: {error}", remedy, Place(str(path))) from error


def _version(connection: sqlite3.Connection, path: Path) -> int:
    version: int = connection.execute("PRAGMA user_version").fetchone()[0]
    refuse_newer(version, VERSION, Place(str(path)))
    return version
