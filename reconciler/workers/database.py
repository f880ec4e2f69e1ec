"""The task database's file: its version and its transactions."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from reconciler.model.errors import DegradedError, Place
from reconciler.storage.records import refuse_newer
from reconciler.workers.formats import STEPS

VERSION = len(STEPS)


@contextmanager
def transaction(path: Path) -> Iterator[sqlite3.Connection]:
    """A write transaction. It opens its own connection, so any thread or process may call it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with _connected(path) as connection:
        connection.execute("BEGIN IMMEDIATE")
        version = _version(connection, path)
        if version == 0:
            path.chmod(0o600)
        _migrate(connection, version)
        yield connection
        connection.execute("COMMIT")


@contextmanager
def reading(path: Path) -> Iterator[sqlite3.Connection | None]:
    """A read transaction. Yields None if nothing has been written yet, so that reading never creates the file.

    Nor does it change the file: an older format is migrated in a temporary copy.
    """
    if not path.exists():
        yield None
        return
    with _connected(path) as connection:
        connection.execute("BEGIN")
        version = _version(connection, path)
        if version in (0, VERSION):
            yield connection if version else None
            return
        with closing(sqlite3.connect("", isolation_level=None)) as copy:
            connection.backup(copy)
            _migrate(copy, version)
            yield copy


def upgrade(path: Path) -> None:
    """Migrate the file, if it has an older format."""
    if not path.exists():
        return
    with _connected(path) as connection:
        is_older = 0 < _version(connection, path) < VERSION
    if is_older:
        with transaction(path):
            pass


def _migrate(connection: sqlite3.Connection, version: int) -> None:
    for number, statements in enumerate(STEPS[version:], version + 1):
        for statement in statements:
            connection.execute(statement)
        connection.execute(f"PRAGMA user_version = {number}")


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
