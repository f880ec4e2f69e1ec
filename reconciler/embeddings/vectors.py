"""The vectors that one model has made, by the key of their text. Every catalogue and home shares them."""

import os
import sqlite3
from collections.abc import Collection, Mapping
from contextlib import closing, suppress
from pathlib import Path

import numpy as np

from reconciler.embeddings.encoder import Matrix

_STORED = np.float16
_LOCK_SECONDS = 10
_NO_DAMAGE = ("SQLITE_CANTOPEN", "SQLITE_BUSY", "SQLITE_LOCKED", "SQLITE_READONLY")


def read_vectors(file: Path, width: int) -> dict[str, Matrix]:
    """Several rows for each key. A damaged file is deleted, so that they are made again."""
    try:
        with closing(sqlite3.connect(f"{file.as_uri()}?mode=rw", _LOCK_SECONDS, uri=True)) as database:
            rows = database.execute("SELECT key, vectors FROM vectors WHERE length(vectors) > 0").fetchall()
        vectors = {key: np.frombuffer(data, _STORED).reshape(-1, width).astype(np.float32) for key, data in rows}
        if vectors:
            _check(vectors.values())
    except (sqlite3.Error, ValueError, TypeError) as error:
        if not getattr(error, "sqlite_errorname", "").startswith(_NO_DAMAGE):
            with suppress(OSError):
                file.unlink()
        return {}
    with suppress(OSError):
        os.utime(file)  # `gc` goes by the last use
    return vectors


def _check(vectors: Collection[Matrix]) -> None:
    if any(len(rows) < 2 for rows in vectors):
        raise ValueError("rows are missing")
    rows = np.concatenate(list(vectors))
    if not np.allclose(np.einsum("ij,ij->i", rows, rows), 1, atol=0.01):
        raise ValueError("a row's length is not one")


def add_vectors(file: Path, vectors: Mapping[str, Matrix]) -> None:
    """Where the cache cannot be written, they serve this run alone."""
    rows = [(key, each.astype(_STORED).tobytes()) for key, each in vectors.items()]
    with suppress(OSError, sqlite3.Error):
        file.parent.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(file, _LOCK_SECONDS)) as database, database:
            database.execute("CREATE TABLE IF NOT EXISTS vectors (key TEXT PRIMARY KEY, vectors BLOB)")
            database.executemany("INSERT OR REPLACE INTO vectors VALUES (?, ?)", rows)
