"""A searchable catalogue: one SQLite file that holds the entries and an inverted index of their terms."""

import json
import sqlite3
from array import array
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple, Self, TypeVar

from reconciler.model.errors import Place
from reconciler.model.text import printable
from reconciler.sources.catalogue import Entry
from reconciler.storage.files import write_atomically
from reconciler.storage.records import MALFORMED, DamagedError, refuse_newer

T = TypeVar("T")

VERSION = 2  # raise it when the tables change, or when words.py or fields.py produce other terms
_BATCH = 500
_TABLES = f"""
    PRAGMA user_version = {VERSION};
    CREATE TABLE about (source TEXT, size INTEGER);
    CREATE TABLE entries (number INTEGER PRIMARY KEY, name TEXT, fields TEXT);
    CREATE INDEX names ON entries (name);
    CREATE TABLE terms (term TEXT PRIMARY KEY, numbers BLOB, strengths BLOB) WITHOUT ROWID;
"""


class Postings(NamedTuple):
    """The entries that contain a term, by number, and the term's strength in each."""

    numbers: Sequence[int]
    strengths: bytes


class Catalogue:
    """Any problem with the file raises a `DamagedError`."""

    def __init__(self, database: sqlite3.Connection, path: Path) -> None:
        self._database, self.path = database, path
        self.source = ""  # what it was built from: a commit, or a hash of the content
        self.size = 0

    @classmethod
    def open(cls, path: Path) -> Self | None:
        """None when there is no such file, or an older release made it."""
        if not path.is_file():
            return None
        try:
            # The file is only ever replaced whole, so SQLite need take no lock.
            catalogue = cls(sqlite3.connect(f"{path.absolute().as_uri()}?immutable=1", uri=True), path)
        except sqlite3.Error as error:
            raise _damaged(path, error) from error
        try:
            if catalogue._read_about():
                return catalogue
        except BaseException:
            catalogue.close()
            raise
        catalogue.close()
        return None

    @classmethod
    def build(cls, path: Path, source: str, entries: Iterable[Entry]) -> Self:
        """Build a catalogue in memory. `save` writes it to `path`."""
        catalogue = cls(sqlite3.connect(":memory:"), path)
        with catalogue._database as database:
            database.executescript(_TABLES)
            catalogue.source, catalogue.size = source, _fill(database, entries)
            database.execute("INSERT INTO about VALUES (?, ?)", (source, catalogue.size))
        return catalogue

    def save(self) -> None:
        write_atomically(self.path, self._database.serialize())

    def is_intact(self) -> bool:
        try:
            return self._select("PRAGMA quick_check", [], str) == ["ok"]
        except DamagedError:
            return False

    def close(self) -> None:
        self._database.close()

    def postings(self, terms: Collection[str]) -> dict[str, Postings]:
        query = f"SELECT * FROM terms WHERE term IN ({','.join('?' * len(terms))})"
        return dict(self._select(query, list(terms), self._decode_postings))

    def entry(self, number: int) -> Entry:
        found = self._select("SELECT fields FROM entries WHERE number = ?", [number], _decode_entry)
        if not found:
            raise _damaged(self.path, f"entry {number} is missing")
        return found[0]

    def named(self, name: str) -> list[Entry]:
        return self._select("SELECT fields FROM entries WHERE name = ?", [printable(name)], _decode_entry)

    def names(self) -> list[str]:
        return self._select("SELECT name FROM entries", [], str)

    def _read_about(self) -> bool:
        (version,) = self._select("PRAGMA user_version", [], int)
        refuse_newer(version, VERSION, Place(str(self.path)))
        if version < VERSION:
            return False
        about = self._select("SELECT * FROM about", [], lambda source, size: (str(source), int(size)))
        if not about or about[0][1] < 0:
            raise _damaged(self.path, "it does not give its size")
        self.source, self.size = about[0]
        return True

    def _decode_postings(self, term: str, packed: bytes, strengths: bytes) -> tuple[str, Postings]:
        numbers = array("I", packed)
        if not isinstance(strengths, bytes) or len(numbers) != len(strengths) or max(numbers) >= self.size:
            raise ValueError(f"the term {term!r} points at no entry")
        return term, Postings(numbers, strengths)

    def _select(self, query: str, values: Sequence[Any], decode: Callable[..., T]) -> list[T]:
        try:
            return [decode(*row) for row in self._database.execute(query, values)]
        except (sqlite3.Error, OverflowError, MemoryError, *MALFORMED) as error:
            raise _damaged(self.path, error) from error


def _fill(database: sqlite3.Connection, entries: Iterable[Entry]) -> int:
    from reconciler.dispatch.fields import strengths
    from reconciler.dispatch.words import Stems

    numbers: dict[str, array[int]] = defaultdict(lambda: array("I"))
    levels: dict[str, bytearray] = defaultdict(bytearray)
    remaining, stems, size = iter(entries), Stems(), 0
    while batch := list(islice(remaining, _BATCH)):
        for entry, terms in zip(batch, strengths(batch, stems), strict=True):
            fields = json.dumps(entry._replace(body=""))
            database.execute("INSERT INTO entries VALUES (?, ?, ?)", (size, printable(entry.name), fields))
            for term, strength in terms.items():
                numbers[term].append(size)
                levels[term].append(strength)
            size += 1
    rows = ((term, numbers[term].tobytes(), levels[term]) for term in sorted(numbers))
    database.executemany("INSERT INTO terms VALUES (?, ?, ?)", rows)
    return size


def _decode_entry(fields: str) -> Entry:
    name, description, tags, *rest = json.loads(fields)
    return Entry(str(name), str(description), tuple(map(str, tags)), *map(str, rest))


def _damaged(path: Path, cause: object) -> DamagedError:
    remedy = "Make it again with `reconcile refresh --confirm`."
    return DamagedError("damaged", f"the catalogue is damaged ({cause})", remedy, Place(str(path)))
